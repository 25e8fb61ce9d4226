package io.ddbquery.catalog.site;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import java.net.MalformedURLException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Finds and reads {@code core-site.xml} and {@code hive-site.xml}. */
public final class SiteFiles {
  private static final String HIVE_SITE = "hive-site.xml";
  private static final String CORE_SITE = "core-site.xml";

  /** Where {@code hive-site.xml} was looked for. It need not exist. */
  public final Path hiveSite;

  private final Path hadoopFolder;

  public SiteFiles(@Nullable Path confDir, Map<String, String> environment) {
    if (confDir != null && !Files.exists(confDir)) {
      throw new DdbQueryException(
          "--conf-dir " + confDir + " does not exist. Give the folder that holds hive-site.xml.");
    }
    Path given = confDir != null ? confDir : folder(environment, "HIVE_CONF_DIR", "/etc/hive/conf");
    hiveSite = Files.isRegularFile(given) ? given : given.resolve(HIVE_SITE);
    hadoopFolder = folder(environment, "HADOOP_CONF_DIR", "/etc/hadoop/conf");
  }

  private static Path folder(Map<String, String> environment, String variable, String otherwise) {
    String value = environment.getOrDefault(variable, "").trim();
    return Paths.get(value.isEmpty() ? otherwise : value);
  }

  /** The files' settings, with those of {@code --conf} over them. */
  public Site read(Map<String, String> given) {
    Configuration conf = new Configuration(false);
    for (Path file :
        Arrays.asList(
            hadoopFolder.resolve(CORE_SITE), hiveSite.resolveSibling(CORE_SITE), hiveSite)) {
      load(file, conf, name -> false);
    }
    given.forEach((key, value) -> conf.set(key, Site.hadoopSpelling(value), Site.COMMAND_LINE));
    return new Site(conf, hiveSite);
  }

  /** Sets what the file sets, if it exists, but for the names that are to be kept. */
  static void load(Path file, Configuration conf, Predicate<String> kept) {
    if (Files.exists(file)) {
      for (Map.Entry<String, String> setting : parse(file)) {
        if (!kept.test(setting.getKey())) {
          conf.set(setting.getKey(), Site.hadoopSpelling(setting.getValue()), file.toString());
        }
      }
    }
  }

  private static Configuration parse(Path file) {
    Configuration conf = new Configuration(false);
    try {
      conf.addResource(file.toUri().toURL(), false);
      conf.size(); // Parsing waits for the first use.
      return conf;
    } catch (MalformedURLException | RuntimeException e) {
      Matcher place =
          Pattern.compile("row,col[^:]*: \\[(\\d+),").matcher(String.valueOf(e.getMessage()));
      throw new DdbQueryException(
          String.format(
              "cannot read %s%s: %s. Correct the file, or give another --conf-dir.",
              file, place.find() ? ", line " + place.group(1) : "", Causes.of(e)),
          e);
    }
  }
}

package io.ddbquery.registrar.apply;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.registrar.apply.CatalogFile.DeclaredFunction;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.function.FunctionEntries;
import io.ddbquery.registrar.function.FunctionRegistration;
import io.ddbquery.registrar.jar.JarUri;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Report;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.Function;
import org.jspecify.annotations.Nullable;

/** One declared function: its upload, and the databases in which it lacks its jar. */
final class FunctionPlan {
  final DeclaredFunction declared;

  private final CatalogClient catalog;
  private final Jars jars;
  private final Report report;

  /** The entries that have to change, by database. Null where there is none yet. */
  private final Map<String, @Nullable Function> stale = new LinkedHashMap<>();

  private String jar;

  FunctionPlan(
      CatalogClient catalog,
      Jars jars,
      Report report,
      DeclaredFunction declared,
      Set<String> missingDatabases) {
    this.catalog = catalog;
    this.jars = jars;
    this.report = report;
    this.declared = declared;
    this.jar = declared.jar;
    declared.databases.forEach(
        (database, node) -> {
          Function found =
              missingDatabases.contains(database)
                  ? null
                  : catalog.function(database, declared.name).orElse(null);
          if (found != null && !FunctionEntries.isOurs(found)) {
            throw node.error(
                String.format(
                    "function %s has another class, %s, and was left alone. Take the name with"
                        + " register --replace, or give another name.",
                    CatalogClient.nameOf(found), found.getClassName()));
          }
          stale.put(database, found);
        });
    dropCurrent();
  }

  /** SQL may have stored a URI in a spelling that the registrar would not choose. */
  private void dropCurrent() {
    stale.values().removeIf(found -> found != null && FunctionEntries.jars(found).contains(jar));
  }

  /** Checks the jar as {@code register} does, unless it is neither uploaded nor newly named. */
  void addUpload(ChangeList changes) {
    if (stale.isEmpty() && declared.upload == null) {
      return;
    }
    try {
      Path file = declared.upload == null ? null : Paths.get(declared.upload);
      URI uri = JarUri.parse(file != null && jar.endsWith("/") ? jar + file.getFileName() : jar);
      jar = uri.toString();
      dropCurrent();
      JarUri.caution(jar).ifPresent(report::warn);
      jars.provide(uri, file, report, changes);
    } catch (DdbQueryException e) {
      // The file's keys have the names of register's options.
      throw declared.jarNode.error(e.reason().replaceAll("(?<!\\S)--(jar|upload)\\b", "$1"));
    } catch (InvalidPathException e) {
      throw declared.jarNode.error("jar or upload is no path: " + e.getReason() + ". Correct it.");
    }
  }

  void addEntries(String owner, ChangeList changes) {
    new FunctionRegistration(catalog, report, declared.name, stale)
        .register(jar, jars, owner, changes);
  }
}

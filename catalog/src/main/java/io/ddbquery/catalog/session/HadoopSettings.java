package io.ddbquery.catalog.session;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads our settings from a Hadoop configuration, and keys from its credential store too. */
public final class HadoopSettings {
  private static final Logger LOG = LoggerFactory.getLogger(HadoopSettings.class);
  private static final List<String> KEYS =
      Collections.unmodifiableList(
          Arrays.asList(
              Setting.ACCESS_KEY_ID.key(),
              Setting.SECRET_ACCESS_KEY.key(),
              Setting.SESSION_TOKEN.key()));

  private HadoopSettings() {}

  /** What planning takes as the session's settings. */
  public static Map<String, String> of(Configuration conf) {
    return of(conf, key -> inSiteFiles(conf, key));
  }

  /**
   * The same, given how to look a name up in the site files. The ledger is always the site's,
   * whatever the session has set.
   */
  public static Map<String, String> of(
      Configuration conf, Function<String, @Nullable String> site) {
    Map<String, String> settings =
        new HashMap<>(conf.getValByRegex("^(dynamodb\\.|fs\\.s3\\.awsAccessKeyId$)"));
    KEYS.forEach(key -> settings.put(key, secret(conf, key)));
    String ledger = Setting.LEDGER_TABLE.key();
    if (!Objects.equals(settings.put(ledger, site.apply(ledger)), settings.get(ledger))) {
      LOG.warn(
          "ddb_query: ignoring {} in the session. Set it on a source, on a database or in a site"
              + " file.",
          ledger);
    }
    String defaults = Setting.DEFAULTS_DATABASE.key();
    String sites = orDefault(site.apply(defaults));
    settings.put(
        SettingsLevel.SITES_DEFAULTS_DATABASE,
        sites.equalsIgnoreCase(orDefault(settings.get(defaults))) ? null : sites);
    settings.values().removeIf(Objects::isNull);
    return settings;
  }

  private static String orDefault(@Nullable String database) {
    return database == null || database.trim().isEmpty()
        ? SettingsLevel.SITE_DATABASE
        : database.trim();
  }

  /** The files are read again only if the value has been set since. */
  private static @Nullable String inSiteFiles(Configuration conf, String key) {
    String[] origins = conf.getPropertySources(key);
    if (conf.getRaw(key) == null
        || (origins != null && origins.length == 1 && origins[0].endsWith("-site.xml"))) {
      return conf.get(key);
    }
    Configuration files = new Configuration(conf);
    files.clear();
    files.reloadConfiguration();
    return files.get(key);
  }

  /** A value in the configuration wins over the store's, so that a session can bring its own. */
  public static @Nullable String secret(Configuration conf, String key) {
    String plain = conf.get(key);
    if ((plain != null && !plain.trim().isEmpty()) || conf.get(Rights.CREDENTIAL_STORE) == null) {
      return plain;
    }
    try {
      char[] stored = conf.getPassword(key);
      return stored == null ? null : new String(stored);
    } catch (IOException e) {
      // A site's store often holds only other services' passwords, and is closed to its users.
      if (!conf.getBoolean("hive.security.authorization.enabled", false)) {
        return plain;
      }
      throw new DdbQueryException(
          String.format(
              "cannot look for %s in the credential store that %s names (%s). Let Hive and its"
                  + " tasks read that store.",
              key, Rights.CREDENTIAL_STORE, e.getCause() == null ? e : e.getCause()),
          e);
    }
  }
}

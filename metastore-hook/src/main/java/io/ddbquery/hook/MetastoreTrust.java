package io.ddbquery.hook;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.rights.SiteList;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.hive.trust.SessionTrust;
import io.ddbquery.hive.trust.SourceArrival;
import java.util.Collections;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.PreAlterTableEvent;

/**
 * Judges whoever calls a metastore. Inside HiveServer2, that is the session's user. A remote
 * metastore sees neither the server's settings nor its users, who all come as one account. So there
 * a listed database shows that the site is secured, and no caller counts as an admin.
 */
final class MetastoreTrust {
  private static final String SESSION_CLASS = "org.apache.hadoop.hive.ql.session.SessionState";

  private MetastoreTrust() {}

  /** Whether the caller is known to be a user whom the rules of a secured site bind. */
  static boolean isCalledByBoundUser(String command) {
    return isInServerSession() && new SessionTrust(command).bindsUser();
  }

  /** Throws if the change brings a source into a trusted database, or may do so. */
  static void check(PreAlterTableEvent event, Configuration conf) {
    SourceArrival.of(
            ThriftTables.describe(event.getOldTable()), ThriftTables.describe(event.getNewTable()))
        .ifPresent(
            arrival -> {
              if (isInServerSession()) {
                new SessionTrust("ALTER TABLE " + arrival.table.qualifiedName()).check(arrival);
              } else {
                checkUnknownCaller(arrival, event, conf);
              }
            });
  }

  private static void checkUnknownCaller(
      SourceArrival arrival, PreAlterTableEvent event, Configuration conf) {
    SiteList trusted =
        new SiteList(
            Setting.TRUSTED_DATABASES, conf.getValByRegex("^dynamodb\\."), siteProperties(event));
    try {
      arrival.check(trusted, () -> isRegistrarsView(event.getOldTable()));
    } catch (DdbQueryException e) {
      throw new DdbQueryException(
          "the metastore cannot tell an admin from other users here, and " + e.reason(), e);
    }
  }

  /**
   * The registrar repairs a view of its own that has lost its properties. No SQL can forge one,
   * because Hive spells out the star of a view that it stores.
   */
  private static boolean isRegistrarsView(Table table) {
    return String.valueOf(table.getViewExpandedText())
        .matches("SELECT \\* FROM `" + Pattern.quote(table.getDbName()) + "`\\.`\\w+`");
  }

  /** From the store itself, because the caller may have no right to read that database. */
  private static Map<String, String> siteProperties(PreAlterTableEvent event) {
    Object store = Reflection.require(Reflection.require(event, "getHandler"), "getMS");
    String name = SettingsLevel.SITE_DATABASE;
    Object catalog = ThriftTables.catalogOf(event.getOldTable());
    try {
      Database database =
          (Database)
              (catalog == null
                  ? Reflection.require(store, "getDatabase", name)
                  : Reflection.require(store, "getDatabase", catalog, name));
      return Descriptions.properties(database);
    } catch (IllegalStateException e) {
      if (e.getCause() instanceof NoSuchObjectException) {
        return Collections.emptyMap();
      }
      throw e;
    }
  }

  /** By reflection, because a stand-alone metastore has no class for a session. */
  private static boolean isInServerSession() {
    try {
      Object session = Class.forName(SESSION_CLASS).getMethod("get").invoke(null);
      return session != null && (Boolean) Reflection.require(session, "isHiveServerQuery");
    } catch (ReflectiveOperationException | LinkageError noHive) {
      return false;
    }
  }
}

package io.ddbquery.registrar.doctor;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.source.PlainTable;
import io.ddbquery.registrar.source.ReplacementCommand;
import io.ddbquery.registrar.source.SourceWrite;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;

/** Says whether the site files turn on plain SQL for Hive, and what engines without it read. */
final class PlainSqlCheck {
  private static final String SETTING = "hive.semantic.analyzer.hook";
  private static final String HOOK = "io.ddbquery.hook.LookupJoinHook";

  private PlainSqlCheck() {}

  /** Off is no fault: the function works without it, and a cluster may have no Hive. */
  static void run(Site site, Findings findings) {
    String finding = "is on for Hive: the site files have " + HOOK + " in " + SETTING + ".";
    if (!Arrays.asList(site.get(SETTING).orElse("").trim().split("\\s*,\\s*")).contains(HOOK)) {
      finding =
          String.format(
              "is off for Hive in the site files. To join to sources by name, add %s to %s.",
              HOOK, SETTING);
    } else if (!site.flag(true, Setting.PLAIN_SQL.key())) {
      finding =
          String.format(
              "is off for Hive: the site files have %s, but set %s=false.",
              HOOK, Setting.PLAIN_SQL);
    }
    findings.ok("plain SQL", finding);
  }

  /** An engine that reads Glue through AWS's Hive client cannot open such a source at all. */
  static void checkRetention(Table table, Findings findings) {
    if (SourceWrite.isRegistrars(table) && CatalogClient.lacksRetention(table)) {
      findings.fail(
          ThriftTables.describe(table).settings().toString(),
          "has no Retention in Glue, on which AWS's Hive client fails. To add it, run:"
              + " ddb-registrar export --database "
              + table.getDbName()
              + " | ddb-registrar apply -f -");
    }
  }

  /** For a source that is a plain table. */
  static void checkGuard(
      CatalogClient catalog, Table table, Jars jars, List<String> connection, Findings findings) {
    String subject = ThriftTables.describe(table).settings().toString();
    PlainTable plain = new PlainTable(table, jars);
    if (plain.isGuarded()) {
      findings.ok(
          subject, "is a plain table with a guard: an engine without plain SQL fails on it.");
      return;
    }
    findings.fail(
        subject,
        "is a plain table with no guard. An engine without the plain SQL hook or the Spark"
            + " extension "
            + (plain.isSeenToHoldData(catalog)
                ? "reads its files, and not DynamoDB. Rename it with ALTER TABLE, unset its "
                    + Setting.TABLE_NAME
                    + ", and then run: "
                : "reads it as empty, so a join to it is wrong. To replace it with a view, run: ")
            + ReplacementCommand.of(table, connection));
  }
}

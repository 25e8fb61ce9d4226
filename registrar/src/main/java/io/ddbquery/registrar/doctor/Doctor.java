package io.ddbquery.registrar.doctor;

import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.catalog.Problem;
import io.ddbquery.core.catalog.Recording;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.registrar.defaults.Defaults;
import io.ddbquery.registrar.function.FunctionEntries;
import io.ddbquery.registrar.infer.Sample;
import io.ddbquery.registrar.jar.JarUri;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Report;
import io.ddbquery.registrar.source.DynamoTables;
import io.ddbquery.registrar.source.SourceName;
import io.ddbquery.registrar.source.SourceTables;
import io.ddbquery.registrar.source.Sources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Runs every check. Writes nothing. */
public final class Doctor {
  private final CatalogClient catalog;
  private final Site site;
  private final Report report;
  private final DynamoTables tables;
  private final LedgerCheck ledgers;
  private final Jars jars;
  private final List<String> connection;
  private final Findings findings = new Findings();
  private final List<Function> registered = new ArrayList<>();

  /** The connection is the options that a proposed command has to repeat. */
  public Doctor(CatalogClient catalog, Site site, Report report, List<String> connection) {
    this.connection = connection;
    this.catalog = catalog;
    this.site = site;
    this.report = report;
    this.jars = new Jars(site);
    this.tables = new DynamoTables(catalog, site);
    this.ledgers = new LedgerCheck(findings, tables);
  }

  /** Checks these sources, or with none given, all. */
  public void run(List<SourceName> names) {
    findings.attempt("function", this::checkFunctions);
    String defaults = Recording.defaultsDatabase(tables.session());
    findings.attempt("session", this::checkSession);
    Site server = asServerReadsIt();
    findings.attempt("plain SQL", () -> PlainSqlCheck.run(server, findings));
    findings.attempt("database " + defaults, () -> checkDefaults(defaults));
    Sources sources = new Sources(catalog, report);
    List<Table> found = new ArrayList<>();
    if (names.isEmpty()) {
      findings.attempt("sources", () -> found.addAll(sources.in(Collections.emptyList())));
    }
    names.forEach(name -> findings.attempt("source " + name, () -> found.add(sources.named(name))));
    Set<String> checked = new HashSet<>(Collections.singleton(defaults));
    for (Table table : found) {
      String database = table.getDbName();
      if (checked.add(database)) {
        findings.attempt(
            "database " + database,
            () -> checkProperties(database, catalog.databaseProperties(database)));
      }
      CatalogTable source = ThriftTables.describe(table);
      PlainSqlCheck.checkRetention(table, findings);
      if (SourceTables.isPlainTable(table)) {
        PlainSqlCheck.checkGuard(catalog, table, jars, connection, findings);
      }
      findings.attempt(source.settings().toString(), () -> checkSource(source));
    }
    if (found.isEmpty()) {
      ledgers.runForTheDefaults();
    }
    List<CatalogTable> described = Lists.map(found, ThriftTables::describe);
    findings.attempt(
        SecuredSiteCheck.SUBJECT,
        () -> SecuredSiteCheck.run(catalog, site, server, described, findings));
    findings.conclude(report);
  }

  /** The server's own file often holds its passwords, and so is closed to other users. */
  private Site asServerReadsIt() {
    try {
      return site.withFiles("hiveserver2-site.xml");
    } catch (DdbQueryException e) {
      findings.warn("session", "HiveServer2's own settings were not checked: " + e.reason());
      return site;
    }
  }

  private void checkFunctions() {
    List<Function> functions = FunctionEntries.relevant(catalog);
    if (functions.stream().noneMatch(FunctionEntries::isOurs)) {
      findings.fail(
          "function", "ddb_query is not registered. Run: ddb-registrar register --jar URI");
    }
    for (Function function : functions) {
      String subject = "function " + CatalogClient.nameOf(function);
      if (FunctionEntries.isOurs(function)) {
        registered.add(function);
        checkJars(subject, FunctionEntries.jars(function));
      } else {
        findings.warn(
            subject,
            "has another class, "
                + function.getClassName()
                + ". Run register with --replace to take the name.");
      }
    }
    JarSpread.check(registered, jars, findings);
  }

  /** One of the jars must hold our class, and an engine fails if any is missing. */
  private void checkJars(String subject, List<String> uris) {
    if (uris.isEmpty()) {
      findings.warn(
          subject,
          "has no jar, so it works only where ours is on the class path. Run register --jar URI.");
    }
    boolean noneHoldsIt =
        uris.stream()
            .map(jars::check)
            .allMatch(verdict -> verdict.kind == Jars.Verdict.Kind.OTHER_JAR);
    for (String uri : uris) {
      JarUri.caution(uri).ifPresent(caution -> findings.warn(subject, caution));
      Jars.Verdict verdict = jars.check(uri);
      if (verdict.kind == Jars.Verdict.Kind.GOOD) {
        findings.ok(subject, verdict.message);
      } else if (verdict.kind == Jars.Verdict.Kind.UNCHECKED) {
        findings.warn(subject, verdict.message + " Make sure that the engines can read it.");
      } else if (verdict.kind == Jars.Verdict.Kind.BAD || noneHoldsIt) {
        findings.fail(
            subject, verdict.message + " Put the jar there, or run register with another --jar.");
      }
    }
  }

  private void checkSession() {
    SettingsLevel session = tables.session();
    session
        .unknownKeys()
        .forEach(
            key ->
                findings.warn(
                    "session",
                    "a site file has the " + Setting.unknown(key) + " Correct it there."));
    if (TableLayout.isDescribedIn(session)) {
      checkDefaultTable(session);
    }
  }

  private void checkDefaults(String database) {
    // As for a query, only a defaults database that the session names has to exist.
    if (tables.session().has(Setting.DEFAULTS_DATABASE)) {
      catalog.database(database);
    }
    Map<String, String> properties = catalog.databaseProperties(database);
    SettingsLevel level = SettingsLevel.database(database, properties);
    if (checkProperties(database, properties) && TableLayout.isDescribedIn(level)) {
      checkDefaultTable(level);
    }
  }

  private boolean checkProperties(String database, Map<String, String> properties) {
    List<Problem> problems =
        site.validator(catalog.databaseLimits()).database(database, properties);
    for (Problem problem : problems) {
      findings.fail(
          "database " + database,
          String.format(
              "%s To remove it: ddb-registrar defaults unset %s --database %s",
              problem.message, problem.subject, database));
    }
    if (problems.isEmpty()) {
      int count = Defaults.shown(properties).size();
      findings.ok(
          "database " + database, count == 0 ? "has no defaults." : "its defaults are valid.");
    }
    return problems.isEmpty();
  }

  /** A name alone has no columns to check. */
  private void checkDefaultTable(SettingsLevel level) {
    boolean nameAlone = !level.has(Setting.COLUMN_MAPPING) && !level.has(Setting.COLUMN_TYPES);
    String subject = "default table of " + level;
    String table = level.get(Setting.TABLE_NAME).orElseThrow(IllegalStateException::new);
    if (nameAlone) {
      check(subject, tables.settings(), table, null, sample -> sample);
    } else {
      TableLayout layout = TableLayout.of(level);
      check(subject, tables.settings(), layout, null, layout.columns());
    }
  }

  private void checkSource(CatalogTable source) {
    String subject = source.settings().toString();
    List<Problem> problems = site.validator(catalog.tableLimits()).source(source);
    if (!findings.addAll(subject, problems)) {
      return;
    }
    // The validator leaves a storage handler's table alone, and a query does not.
    for (String key : Defaults.shown(source.properties).keySet()) {
      if (Setting.isUnknown(key)) {
        findings.fail(subject, "has the " + Setting.unknown(key) + " Correct or remove it.");
      }
    }
    TableLayout layout = TableLayout.of(source);
    check(
        subject,
        tables.settingsOf(source),
        layout,
        source.settings().get(Setting.INDEX).orElse(null),
        SourceTables.readableColumns(source, layout));
  }

  private void check(
      String subject,
      Settings settings,
      TableLayout layout,
      @Nullable String index,
      List<Column> columns) {
    check(
        subject,
        settings,
        layout.table,
        index,
        sample -> {
          Sample rows = new RowCheck(findings, subject, layout).run(sample);
          new ColumnCheck(findings, subject, layout, rows)
              .run(columns, settings.mismatchGivesNull());
          return rows.items.isEmpty() ? sample : rows;
        });
  }

  /** The check of the sample gives the items of which one is then looked up. */
  private void check(
      String subject,
      Settings settings,
      String table,
      @Nullable String index,
      UnaryOperator<Sample> checkSample) {
    ledgers.run(settings, table);
    try (TableProbe probe = tables.probe(settings)) {
      TableSchema schema = probe.describe(table);
      TableCheck check = new TableCheck(findings, subject, probe, schema, schema.index(index));
      check.lookUp(checkSample.apply(check.sample()).items);
    }
  }
}

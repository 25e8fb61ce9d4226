package io.ddbquery.registrar.apply;

import static io.ddbquery.registrar.apply.FileVariables.escape;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Problem;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.TypeParser;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.registrar.defaults.StoredSettings;
import io.ddbquery.registrar.infer.LegalNames;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Report;
import io.ddbquery.registrar.source.AttributeText;
import io.ddbquery.registrar.source.SourceDefinition;
import io.ddbquery.registrar.source.SourceRoom;
import io.ddbquery.registrar.source.SourceWrite;
import io.ddbquery.registrar.source.Sources;
import io.ddbquery.registrar.yaml.YamlOutput;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** Describes a catalog as a file, in a fixed order. Warns of all that the file cannot hold. */
public final class CatalogExport {
  /** Under this key, the output of {@code --json} holds the file. */
  public static final String JSON_KEY = "file";

  /** The file, its databases, one of them, its sources, one of them, and its columns. */
  private static final int BLOCK_LEVELS = 6;

  private final CatalogClient catalog;
  private final Site site;
  private final Report report;

  public CatalogExport(CatalogClient catalog, Site site, Report report) {
    this.catalog = catalog;
    this.site = site;
    this.report = report;
  }

  public static String yaml(Map<String, Object> file) {
    return YamlOutput.write(file, BLOCK_LEVELS);
  }

  /** A file of just these sources, by name, which need not be in any catalog. */
  public static Map<String, Object> fileOf(String database, Map<String, SourceDefinition> sources) {
    Map<String, Object> listed = new LinkedHashMap<>();
    sources.forEach((name, definition) -> listed.put(name, source(definition)));
    return Collections.singletonMap(
        CatalogFile.DATABASES,
        Collections.singletonMap(database, Collections.singletonMap(CatalogFile.SOURCES, listed)));
  }

  /** Of these databases. With none given, of every one that holds something of ours. */
  public Map<String, Object> describe(Collection<String> chosen) {
    Map<String, List<Table>> sources =
        new Sources(catalog, report)
            .in(chosen).stream().collect(Collectors.groupingBy(Table::getDbName));
    Map<String, Object> databases = new TreeMap<>();
    for (String name : chosen.isEmpty() ? catalog.databases() : new TreeSet<>(chosen)) {
      Map<String, Object> database;
      try {
        database = database(name, sources.getOrDefault(name, Collections.emptyList()));
      } catch (CatalogException e) {
        if (e.kind != CatalogException.Kind.DENIED || !chosen.isEmpty()) {
          throw e;
        }
        report.warn("left out database " + name + ": " + e.reason());
        continue;
      }
      if (database.isEmpty() && chosen.isEmpty()) {
        continue;
      }
      if (name.matches(CatalogFileParser.DATABASE_NAME)) {
        databases.put(name, database);
      } else {
        report.warn(
            "left out database " + name + ": a file takes names of letters, digits, _ and -.");
      }
    }

    Map<String, Object> file = new LinkedHashMap<>();
    List<Map<String, Object>> functions =
        new FunctionExport(new Jars(site), report).describe(catalog.functions(), chosen);
    if (!functions.isEmpty()) {
      file.put(CatalogFile.FUNCTION, functions.size() == 1 ? functions.get(0) : functions);
    }
    file.put(CatalogFile.DATABASES, databases);
    return file;
  }

  private Map<String, Object> database(String name, List<Table> tables) {
    Map<String, String> properties = catalog.databaseProperties(name);
    warnOf(
        "database " + name,
        properties,
        site.validator(catalog.databaseLimits()).database(name, properties));
    Map<String, Object> database = new LinkedHashMap<>();
    Map<String, String> settings = StoredSettings.in(properties);
    if (!name.equals(SettingsLevel.SITE_DATABASE)) {
      leaveOutSiteLists("database " + name, settings);
    }
    putSettings(database, settings);

    Map<String, Object> sources = new TreeMap<>();
    for (Table table : tables) {
      try {
        sources.put(table.getTableName(), source(table));
      } catch (DdbQueryException e) {
        String qualified = CatalogClient.nameOf(table);
        // If it were left out, apply --prune would remove it.
        if (SourcePlan.isPrunable(table)) {
          throw new DdbQueryException(
              String.format(
                  "cannot export source %s: %s Put it right with source add --replace, or remove"
                      + " it.",
                  qualified, e.reason()),
              e);
        }
        report.warn("left out " + qualified + ": " + e.reason());
      }
    }
    if (!sources.isEmpty()) {
      database.put(CatalogFile.SOURCES, sources);
    }
    return database;
  }

  /** Throws if a file cannot describe it. */
  private Map<String, Object> source(Table table) {
    CatalogTable described = ThriftTables.describe(table);
    SourceDefinition definition = SourceDefinition.of(table);
    requireDescribable(described, definition);
    warnOf(
        "source " + described.qualifiedName(),
        described.properties,
        site.validator(catalog.tableLimits()).source(described));
    if (!SourceWrite.isRegistrars(table)) {
      report.warn(
          "source "
              + described.qualifiedName()
              + " was made in SQL. apply never changes it, and where it is missing makes a view.");
    }

    Map<String, String> settings = new TreeMap<>(definition.settings);
    leaveOutSiteLists("source " + described.qualifiedName(), settings);
    return source(new SourceDefinition(definition.columns, definition.attributes, settings));
  }

  private static Map<String, Object> source(SourceDefinition definition) {
    Map<String, String> settings = new TreeMap<>(definition.settings);
    Map<String, Object> source = new LinkedHashMap<>();
    source.put(
        CatalogFile.TABLE, escape(String.valueOf(settings.remove(Setting.TABLE_NAME.key()))));
    Map<String, Object> columns = new LinkedHashMap<>();
    for (FieldSchema column : definition.columns) {
      Map<String, String> fields = new LinkedHashMap<>();
      fields.put(CatalogFile.TYPE, column.getType());
      Attribute attribute = definition.attributes.get(column.getName());
      fields.put(CatalogFile.ATTRIBUTE, attribute == null ? "" : AttributeText.of(attribute));
      String format = Setting.FORMAT.keyFor(column.getName());
      fields.put(CatalogFile.FORMAT, settings.getOrDefault(format, ""));
      settings.remove(format);
      fields.put(CatalogFile.COMMENT, SourceDefinition.commentOf(column));
      fields.values().removeIf(String::isEmpty);
      fields.replaceAll((key, value) -> escape(value));
      columns.put(column.getName(), fields.size() == 1 ? escape(column.getType()) : fields);
    }
    putSettings(source, settings);
    source.put(CatalogFile.COLUMNS, columns);
    return source;
  }

  private static void requireDescribable(CatalogTable source, SourceDefinition definition) {
    if (!Validator.isOurs(source)) {
      throw new DdbQueryException("it is a connector's table (STORED BY).");
    }
    SourceRoom.requireLegalName(source.name);
    boolean standIn =
        SourceWrite.hasSparksSchema(source)
            && source.columns.equals(Collections.singletonMap("col", "array<string>"));
    if (definition.columns.isEmpty() || standIn) {
      throw new DdbQueryException("the catalog does not list its columns.");
    }
    for (FieldSchema column : definition.columns) {
      if (!LegalNames.isLegal(column.getName())) {
        throw new DdbQueryException("a file cannot name its column " + column.getName() + ".");
      }
      TypeParser.parse("the type of column " + column.getName(), column.getType());
    }
    if (definition.settings.containsKey(SourceDefinition.MAPPING)) {
      throw new DdbQueryException(
          "its " + SourceDefinition.MAPPING + " does not fit its columns; doctor says why.");
    }
  }

  private void warnOf(String owner, Map<String, String> properties, List<Problem> problems) {
    List<String> others = StoredSettings.othersIn(properties);
    others.forEach(
        key ->
            report.warn(
                String.format(
                    "left out %s of %s: it is a secret, or no setting of this release.",
                    key, owner)));
    problems.stream()
        .filter(problem -> !others.contains(problem.subject))
        .filter(
            problem ->
                owner.equals("database " + SettingsLevel.SITE_DATABASE)
                    || !isSiteList(problem.subject))
        .forEach(
            problem -> report.warn("another catalog would refuse this file: " + problem.message));
  }

  private void leaveOutSiteLists(String owner, Map<String, String> settings) {
    for (String key : new TreeSet<>(settings.keySet())) {
      if (isSiteList(key)) {
        settings.remove(key);
        report.warn(
            "left out " + key + " of " + owner + ": it counts only on the database default.");
      }
    }
  }

  private static boolean isSiteList(String key) {
    return Setting.named(key).filter(setting -> setting.group() == Setting.Group.SITE).isPresent();
  }

  private static void putSettings(Map<String, Object> owner, Map<String, String> settings) {
    Map<String, String> escaped = new LinkedHashMap<>();
    settings.forEach((key, value) -> escaped.put(escape(key), escape(value)));
    if (!escaped.isEmpty()) {
      owner.put(CatalogFile.SETTINGS, escaped);
    }
  }
}

package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.catalog.Recording;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The levels that one call can see: itself, its source, the session and the databases. */
final class VisibleLevels {
  private static final Logger LOG = LoggerFactory.getLogger(VisibleLevels.class);

  private final SettingsLevel call;
  final @Nullable CatalogTable source;
  final Rights rights;

  /** Where the default table may be described, in order. */
  private final List<SettingsLevel> defaults = new ArrayList<>();

  private final List<SettingsLevel> levels = new ArrayList<>();

  /** The source's name is its database and its own name, or empty. */
  VisibleLevels(
      SettingsLevel call,
      List<String> sourceName,
      SettingsLevel session,
      Catalog catalog,
      Rights rights) {
    this.call = call;
    this.rights = rights;
    levels.add(call);
    levels.add(session);
    defaults.add(session);
    source =
        sourceName.isEmpty()
            ? null
            : catalog
                .table(sourceName.get(0), sourceName.get(1))
                .orElseThrow(() -> missing(sourceName));
    if (source == null || source.route == CatalogTable.Route.CALL) {
      rights.refuseChoices(call, source);
      if (source != null && source.isSource()) {
        rights.requireTrusted(source);
      }
    }
    String defaultsName = Recording.defaultsDatabase(session);
    if (source != null) {
      SourceProperties.check(source);
      levels.add(TableLayout.of(source).origin);
      if (!source.database.equals(defaultsName)) {
        database(catalog, source.database).ifPresent(levels::add);
      }
    }
    Optional<SettingsLevel> defaultsDatabase = database(catalog, defaultsName);
    if (!defaultsDatabase.isPresent() && session.has(Setting.DEFAULTS_DATABASE)) {
      throw new DdbQueryException(
          Setting.DEFAULTS_DATABASE
              + " in the session names database "
              + Texts.shorten(defaultsName)
              + ", which does not exist. Create it, or name another.");
    }
    // A session that chooses another defaults database still has the ledger of the site.
    Optional<String> sites = session.sitesDefaultsDatabase();
    boolean chosen = sites.isPresent() && (source == null || !source.database.equals(defaultsName));
    defaultsDatabase
        .map(level -> chosen ? level.without(Setting.LEDGER_TABLE) : level)
        .ifPresent(levels::add);
    sites
        .flatMap(name -> database(catalog, name))
        .ifPresent(level -> levels.add(level.only(Setting.LEDGER_TABLE)));
    defaultsDatabase.ifPresent(defaults::add);
    levels.forEach(VisibleLevels::warnOfIgnoredNames);
    levels.addAll(rights.limits());
  }

  private static Optional<SettingsLevel> database(Catalog catalog, String name) {
    return catalog
        .databaseProperties(name)
        .map(properties -> SettingsLevel.database(name, properties));
  }

  private static DdbQueryException missing(List<String> name) {
    return new DdbQueryException(
        "source "
            + Texts.shorten(String.join(".", name))
            + " is not in the catalog. Check its name, or make it with ddb-registrar source add.");
  }

  private static void warnOfIgnoredNames(SettingsLevel level) {
    for (String key : level.unknownKeys()) {
      LOG.warn("ddb_query: {} has an {}", level, Texts.oneLine(Setting.unknown(key)));
    }
    for (Setting setting : Setting.values()) {
      if (level.has(setting)) {
        level
            .misplaced(setting)
            .ifPresent(reason -> LOG.warn("ddb_query: ignoring a setting. {}", reason));
      }
    }
  }

  Settings settings() {
    if (source == null || !source.isConnectorTable()) {
      return Settings.resolve(levels);
    }
    return Settings.resolve(
        levels,
        source.readsAsConnector() ? Settings.Rules.CONNECTOR : Settings.Rules.CONNECTOR_LIMITS);
  }

  /** The table and its columns, all from one level. */
  TableLayout layout() {
    if (TableLayout.isDescribedIn(call)) {
      return TableLayout.of(call, call);
    }
    if (source != null) {
      return TableLayout.of(source, call, settings().asksForNull());
    }
    return TableLayout.of(
        Lists.find(defaults, TableLayout::isDescribedIn).orElseThrow(VisibleLevels::noTable), call);
  }

  /** The level that names the table, for a call that brings its own columns. */
  SettingsLevel tableOrigin() {
    return source != null
        ? source.settings()
        : Lists.find(defaults, level -> level.has(Setting.TABLE_NAME))
            .orElseThrow(VisibleLevels::noTable);
  }

  String tableName() {
    return source != null
        ? TableLayout.of(source).table
        : tableOrigin().get(Setting.TABLE_NAME).orElseThrow(VisibleLevels::noTable);
  }

  /** The index that the source names, which holds only for the source's own table. */
  Operand indexOf(Operand table) {
    Optional<String> index =
        source == null ? Optional.empty() : source.settings().get(Setting.INDEX);
    boolean otherTable =
        index.isPresent() && table.isLiteral() && !tableName().equals(table.literal);
    return otherTable ? Operand.NULL : Operand.literal(index.orElse(null));
  }

  private static DdbQueryException noTable() {
    return new DdbQueryException(
        String.format(
            "the call does not say what to read, and there is no default table. Name a source,"
                + " give tableName with hiveDdbColumnMapping and hiveTypeMapping, or set %s, %s"
                + " and %s.",
            Setting.TABLE_NAME, Setting.COLUMN_MAPPING, Setting.COLUMN_TYPES));
  }
}

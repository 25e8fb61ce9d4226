package io.ddbquery.registrar.source;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.change.Difference.Action;
import io.ddbquery.registrar.defaults.Defaults;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Listing;
import io.ddbquery.registrar.report.Report;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Table;

/** Finds, shows and removes sources. */
public final class Sources {
  private final CatalogClient catalog;
  private final Report report;

  public Sources(CatalogClient catalog, Report report) {
    this.catalog = catalog;
    this.report = report;
  }

  /**
   * The sources of these databases. With none given, of every database that the caller may read.
   */
  public List<Table> in(Collection<String> databases) {
    databases.forEach(catalog::database);
    List<Table> sources = new ArrayList<>();
    for (String database : databases.isEmpty() ? catalog.databases() : databases) {
      try {
        sources.addAll(catalog.tables(database, table -> ThriftTables.describe(table).isSource()));
      } catch (CatalogException e) {
        boolean hidden =
            e.kind == CatalogException.Kind.DENIED || e.kind == CatalogException.Kind.MISSING;
        if (!hidden || !databases.isEmpty()) {
          throw e;
        }
        report.warn("skipped a database: " + e.reason());
      }
    }
    return sources;
  }

  public Table named(SourceName name) {
    Table table =
        catalog
            .table(name.database, name.name)
            .orElseThrow(
                () ->
                    new DdbQueryException(
                        String.format(
                            "there is no source %s in %s. See source list, or make it with source"
                                + " add.",
                            name, catalog)));
    if (!ThriftTables.describe(table).isSource()) {
      throw noSource(name);
    }
    return table;
  }

  public void list(Collection<String> databases) {
    Listing listing = new Listing("source", "table", "kind", "columns");
    for (Table table : in(databases)) {
      CatalogTable source = ThriftTables.describe(table);
      listing.add(
          source.qualifiedName(),
          SourceTables.dynamoTable(source),
          SourceTables.kind(table),
          source.columns.size());
    }
    report.list("sources", listing);
    if (listing.isEmpty()) {
      report.note("There are no sources. Make one with source add.");
    }
  }

  public void show(SourceName name) {
    Table table = named(name);
    CatalogTable source = ThriftTables.describe(table);
    report.fact("source", name.toString());
    report.fact("table", SourceTables.dynamoTable(source));
    report.fact("kind", SourceTables.kind(table));
    report.note(
        String.format(
            "Source %s (%s) reads DynamoDB table %s.",
            name, SourceTables.kind(table), SourceTables.dynamoTable(source)));
    report.properties("settings", Defaults.shown(source.properties));
    report.list("columns", columns(source));
  }

  static Listing columns(CatalogTable source) {
    Listing listing = new Listing("column", "type", "attribute");
    SourceTables.entries(source)
        .forEach(
            entry ->
                listing.add(
                    entry.column,
                    source.columns.getOrDefault(entry.column, ""),
                    entry.attribute.name));
    return listing;
  }

  /** Removes a view, or a table that is seen to hold nothing. */
  public void remove(SourceName name, Jars jars, ChangeList changes) {
    catalog.database(name.database);
    Table table = catalog.table(name.database, name.name).orElse(null);
    if (table == null) {
      report.note("Nothing to do: there is no source " + name + ".");
      return;
    }
    requireOurs(name, table);
    PlainTable plain = new PlainTable(table, jars);
    Optional<String> doubt =
        SourceTables.isView(table) ? Optional.empty() : plain.whyItMayHoldData();
    if (doubt.isPresent()) {
      throw new DdbQueryException(
          name
              + " is a table that "
              + doubt.get()
              + ", and was left alone. Use DROP TABLE to remove it.");
    }
    changes.add(
        Difference.of(Action.REMOVE, "source " + name),
        () -> {
          catalog.drop(table);
          plain.removeGuard(report);
        });
  }

  static void requireOurs(SourceName name, Table table) {
    CatalogTable source = ThriftTables.describe(table);
    if (!source.isSource()) {
      throw noSource(name);
    }
    if (!Validator.isOurs(source)) {
      throw new DdbQueryException(
          name
              + " is a connector's table (STORED BY), and was left alone. Change or drop it in"
              + " SQL.");
    }
  }

  private static DdbQueryException noSource(SourceName name) {
    return new DdbQueryException(
        name
            + " is no source: it has no property "
            + Setting.TABLE_NAME
            + ". It was left alone; see source list.");
  }
}

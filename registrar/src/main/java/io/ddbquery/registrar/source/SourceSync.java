package io.ddbquery.registrar.source;

import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.store.Convergence;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Problem;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.change.Difference.Action;
import io.ddbquery.registrar.infer.ColumnFit;
import io.ddbquery.registrar.infer.Inference;
import io.ddbquery.registrar.infer.Sample;
import io.ddbquery.registrar.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Adds columns to a source for the attributes that it does not read yet. Changes none that exist.
 */
public final class SourceSync {

  private final CatalogClient catalog;
  private final Site site;
  private final Report report;
  private final SourceName name;

  public SourceSync(CatalogClient catalog, Site site, Report report, SourceName name) {
    this.catalog = catalog;
    this.site = site;
    this.report = report;
    this.name = name;
  }

  public void run(ChangeList changes) {
    Table table = read();
    Inference inference = infer(ThriftTables.describe(table));
    List<Mapping.Entry> added = missing(table, inference);
    if (added.isEmpty()) {
      report.note("Nothing to do: source " + name + " reads every attribute in the sample.");
      return;
    }
    // Refuses what would not fit, in a dry run too.
    widened(table, added, inference);
    List<Difference> differences = new ArrayList<>();
    for (Mapping.Entry entry : added) {
      String column = "column " + entry.column;
      String type = inference.typeOf(entry.attribute);
      differences.add(
          Difference.inField("source " + name, column, null, type)
              .told(
                  Action.ADD,
                  String.format(
                      "%s %s to source %s, for attribute %s",
                      column, type, name, Texts.quote(entry.attribute.name))));
    }
    String sampled = SourceTables.dynamoTable(ThriftTables.describe(table));
    changes.add(
        differences, () -> catalog.lockFor(name.database).around(() -> write(sampled, inference)));
  }

  /** Also warns of each column that a sampled value does not fit. */
  private Inference infer(CatalogTable source) {
    TableLayout layout = TableLayout.of(source);
    DynamoTables tables = new DynamoTables(catalog, site);
    Settings settings = tables.settingsOf(source);
    try (TableProbe probe = tables.probe(settings)) {
      Sample sample = DynamoTables.sample(probe, source);
      Sample rows = sample.rowsOf(layout);
      DynamoTables.tell(sample, rows, layout.origin, report);
      ColumnFit fit = new ColumnFit(rows, layout);
      for (Column column : SourceTables.readableColumns(source, layout)) {
        Optional<String> mismatch = fit.mismatch(column, settings.mismatchGivesNull());
        (mismatch.isPresent() ? mismatch : fit.rounding(column))
            .ifPresent(why -> report.warn("the sample no longer fits the source: " + why));
      }
      return Inference.of(rows, layout);
    }
  }

  private Table read() {
    Table table = new Sources(catalog, report).named(name);
    Sources.requireOurs(name, table);
    boolean ownQuery =
        SourceTables.isView(table)
            && !String.valueOf(table.getViewExpandedText()).contains(SourceTables.MISSING_TABLE);
    boolean sparks = SourceWrite.hasSparksSchema(ThriftTables.describe(table));
    if (ownQuery || sparks) {
      throw new DdbQueryException(
          String.format(
              "source %s also has its columns in %s, and was left alone. Add columns in SQL, or"
                  + " make a source with source add.",
              name, ownQuery ? "its query" : "Spark's properties"));
    }
    return table;
  }

  /** Starts from a fresh read each time, and ends only when one shows every column. */
  private void write(String sampledTable, Inference inference) {
    Convergence.reach(
        "the new columns of " + name,
        () -> {
          Table table = read(sampledTable);
          List<Mapping.Entry> added = missing(table, inference);
          if (!added.isEmpty()) {
            catalog.alterTable(widened(table, added, inference));
          }
        },
        () -> missing(read(sampledTable), inference).isEmpty());
  }

  private Table read(String sampledTable) {
    Table table = read();
    if (!sampledTable.equals(SourceTables.dynamoTable(ThriftTables.describe(table)))) {
      throw new DdbQueryException(
          "source " + name + " was pointed at another table meanwhile. Run source sync again.");
    }
    return table;
  }

  private static List<Mapping.Entry> missing(Table table, Inference inference) {
    CatalogTable source = ThriftTables.describe(table);
    return inference.entriesBeside(SourceTables.entries(source));
  }

  private Table widened(Table table, List<Mapping.Entry> added, Inference inference) {
    CatalogTable before = ThriftTables.describe(table);
    Table wider = new Table(table);
    for (Mapping.Entry entry : added) {
      wider
          .getSd()
          .addToCols(new FieldSchema(entry.column, inference.typeOf(entry.attribute), null));
      inference.remark(entry.attribute).ifPresent(report::note);
    }
    String kept =
        before
            .settings()
            .get(Setting.COLUMN_MAPPING)
            .map(text -> text.replaceFirst("[,\\s]*$", ","))
            .orElse("");
    wider.putToParameters(Setting.COLUMN_MAPPING.key(), inference.mapping(kept, added));
    Validator validator = site.validator(catalog.tableLimits());
    List<Problem> introduced =
        Problem.introduced(
            validator.source(before), validator.source(ThriftTables.describe(wider)));
    if (!introduced.isEmpty()) {
      throw new DdbQueryException(introduced.get(0).message);
    }
    return wider;
  }
}

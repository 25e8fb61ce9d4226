package io.ddbquery.registrar.source;

import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Problem;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Databases;
import io.ddbquery.registrar.defaults.SettingNames;
import io.ddbquery.registrar.infer.InferredSource;
import io.ddbquery.registrar.infer.Sample;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.propose.Proposal;
import io.ddbquery.registrar.propose.ProposalNotes;
import io.ddbquery.registrar.propose.Proposals;
import io.ddbquery.registrar.report.Report;
import io.ddbquery.registrar.yaml.PastedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Makes a source, with the columns given or inferred. */
public final class SourceAdd {
  private static final int CREATE_ATTEMPTS = 2;

  private final CatalogClient catalog;
  private final Site site;
  private final Report report;
  private final SourceName name;
  private final List<String> connection;

  /** The connection is the options that a proposed command has to repeat. */
  public SourceAdd(
      CatalogClient catalog, Site site, Report report, SourceName name, List<String> connection) {
    this.connection = connection;
    this.catalog = catalog;
    this.site = site;
    this.report = report;
    this.name = name;
  }

  /**
   * The settings include the table's name. Without columns, a mapping names some of those inferred.
   */
  public void run(
      Map<String, String> settings,
      @Nullable String columnsText,
      @Nullable String mappingText,
      boolean replace,
      ChangeList changes) {
    List<Mapping.Entry> mapping = checkedMapping(settings, mappingText);
    List<FieldSchema> columns =
        columnsText == null ? new ArrayList<>() : ColumnList.parse(columnsText);
    columns.forEach(column -> ColumnComments.requireFit(catalog, column));
    String stored = Mapping.format(mapping);
    Table askedView = checkedView(settings, columns, stored);
    CatalogTable asked = ThriftTables.describe(askedView);
    Databases.require(catalog, name.database);
    Databases.prepare(catalog, name.database, changes);
    SourceRoom.requireLegalName(name.name);
    SourceRoom.requireNothingToSelect(catalog, name.database);
    Optional<Table> existing = catalog.table(name.database, name.name);
    if (existing.isPresent() && !replace) {
      RepeatedAdd.requireAsAsked(name, existing.get(), askedView);
      report.note(
          "Nothing to do: source "
              + name
              + " is there. source sync adds columns for new attributes.");
      return;
    }
    Optional<TableReplacement> replacement =
        existing
            .filter(TableReplacement::isFor)
            .map(table -> new TableReplacement(catalog, table, new Jars(site)));

    Runnable proposals = () -> {};
    if (columns.isEmpty()) {
      Proposals found = sample(asked, mapping);
      columns.addAll(columnsOf(found.draft));
      found.draft.remarks.forEach(report::note);
      stored = found.draft.mapping();
      proposals = new ProposalNotes(report, found, connection)::tell;
    }
    Table view = checkedView(settings, columns, stored);
    CatalogTable source = ThriftTables.describe(view);
    if (replacement.isPresent()) {
      replacement.get().addTo(changes, view, report);
    } else if (replace) {
      new SourceWrite(catalog, name, SourceDefinition.of(view), existing.orElse(null), site.user())
          .addTo(changes);
      if (changes.isEmpty()) {
        report.note("Nothing to do: source " + name + " is as asked.");
        return;
      }
    } else {
      changes.add(SourceWrite.creation(name, source), () -> create(view));
    }
    changes.afterwards(() -> report.list("columns", Sources.columns(source)));
    changes.afterwards(proposals);
    if (columnsText != null) {
      changes.afterwards(
          () ->
              report.note(
                  "DynamoDB was not asked. To check these columns, run: ddb-registrar doctor "
                      + name));
    }
  }

  /** The sources that a sample suggests in the place of this one, by name. Writes nothing. */
  public Map<String, SourceDefinition> propose(
      Map<String, String> settings, @Nullable String mappingText) {
    List<Mapping.Entry> mapping = checkedMapping(settings, mappingText);
    Table asked = checkedView(settings, new ArrayList<>(), Mapping.format(mapping));
    Proposals found = sample(ThriftTables.describe(asked), mapping);
    Map<String, SourceDefinition> sources = new LinkedHashMap<>();
    for (Proposal each : found.all()) {
      each.draft.remarks.forEach(report::note);
      Table view = checkedView(each.settings, columnsOf(each.draft), each.draft.mapping());
      sources.put(each.name, SourceDefinition.of(view));
    }
    new ProposalNotes(report, found, connection).tellLimits();
    return sources;
  }

  private static List<Mapping.Entry> checkedMapping(
      Map<String, String> settings, @Nullable String mappingText) {
    settings.keySet().forEach(SettingNames::require);
    settings.forEach(SourceAdd::requireStraightQuotes);
    List<Mapping.Entry> mapping = new ArrayList<>();
    if (mappingText != null) {
      requireStraightQuotes("--mapping", mappingText);
      Mapping.parse("--mapping", mappingText)
          .forEach(e -> mapping.add(new Mapping.Entry(Texts.lower(e.column), e.attribute)));
    }
    return mapping;
  }

  private Proposals sample(CatalogTable asked, List<Mapping.Entry> mapping) {
    // Refuses settings that do not parse before DynamoDB is asked.
    InferredSource inferred = new InferredSource(asked, mapping);
    DynamoTables tables = new DynamoTables(catalog, site);
    try (TableProbe probe = tables.probe(tables.settingsOf(asked))) {
      Sample sample = DynamoTables.sample(probe, asked);
      Proposals found = new Proposals(inferred, sample, probe.ttlAttribute(sample.table.name));
      DynamoTables.tell(sample, found.draft.rows, asked.settings(), report);
      return found;
    }
  }

  private static List<FieldSchema> columnsOf(InferredSource.Draft draft) {
    List<FieldSchema> columns = new ArrayList<>();
    draft.columns.forEach((column, type) -> columns.add(new FieldSchema(column, type, null)));
    return columns;
  }

  /** A shell leaves curly quotes in the word that they were meant to enclose. */
  private static void requireStraightQuotes(String subject, String text) {
    Optional<String> quote = PastedText.curlyQuoteIn(text);
    if (quote.isPresent()) {
      throw new DdbQueryException(
          String.format(
              "%s has %s. Type straight quotes. If that character is meant, give it in a file for"
                  + " apply, in quotes.",
              subject, quote.get()));
    }
  }

  private Table checkedView(
      Map<String, String> settings, List<FieldSchema> columns, String mapping) {
    Table view = SourceTables.view(name, columns, settings, site.user());
    if (!mapping.isEmpty()) {
      view.putToParameters(Setting.COLUMN_MAPPING.key(), mapping);
    }
    List<Problem> problems =
        site.validator(catalog.tableLimits()).source(ThriftTables.describe(view));
    if (!problems.isEmpty()) {
      throw new DdbQueryException(problems.get(0).message);
    }
    return view;
  }

  /** What is there afterwards counts: a reply may be lost, or another registrar may be quicker. */
  private void create(Table view) {
    for (int attempt = 1; ; attempt++) {
      CatalogException failure = null;
      try {
        catalog.create(view);
      } catch (CatalogException e) {
        failure = e;
      }
      Optional<Table> stored = catalog.table(name.database, name.name);
      if (stored.isPresent()) {
        RepeatedAdd.requireAsAsked(name, stored.get(), view);
        return;
      }
      if (failure == null) {
        throw new DdbQueryException(
            catalog + " did not keep source " + name + ". See the catalog's log.");
      }
      // Two creations at once can deadlock in a metastore's database, and then both time out.
      if (failure.kind != CatalogException.Kind.UNREACHABLE || attempt == CREATE_ATTEMPTS) {
        throw failure;
      }
    }
  }
}

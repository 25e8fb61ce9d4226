package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.call.Limit;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Statement;
import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans {@code ddb_query('text', value, ...)}. */
final class ShortForm {
  /** A global index may have four partition and four sort attributes. */
  private static final int MOST_INDEX_KEYS = 8;

  private ShortForm() {}

  static LookupPlan plan(
      String text,
      List<Argument> arguments,
      SettingsLevel session,
      Catalog catalog,
      Rights rights) {
    Statement statement = StatementParser.parse(text);
    VisibleLevels levels =
        new VisibleLevels(
            SettingsLevel.call(statement.options), statement.source, session, catalog, rights);
    TableLayout layout = levels.layout();
    LookupPlan plan =
        plan(
            statement,
            arguments,
            layout,
            levels.indexOf(Operand.literal(layout.table)),
            levels.settings());
    return CallRights.check(plan, levels, statement.index != null, /* hasMapping= */ false);
  }

  static LookupPlan plan(
      Statement statement,
      List<Argument> arguments,
      TableLayout layout,
      Operand sourcesIndex,
      Settings settings) {
    Membership membership = Membership.of(layout);
    Operand table = Operand.literal(layout.table);
    Operand index = statement.index == null ? sourcesIndex : Operand.literal(statement.index);

    boolean byPosition = statement.conditions.isEmpty() && statement.scan == null;
    if (byPosition) {
      checkKeyCount(arguments.size(), index.literal == null ? 2 : MOST_INDEX_KEYS, membership);
    } else if (statement.marks() != arguments.size()) {
      throw new DdbQueryException(
          String.format(
              "the query text has %s ? marks, but %s values follow it. Give one value for each"
                  + " mark.",
              statement.marks(), arguments.size()));
    }
    Iterator<Argument> marks = arguments.iterator();
    PlannedScan scan = statement.scan == null ? null : scan(statement, statement.scan, marks);
    List<PlannedCondition> conditions = new ArrayList<>();
    for (Statement.Comparison condition : statement.conditions) {
      conditions.add(PlannedCondition.of(layout.column(condition.column), condition, marks));
    }
    Limit limit = statement.limit;
    Criteria criteria =
        new Criteria(
            table,
            index,
            conditions,
            byPosition ? Lists.map(arguments, Operand::perRow) : Collections.emptyList(),
            byPosition ? layout.scalarColumns() : Collections.emptyList(),
            scan,
            statement.orderBy == null ? null : layout.column(statement.orderBy),
            Operand.literal(statement.descending),
            limit == null ? Operand.NULL : Operand.literal(limit.rows),
            Operand.NULL,
            limit != null && limit.perPartition,
            limit != null && limit.withTies,
            /* choosesIndex= */ !byPosition || arguments.isEmpty());
    return new LookupPlan(
        columns(statement, layout), criteria, membership, settings, layout.origin.toString(), null);
  }

  private static List<Column> columns(Statement statement, TableLayout layout) {
    List<Column> columns =
        new ArrayList<>(statement.allColumns ? layout.columns() : Collections.emptyList());
    for (String name : statement.columns) {
      boolean listsMismatches =
          name.equalsIgnoreCase(Column.MISMATCHES.name) && !layout.hasColumn(name);
      columns.add(listsMismatches ? Column.MISMATCHES : layout.column(name));
    }
    return columns;
  }

  /**
   * Templates and a source's condition change how many values make the key, which a task checks.
   */
  private static void checkKeyCount(int values, int mostKeys, Membership membership) {
    int parts = membership.templates.stream().mapToInt(template -> template.parts.size()).sum();
    boolean mayBeTied =
        !membership.conditions.isEmpty()
            || membership.templates.stream().anyMatch(template -> template.parts.isEmpty());
    if ((values == 0 && !mayBeTied) || values > mostKeys + parts) {
      throw new DdbQueryException(
          "with no WHERE, the values are the partition key and, optionally, the sort key, but "
              + values
              + " were given. A call never scans unless it says USE SCAN: give the key.");
    }
  }

  private static PlannedScan scan(
      Statement statement, Statement.Scan scan, Iterator<Argument> marks) {
    if (statement.orderBy != null) {
      throw new DdbQueryException(
          "a scan has no order, so ORDER BY cannot go with USE SCAN. Sort in the outer query.");
    }
    List<Operand> segment = new ArrayList<>();
    for (Object literal :
        scan.segment.isEmpty() ? Arrays.<@Nullable Object>asList(0L, 1L) : scan.segment) {
      segment.add(literal == null ? Operand.perRow(marks.next()) : Operand.literal(literal));
    }
    return new PlannedScan(segment.get(0), segment.get(1), scan.preview);
  }
}

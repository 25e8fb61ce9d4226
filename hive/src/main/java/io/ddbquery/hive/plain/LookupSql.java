package io.ddbquery.hive.plain;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.plain.PlainSource;
import io.ddbquery.core.plain.SourceCall;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.keys.SqlValue;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.UsedColumns;
import io.ddbquery.hive.plain.session.RegisteredFunction;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes an access as SQL. The query that takes a source's place has all of the source's columns.
 */
final class LookupSql {
  private final Function<PlainSource, RegisteredFunction> findFunction;
  private final Authorization authorization;
  private final CallMarks marks;
  private final Map<FromItem, Authorization.Policy> policies = new HashMap<>();
  private @Nullable RegisteredFunction function;
  private final List<Supplier<String>> explanations = new ArrayList<>();

  LookupSql(
      Function<PlainSource, RegisteredFunction> findFunction,
      Authorization authorization,
      CallMarks marks) {
    this.findFunction = findFunction;
    this.authorization = authorization;
    this.marks = marks;
  }

  private RegisteredFunction function(FromItem item) {
    if (function == null) {
      function = findFunction.apply(item.source().source);
    }
    return function;
  }

  /** Notes a line for EXPLAIN. It may describe a table, so it is written only if asked for. */
  void explain(Supplier<String> line) {
    explanations.add(line);
  }

  List<Supplier<String>> explanations() {
    return explanations;
  }

  boolean hasPolicies() {
    return authorization.hasPolicies();
  }

  /** The row filter and masks of a source, a view or an ordinary table. */
  Authorization.Policy policyOf(FromItem item) {
    return policies.computeIfAbsent(
        item,
        first ->
            authorization.policyOf(requireNonNull(item.table()), item.block.types.namesOf(item)));
  }

  /** Through a stored view, it is the grant on the view that counts. */
  void requireGrant(FromItem item) {
    if (!item.block.storedView().isPresent()) {
      authorization.requireSelect(requireNonNull(item.table()), () -> UsedColumns.needed(item));
    }
  }

  /** What the call for a source selects: the columns of the query and those of the policy. */
  List<Column> selected(FromItem item) {
    List<Column> columns = new ArrayList<>(columnsNamed(item, namesRead(item)));
    if (defersMismatches(item)) {
      columns.add(Column.MISMATCHES);
    }
    return columns;
  }

  static List<Column> columnsNamed(FromItem item, List<String> names) {
    return Lists.map(names, item.source().source.layout::column);
  }

  private List<String> namesRead(FromItem item) {
    Authorization.Policy policy = policyOf(item);
    List<String> needed = UsedColumns.needed(item);
    List<String> expressions = new ArrayList<>();
    policy.rowFilter.ifPresent(expressions::add);
    needed.stream()
        .filter(policy.masks::containsKey)
        .forEach(name -> expressions.add(policy.masks.get(name)));
    String policyText = Texts.lower(String.join(" ", expressions));
    return Lists.filter(
        item.block.types.namesOf(item), name -> needed.contains(name) || policyText.contains(name));
  }

  /** An item that the row filter hides must fail no query, so mismatches are raised above it. */
  private boolean defersMismatches(FromItem item) {
    return policyOf(item).rowFilter.isPresent() && item.source().source.canDeferMismatches();
  }

  String call(FromItem item, Access<SqlValue> access) {
    explain(() -> item.source().explain(access));
    return unexplainedCall(item, access);
  }

  /** The function's call, with the planner's values after the given ones. */
  String unexplainedCall(FromItem item, Access<SqlValue> access, String... firstValues) {
    SourceCall<SqlValue> call = item.source().call(access);
    List<String> values = new ArrayList<>(Arrays.asList(firstValues));
    call.values.forEach(value -> values.add(value.sql));
    String database = item.source().source.table.database;
    return function(item).call(call.text(database, marks.sourceName(item, policyOf(item))), values);
  }

  /** The query for a lookup or a preview, whose call takes its input from this FROM clause. */
  String rows(FromItem item, Access<SqlValue> access, String fromClause) {
    return "SELECT " + call(item, access) + fromClause;
  }

  /** Keeps one row for each value of the key. With no key, it keeps all. */
  static String onceEach(String rows, List<Column> key) {
    return key.isEmpty()
        ? rows
        : String.format(
            "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY %s) AS ddb_copy FROM (%s)"
                + " ddb_items) ddb_copies WHERE ddb_copy = 1",
            Lists.join(key, column -> SqlText.name(column.name), ", "), rows);
  }

  /** The columns that nothing needs are not read, and stand as NULLs. */
  String withAllColumns(FromItem item, String call) {
    Authorization.Policy policy = policyOf(item);
    List<String> needed = UsedColumns.needed(item);
    StringJoiner columns = new StringJoiner(", ");
    for (String name : item.block.types.namesOf(item)) {
      String type = item.block.types.typeOf(item, name);
      String value =
          !needed.contains(name)
              ? SqlText.nullOf(type)
              : policy.masks.containsKey(name)
                  ? "CAST(" + policy.masks.get(name) + " AS " + type + ")"
                  : SqlText.name(name);
      columns.add(value + " AS " + SqlText.name(name));
    }
    return "SELECT " + columns + " FROM " + visibleRows(item, call);
  }

  private String visibleRows(FromItem item, String call) {
    PlainSource source = item.source().source;
    String alias = SqlText.name(source.table.name);
    String rows =
        "(" + call + ") " + alias + policyOf(item).rowFilter.map(" WHERE "::concat).orElse("");
    if (!defersMismatches(item)) {
      return rows;
    }
    String check = function(item).requireFit();
    StringJoiner checked = new StringJoiner(", ").setEmptyValue("1");
    for (String name : namesRead(item)) {
      checked.add(
          String.format(
              "%s(%s, %s, %s) AS %2$s",
              check,
              SqlText.name(name),
              SqlText.name(Column.MISMATCHES.name),
              SqlText.literal(source.name())));
    }
    return "(SELECT " + checked + " FROM " + rows + ") " + alias;
  }
}

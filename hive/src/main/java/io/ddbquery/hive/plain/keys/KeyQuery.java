package io.ddbquery.hive.plain.keys;

import static io.ddbquery.core.access.Predicate.Trait.INEXACT;
import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;
import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.call.Operator;
import io.ddbquery.hive.plain.query.QueryBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The input of a lookup that is joined back. It has one row for each key, with the widest bounds,
 * so that no item comes twice. Under a limit, each distinct bound needs a row of its own.
 */
public final class KeyQuery {
  /** The lookup, whose values are constants and this query's columns. */
  public final Access<SqlValue> access;

  /** The predicate whose values each column holds. The long lists of constants come last. */
  private final List<Predicate<SqlValue>> columns = new ArrayList<>();

  /** The values that come from subqueries, each of which is a column too. */
  private final List<SqlValue> scalars = new ArrayList<>();

  private final String rows;
  private final boolean widensBounds;

  /** The per-row predicates that the planner has pushed read {@code rows}, which follows FROM. */
  KeyQuery(AccessPlanner planner, Access<SqlValue> planned, String rows) {
    this.rows = rows;
    widensBounds = planned.limit == ReadRequest.NO_LIMIT;
    ReadRequest<SqlValue> request = planned.request;
    List<Predicate<SqlValue>> predicates = new ArrayList<>(request.predicates);
    boolean dropped =
        predicates.removeIf(
            one -> (one.is(PER_ROW) || Predicates.isScalar(one)) && !planned.pushed.contains(one));
    predicates.replaceAll(
        one -> one.is(PER_ROW) ? addColumn(one) : Predicates.isScalar(one) ? addScalar(one) : one);
    Supplier<Access<SqlValue>> plan =
        () -> {
          ReadRequest<SqlValue> again =
              new ReadRequest<>(
                      request.columns, predicates, request.complete && !dropped, request.limit)
                  .orderedBy(request.order)
                  .per(request.groups);
          return planner.plan(request.ties ? again.withTies() : again);
        };
    Access<SqlValue> next = plan.get();
    for (; next.kind == Access.Kind.LOOKUP_EACH; next = plan.get()) {
      predicates.set(predicates.indexOf(next.list()), addColumn(next.list()));
    }
    access = next;
  }

  private Predicate<SqlValue> addColumn(Predicate<SqlValue> predicate) {
    SqlValue column = new SqlValue("k" + columns.size());
    columns.add(predicate);
    boolean isBound = predicate.operator.isBound();
    return new Predicate<>(
        predicate.column,
        isBound ? predicate.operator : Operator.EQ,
        Collections.singletonList(column),
        (isBound && widensBounds) || predicate.is(INEXACT)
            ? EnumSet.of(PER_ROW, INEXACT)
            : EnumSet.of(PER_ROW));
  }

  private Predicate<SqlValue> addScalar(Predicate<SqlValue> predicate) {
    SqlValue column = new SqlValue("s" + scalars.size());
    scalars.add(predicate.values.get(0));
    return predicate.withValues(Collections.singletonList(column));
  }

  /** The subqueries that it computes, as the statement itself does too. */
  List<QueryBlock> subqueries() {
    return Lists.map(scalars, value -> requireNonNull(value.scalar).subquery);
  }

  /** Whether two of its rows can find the same item. */
  public boolean repeatsItems() {
    return !widensBounds && columns.stream().anyMatch(column -> column.operator.isBound());
  }

  /** The call's FROM clause. Constants need no input, and take the FROM clause of one row. */
  public String fromClause(Supplier<String> fromOneRow) {
    List<String> parts = new ArrayList<>();
    if (!columns.isEmpty()) {
      parts.add("(" + distinctKeys(fromOneRow) + ") ddb_groups");
    }
    for (int i = 0; i < scalars.size(); i++) {
      SqlValue value = scalars.get(i);
      parts.add(
          String.format(
              "(SELECT %s AS s%s FROM %s) ddb_s%2$s",
              value.sql, i, requireNonNull(value.scalar).rows()));
    }
    // Hive 3.1 gives up CBO for a table function that stands right over GROUP BY, and drops a
    // select between them that adds nothing.
    return parts.isEmpty()
        ? fromOneRow.get()
        : " FROM (SELECT *, 1 AS spacer FROM " + String.join(" CROSS JOIN ", parts) + ") ddb_keys";
  }

  /** Whether the call's input is just {@link #distinctKeys}. */
  public boolean hasOnlyKeys() {
    return scalars.isEmpty() && !columns.isEmpty();
  }

  public List<String> columnNames() {
    return IntStream.range(0, columns.size()).mapToObj(i -> "k" + i).collect(Collectors.toList());
  }

  public String distinctKeys(Supplier<String> fromOneRow) {
    StringJoiner select = new StringJoiner(", ");
    StringJoiner groups = new StringJoiner(", ", " GROUP BY ", "").setEmptyValue("");
    for (int i = 0; i < columns.size(); i++) {
      Operator operator = columns.get(i).operator;
      String name = "k" + i;
      if (operator.isBound() && widensBounds) {
        select.add((Predicates.isLowerBound(operator) ? "min(" : "max(") + name + ") AS " + name);
      } else {
        select.add(name);
        groups.add(name);
      }
    }
    return "SELECT " + select + " FROM (" + allValues(fromOneRow) + ") ddb_rows" + groups;
  }

  private String allValues(Supplier<String> fromOneRow) {
    List<Predicate<SqlValue>> perRow = Predicates.perRow(columns);
    String query =
        perRow.isEmpty() ? "SELECT " + explode(0) + " AS k0" + fromOneRow.get() : valuesOf(perRow);
    for (int i = Math.max(1, perRow.size()); i < columns.size(); i++) {
      query =
          String.format(
              "SELECT * FROM (%s) ddb_rows LATERAL VIEW %s ddb_list AS k%s", query, explode(i), i);
    }
    return query;
  }

  private String explode(int column) {
    return columns.get(column).values.stream()
        .map(value -> value.sql)
        .collect(Collectors.joining(", ", "explode(array(", "))"));
  }

  /** At most one predicate has several values, and the union has a branch for each of them. */
  private String valuesOf(List<Predicate<SqlValue>> perRow) {
    int branches = perRow.stream().mapToInt(one -> one.values.size()).max().orElse(1);
    StringJoiner union = new StringJoiner(" UNION ALL ");
    for (int branch = 0; branch < branches; branch++) {
      StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + rows);
      for (int i = 0; i < perRow.size(); i++) {
        List<SqlValue> values = perRow.get(i).values;
        select.add(values.get(values.size() > 1 ? branch : 0).sql + " AS k" + i);
      }
      union.add(select.toString());
    }
    return union.toString();
  }
}

package io.ddbquery.core.plain;

import static io.ddbquery.core.schema.Cursor.backticked;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.SortOrder;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.Statement;
import io.ddbquery.core.schema.Cursor;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The call that carries out an {@link Access}. Spark plans it as it is, and Hive gets its text.
 * There every name is quoted and every value is a ? mark, so nothing from a query is read as
 * syntax.
 *
 * @param <V> the engine's own expression
 */
public final class SourceCall<V> {
  /**
   * The values of a lookup, in order. A scan takes two: a segment's number, and how many there are.
   */
  public final List<V> values;

  final Statement statement;

  SourceCall(Access<V> access, @Nullable String index, List<String> columns) {
    values =
        Collections.unmodifiableList(Lists.flatMap(access.pushed, predicate -> predicate.values));
    boolean isPreview = access.kind == Access.Kind.PREVIEW || access.kind == Access.Kind.EMPTY;
    SortOrder order = access.order();
    statement =
        new Statement(
            false,
            columns,
            Collections.emptyList(),
            index,
            access.isLookup() ? null : new Statement.Scan(marks(isPreview ? 0 : 2), isPreview),
            comparisons(access.pushed),
            order == null ? null : order.column.name,
            order != null && order.descending,
            access.limitClause(),
            Collections.emptyMap());
  }

  static List<Statement.Comparison> comparisons(List<? extends Predicate<?>> predicates) {
    return Lists.map(predicates, SourceCall::comparison);
  }

  private static Statement.Comparison comparison(Predicate<?> predicate) {
    if (predicate.operator == Operator.OR) {
      return new Statement.Comparison(Lists.map(predicate.alternatives, SourceCall::comparisons));
    }
    int count = predicate.values.size();
    Operator operator =
        predicate.operator.isExact()
            ? (count == 1 ? Operator.EQ : Operator.IN)
            : predicate.operator;
    return new Statement.Comparison(predicate.column.name, operator, marks(count));
  }

  private static List<@Nullable Object> marks(int count) {
    return Collections.nCopies(count, null);
  }

  /** The short form's text for a source of this name, not yet escaped as a SQL literal. */
  public String text(String database, String source) {
    StringBuilder text =
        new StringBuilder("SELECT ")
            .append(Lists.join(statement.columns, Cursor::backticked, ", "))
            .append(" FROM ")
            .append(backticked(database))
            .append('.')
            .append(backticked(source));
    if (statement.index != null) {
      text.append(" USE INDEX ").append(backticked(statement.index));
    }
    Statement.Scan scan = statement.scan;
    if (scan != null) {
      text.append(" USE SCAN")
          .append(scan.preview ? " PREVIEW" : scan.segment.isEmpty() ? "" : " SEGMENT ? OF ?");
    }
    if (!statement.conditions.isEmpty()) {
      text.append(" WHERE ").append(textOf(statement.conditions, Cursor::backticked));
    }
    if (statement.orderBy != null) {
      text.append(" ORDER BY ")
          .append(backticked(statement.orderBy))
          .append(statement.descending ? " DESC" : "");
    }
    return text.append(statement.limit == null ? "" : " " + statement.limit).toString();
  }

  static String textOf(List<Statement.Comparison> conditions, UnaryOperator<String> quote) {
    return Lists.join(conditions, condition -> textOf(condition, quote), " AND ");
  }

  private static String textOf(Statement.Comparison condition, UnaryOperator<String> quote) {
    String name = quote.apply(condition.column);
    switch (condition.operator) {
      case OR:
        return condition.alternatives.stream()
            .map(terms -> textOf(terms, quote))
            .collect(Collectors.joining(" OR ", "(", ")"));
      case IN:
        return name
            + " IN ("
            + String.join(", ", Collections.nCopies(condition.values.size(), "?"))
            + ")";
      case BEGINS_WITH:
      case CONTAINS:
        return condition.operator + "(" + name + ", ?)";
      default:
        return name + " " + condition.operator + (condition.values.isEmpty() ? "" : " ?");
    }
  }
}

package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.DenseRank;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.PythonFuncExpression;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.jspecify.annotations.Nullable;

/** Recognises the windows and aggregates that need only the first rows of each group. */
final class Ranks {
  private Ranks() {}

  /** The rows of the window's input that can pass these conditions on its output. */
  static Enough keptBy(List<Expression> conditions, Window window) {
    Enough kept = Enough.ALL;
    for (Expression column : Reflection.list(window, "windowExpressions", Expression.class)) {
      Expression value = column instanceof Alias ? ((Alias) column).child() : column;
      Expression function =
          value instanceof WindowExpression ? ((WindowExpression) value).windowFunction() : value;
      if (!(function instanceof RowNumber
          || function instanceof Rank
          || function instanceof DenseRank)) {
        // Any other function may look at later rows.
        return Enough.ALL;
      }
      long most = most(((Alias) column).toAttribute(), conditions);
      if (most != ReadRequest.NO_LIMIT && (most == 1 || !(function instanceof DenseRank))) {
        Enough first =
            Enough.rows(most)
                .inOrder(Reflection.list(window, "orderSpec", SortOrder.class))
                .per(Reflection.list(window, "partitionSpec", Expression.class));
        kept = function instanceof RowNumber ? first : first.withTies();
      }
    }
    return kept;
  }

  /** The greatest value that the conditions allow the rank, but at least 1. */
  private static long most(Attribute rank, List<Expression> conditions) {
    long most = ReadRequest.NO_LIMIT;
    for (Expression condition : conditions) {
      List<Expression> operands = PlanNodes.children(condition);
      if (condition instanceof GreaterThan
          || condition instanceof GreaterThanOrEqual
          || (condition instanceof EqualTo && operands.get(0) instanceof Literal)) {
        Collections.reverse(operands);
      }
      if ((condition instanceof BinaryComparison || condition instanceof In)
          && operands.get(0).semanticEquals(rank)) {
        long bound = operands.stream().skip(1).mapToLong(Ranks::number).max().orElse(0);
        boolean strict = condition instanceof LessThan || condition instanceof GreaterThan;
        most = Math.min(most, strict && bound != ReadRequest.NO_LIMIT ? bound - 1 : bound);
      }
    }
    return Math.max(1, most);
  }

  private static long number(Expression bound) {
    Object value = bound instanceof Literal ? ((Literal) bound).value() : null;
    return value instanceof Integer ? (Integer) value : ReadRequest.NO_LIMIT;
  }

  /** The rows that an aggregate needs, once for each end of a column that it asks for. */
  static List<Enough> readBy(Aggregate aggregate) {
    List<Expression> functions = new ArrayList<>();
    PlanNodes.expressions(aggregate).forEach(column -> addFunctions(column, functions));
    Set<SortOrder> ends = new LinkedHashSet<>();
    for (Expression function : functions) {
      SortOrder end = endOf(function);
      if (end == null) {
        return Collections.emptyList();
      }
      ends.add(end);
    }
    Enough one =
        Enough.rows(1).per(Reflection.list(aggregate, "groupingExpressions", Expression.class));
    return ends.isEmpty()
        ? Collections.singletonList(one)
        : Lists.map(ends, end -> one.inOrder(Collections.singletonList(end)));
  }

  private static void addFunctions(Expression part, List<Expression> functions) {
    if (part instanceof AggregateExpression || part instanceof PythonFuncExpression) {
      functions.add(part);
    } else {
      PlanNodes.children(part).forEach(child -> addFunctions(child, functions));
    }
  }

  /** The order whose first row decides the function's result. Null if there is none. */
  static @Nullable SortOrder endOf(Expression call) {
    if (!(call instanceof AggregateExpression)
        || ((AggregateExpression) call).filter().isDefined()
        || !call.deterministic()) {
      return null;
    }
    Expression function = ((AggregateExpression) call).aggregateFunction();
    boolean greatest = function instanceof Max || function instanceof MaxBy;
    if (!(greatest || function instanceof Min || function instanceof MinBy)) {
      return null;
    }
    List<Expression> arguments = PlanNodes.children(function);
    return Scala.create(
        SortOrder.class,
        arguments.get(arguments.size() - 1),
        greatest ? Descending$.MODULE$ : Ascending$.MODULE$,
        NullsLast$.MODULE$,
        Scala.none());
  }
}

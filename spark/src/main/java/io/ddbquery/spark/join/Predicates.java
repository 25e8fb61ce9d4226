package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.plain.KeyFit;
import io.ddbquery.core.schema.Column;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.jspecify.annotations.Nullable;

/** Translates Spark's conditions on a source into the planner's predicates, on every column. */
final class Predicates {
  private final SourceBranch branch;

  /** The input row's columns. */
  private final AttributeSet input;

  Predicates(SourceBranch branch, AttributeSet input) {
    this.branch = branch;
    this.input = input;
  }

  /** Whether our operator can evaluate it. Spark runs Python only on the rows of a child. */
  static boolean canEvaluate(Expression expression, AttributeSet input) {
    return expression.deterministic()
        && !expression.exists(
            part ->
                part instanceof OuterReference
                    || (part instanceof PythonUDF && !part.references().subsetOf(input))
                    || (part instanceof SubqueryExpression
                        && !(part instanceof ScalarSubquery && part.references().isEmpty())));
  }

  private boolean isValue(Expression expression) {
    return expression.references().subsetOf(input) && canEvaluate(expression, input);
  }

  /** The request for these columns of the items that meet the conditions, which hold no AND. */
  ReadRequest<Expression> request(List<Attribute> columns, List<Expression> conditions) {
    List<Predicate<Expression>> predicates = new ArrayList<>();
    boolean complete = true;
    for (Expression condition : conditions) {
      List<Predicate<Expression>> implied = impliedBy(condition);
      implied.forEach(predicate -> predicates.add(withTraitsOfValues(predicate)));
      // A condition on the input row alone keeps all of its items or none.
      complete &= !implied.isEmpty() || isValue(condition);
    }
    return new ReadRequest<>(branch.columnsOf(columns), predicates, complete, ReadRequest.NO_LIMIT);
  }

  private static boolean isComputed(Predicate<Expression> predicate) {
    return predicate.values.stream()
        .anyMatch(
            value ->
                !(value instanceof Attribute
                    || value instanceof Literal
                    || value instanceof ScalarSubquery));
  }

  private static Predicate<Expression> withTraitsOfValues(Predicate<Expression> predicate) {
    Predicate<Expression> marked =
        isComputed(predicate) ? predicate.with(Predicate.Trait.FALLIBLE) : predicate;
    return PlanNodes.setOf(predicate.values).isEmpty()
        ? marked
        : marked.with(Predicate.Trait.PER_ROW);
  }

  private List<Predicate<Expression>> impliedBy(Expression condition) {
    Predicate<Expression> single = single(condition);
    if (single != null) {
      return Collections.singletonList(single);
    }
    Expression plain = Equivalents.of(condition);
    if (plain == null) {
      return condition instanceof Or ? impliedByEach(condition) : Collections.emptyList();
    }
    List<Predicate<Expression>> all = new ArrayList<>();
    boolean exact = true;
    for (Expression part : Conjuncts.of(plain)) {
      List<Predicate<Expression>> implied = impliedBy(part);
      exact &= !implied.isEmpty();
      all.addAll(implied);
    }
    return exact ? all : inexact(all);
  }

  private static List<Predicate<Expression>> inexact(List<Predicate<Expression>> predicates) {
    return Lists.map(predicates, predicate -> predicate.with(Predicate.Trait.INEXACT));
  }

  /** For an OR: one predicate for each column that all of its alternatives restrict. */
  private List<Predicate<Expression>> impliedByEach(Expression condition) {
    List<List<Predicate<Expression>>> alternatives = new ArrayList<>();
    boolean exact = true;
    for (Expression alternative : Conjuncts.alternativesOf(condition)) {
      List<Predicate<Expression>> all = new ArrayList<>();
      for (Expression part : Conjuncts.of(alternative)) {
        List<Predicate<Expression>> implied = impliedBy(part);
        exact &= !implied.isEmpty();
        all.addAll(implied);
      }
      alternatives.add(all);
    }
    List<Predicate<Expression>> predicates = new ArrayList<>();
    for (Column column : branch.columnsOf(branch.columnsIn(Collections.singletonList(condition)))) {
      List<List<Predicate<Expression>>> ranges =
          Lists.map(alternatives, all -> rangeOf(column, all));
      exact &= ranges.equals(alternatives);
      Predicate.anyOf(ranges).map(Predicates::withoutRepeats).ifPresent(predicates::add);
    }
    // A row on which a value fails has no wider read to fall back on.
    predicates.removeIf(predicate -> predicate.operator == Operator.OR && isComputed(predicate));
    return exact ? predicates : inexact(predicates);
  }

  /** The predicates that name the column's values, or else those that bound them. */
  private static List<Predicate<Expression>> rangeOf(
      Column column, List<Predicate<Expression>> predicates) {
    List<Predicate<Expression>> range = new ArrayList<>(predicates);
    range.removeIf(one -> !one.column.name.equals(column.name) || !one.operator.isRange());
    return Lists.find(range, one -> one.operator.isExact())
        .map(Collections::singletonList)
        .orElse(range);
  }

  private static Predicate<Expression> withoutRepeats(Predicate<Expression> predicate) {
    return predicate.operator == Operator.IN
        ? predicate.withValues(new ArrayList<>(new LinkedHashSet<>(predicate.values)))
        : predicate;
  }

  /** For a condition that is about one column. */
  private @Nullable Predicate<Expression> single(Expression condition) {
    List<Expression> operands = PlanNodes.children(condition);
    if (condition instanceof BinaryComparison) {
      Predicate<Expression> written =
          comparison(condition, operands.get(0), operands.get(1), false);
      return written != null
          ? written
          : comparison(condition, operands.get(1), operands.get(0), true);
    }
    if (condition instanceof Not && operands.get(0) instanceof EqualTo) {
      Predicate<Expression> equal = single(operands.get(0));
      return equal == null || equal.is(Predicate.Trait.INEXACT)
          ? null
          : Predicate.of(equal.column, Operator.NE, equal.values);
    }
    ComparedColumn side = operands.isEmpty() ? null : ComparedColumn.of(operands.get(0), branch);
    if (side == null) {
      return null;
    }
    if (condition instanceof IsNotNull && operands.get(0) instanceof Attribute) {
      return Predicate.of(side.column, Operator.IS_NOT_NULL, Collections.emptyList());
    }
    if (condition instanceof StartsWith && side.fit == KeyFit.EXACT && isValue(operands.get(1))) {
      return side.predicate(Operator.BEGINS_WITH, operands.get(1));
    }
    List<Expression> list = Equivalents.listOf(condition);
    return list.isEmpty() || !list.stream().allMatch(this::isValue)
        ? null
        : side.predicate(Operator.IN, Lists.map(list, side::wanted));
  }

  private @Nullable Predicate<Expression> comparison(
      Expression condition, Expression ours, Expression value, boolean flipped) {
    ComparedColumn side = isValue(value) ? ComparedColumn.of(ours, branch) : null;
    if (side == null) {
      return null;
    }
    if (condition instanceof EqualTo
        || (condition instanceof EqualNullSafe
            && (!value.nullable() || branch.planner().isNeverNull(side.column)))) {
      return side.predicate(Operator.EQ, side.wanted(value));
    }
    if (condition instanceof LessThan || condition instanceof GreaterThan) {
      return side.bound(
          condition instanceof LessThan != flipped ? Operator.LT : Operator.GT, value);
    }
    if (condition instanceof LessThanOrEqual || condition instanceof GreaterThanOrEqual) {
      return side.bound(
          condition instanceof LessThanOrEqual != flipped ? Operator.LE : Operator.GE, value);
    }
    return null;
  }
}

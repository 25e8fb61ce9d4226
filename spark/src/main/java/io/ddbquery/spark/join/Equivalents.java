package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Writes conditions in plainer forms that keep the same rows. */
final class Equivalents {
  private Equivalents() {}

  /** The condition as comparisons, with AND and OR between them. Null if it has no such form. */
  static @Nullable Expression of(Expression condition) {
    List<Expression> operands = PlanNodes.children(condition);
    if (operands.isEmpty()) {
      return null;
    }
    Expression first = operands.get(0);
    if (condition instanceof ArrayContains) {
      List<Expression> elements = elementsOf(first);
      return elements.isEmpty()
          ? null
          : Scala.create(In.class, operands.get(1), Scala.seq(elements));
    }
    List<Expression> values =
        condition instanceof EqualTo ? operands.subList(1, 2) : listOf(condition);
    if (!values.isEmpty() && first instanceof CreateNamedStruct) {
      return anyOf(values, tuple -> fieldByField(first, tuple));
    }
    if (!values.isEmpty() && isFilledWithNoneOf(first, values)) {
      return anyOf(values, value -> new EqualTo(PlanNodes.children(first).get(0), value));
    }
    if (!values.isEmpty() && isDay(first) && !(condition instanceof EqualTo)) {
      return anyOf(values, day -> within((Cast) first, day));
    }
    if (condition instanceof BinaryComparison && !(condition instanceof EqualNullSafe)) {
      return dayCompared(condition, first, operands.get(1));
    }
    Expression nullSafe = nullSafe(condition);
    return nullSafe instanceof EqualNullSafe && condition instanceof Or ? nullSafe : null;
  }

  /** Tableau writes {@code a <=> b} as {@code a = b OR (a IS NULL AND b IS NULL)}. */
  static Expression nullSafe(Expression condition) {
    if (condition instanceof Or) {
      for (Expression either : PlanNodes.children(condition)) {
        if (either instanceof EqualTo) {
          Expression a = ((EqualTo) either).left();
          Expression b = ((EqualTo) either).right();
          if (condition.semanticEquals(new Or(either, new And(new IsNull(a), new IsNull(b))))) {
            return new EqualNullSafe(a, b);
          }
        }
      }
    }
    return condition;
  }

  /** {@code x IN (a, b)} or {@code x = a OR x = b} as {@code array_contains}. Else null. */
  static @Nullable Expression asArray(Expression condition) {
    if (condition instanceof In) {
      return contains(listOf(condition), ((In) condition).value());
    }
    List<Expression> alternatives = Conjuncts.alternativesOf(condition);
    if (alternatives.size() < 2 || !alternatives.stream().allMatch(EqualTo.class::isInstance)) {
      return null;
    }
    for (Expression common : PlanNodes.children(alternatives.get(0))) {
      List<Expression> others = new ArrayList<>();
      for (Expression alternative : alternatives) {
        EqualTo equal = (EqualTo) alternative;
        if (equal.left().semanticEquals(common) || equal.right().semanticEquals(common)) {
          others.add(equal.left().semanticEquals(common) ? equal.right() : equal.left());
        }
      }
      if (others.size() == alternatives.size()) {
        return contains(others, common);
      }
    }
    return null;
  }

  private static Expression contains(List<Expression> elements, Expression value) {
    return new ArrayContains(Reflection.create(CreateArray.class, Scala.seq(elements)), value);
  }

  /** The right side of IN; empty for any other condition. */
  static List<Expression> listOf(Expression condition) {
    if (condition instanceof InSet) {
      DataType type = ((InSet) condition).child().dataType();
      return Lists.map(
          Reflection.list(condition, "hset", Object.class), value -> new Literal(value, type));
    }
    return condition instanceof In
        ? Reflection.list(condition, "list", Expression.class)
        : Collections.emptyList();
  }

  private static List<Expression> elementsOf(Expression array) {
    Object data = array instanceof Literal ? ((Literal) array).value() : null;
    if (data == null) {
      return array instanceof CreateArray ? PlanNodes.children(array) : Collections.emptyList();
    }
    DataType type = ((ArrayType) array.dataType()).elementType();
    return Arrays.stream(((ArrayData) data).toObjectArray(type))
        .map(value -> new Literal(value, type))
        .collect(Collectors.toList());
  }

  private static Expression anyOf(List<Expression> values, UnaryOperator<Expression> condition) {
    return Conjuncts.any(Lists.map(values, condition));
  }

  /** Tuples take NULL to equal NULL. */
  private static Expression fieldByField(Expression struct, Expression tuple) {
    List<Expression> fields = Reflection.list(struct, "valExprs", Expression.class);
    List<Expression> equalities = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      equalities.add(
          new EqualNullSafe(fields.get(i), folded(new GetStructField(tuple, i, Option.empty()))));
    }
    // A tuple that is itself NULL equals none, though its fields would read as NULL.
    if (tuple.nullable()) {
      equalities.add(new IsNotNull(tuple));
    }
    return Conjuncts.join(equalities);
  }

  /** Whether it is {@code coalesce(x, constant)}, and no value can equal that constant. */
  private static boolean isFilledWithNoneOf(Expression filled, List<Expression> values) {
    List<Expression> parts = PlanNodes.children(filled);
    return filled instanceof Coalesce
        && parts.size() == 2
        && values.stream()
            .map(value -> folded(new EqualTo(parts.get(1), value)))
            .allMatch(Literal.FalseLiteral()::equals);
  }

  /** Whether it is {@code to_date} of a timestamp. */
  private static boolean isDay(Expression value) {
    return value instanceof Cast
        && value.dataType() instanceof DateType
        && ((Cast) value).child().dataType() instanceof TimestampType;
  }

  private static @Nullable Expression dayCompared(
      Expression comparison, Expression left, Expression right) {
    if (!isDay(left) && !isDay(right)) {
      return null;
    }
    // Where both sides are days, either may be the source's.
    List<Expression> bounds = new ArrayList<>();
    boolean less = comparison instanceof LessThan || comparison instanceof LessThanOrEqual;
    if (isDay(left)) {
      bounds.add(bound(comparison, (Cast) left, less, right));
    }
    if (isDay(right)) {
      bounds.add(bound(comparison, (Cast) right, !less, left));
    }
    return Conjuncts.join(bounds);
  }

  private static Expression bound(Expression comparison, Cast day, boolean upper, Expression date) {
    if (comparison instanceof EqualTo) {
      return within(day, date);
    }
    boolean strict = comparison instanceof LessThan || comparison instanceof GreaterThan;
    return upper
        ? new LessThan(day.child(), start(day, date, strict ? 0 : 1))
        : new GreaterThanOrEqual(day.child(), start(day, date, strict ? 1 : 0));
  }

  private static Expression within(Cast day, Expression date) {
    return new And(
        new GreaterThanOrEqual(day.child(), start(day, date, 0)),
        new LessThan(day.child(), start(day, date, 1)));
  }

  /** The first moment of a day that is some days after the date, in the time zone of the cast. */
  private static Expression start(Cast day, Expression date, int daysLater) {
    Expression later = new DateAdd(date, new Literal(daysLater, DataTypes.IntegerType));
    return folded(new Cast(later, DataTypes.TimestampType, day.timeZoneId()));
  }

  private static Expression folded(Expression value) {
    return value.foldable() ? new Literal(value.eval(null), value.dataType()) : value;
  }
}

package io.ddbquery.core.compare;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.EngineValues;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.StoredFormat;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Numbers;
import io.ddbquery.core.value.Order;
import io.ddbquery.core.value.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compares a column's converted value. Both sides are put back into DynamoDB values, times as epoch
 * seconds, so that one {@link Condition} serves columns and attributes alike.
 */
public final class ColumnComparison {
  private ColumnComparison() {}

  /**
   * Gives every scalar as the {@link Value} that it is compared as, on an engine of this precision.
   */
  public static EngineValues asValues(ChronoUnit timePrecision) {
    return type -> {
      if (type.isTime()) {
        return time ->
            TimeComparison.seconds(
                time instanceof Instant ? ((Instant) time).truncatedTo(timePrecision) : time);
      }
      return value -> requireNonNull(toValue(value, type));
    };
  }

  /** The column's type, or that of its elements when an array is searched. */
  static DataType comparedType(Column column, Operator operator) {
    boolean search = column.type.kind == DataType.Kind.ARRAY && operator == Operator.CONTAINS;
    DataType type = search ? column.type.element() : column.type;
    if (!type.children.isEmpty()) {
      throw new DdbQueryException(
          operator
              + " does not apply to "
              + subject(column)
              + ". Filter on it in the outer query.");
    }
    return type;
  }

  /** Refuses what is wrong whether or not the column turns out to be a number key. */
  static void checkPossible(Column column, Operator operator, ValueKind kind) {
    if (!column.type.isText() || kind == ValueKind.BINARY || kind == ValueKind.BOOLEAN) {
      check(column, operator, kind);
    }
  }

  /** Whether a column of this scalar type can be compared with a value of this kind. */
  public static boolean accepts(DataType type, ValueKind kind) {
    return AttributeComparison.accepts(comparedAs(type), kind)
        || (type.isTime() && kind == ValueKind.DATE);
  }

  private static void check(Column column, Operator operator, ValueKind kind) {
    DataType type = comparedType(column, operator);
    boolean searchesText = searchesText(column, operator);
    Value.Type compared = searchesText && column.type.isTime() ? Value.Type.S : comparedAs(type);
    if (searchesText ? !AttributeComparison.accepts(compared, kind) : !accepts(type, kind)) {
      throw new DdbQueryException(
          String.format(
              "cannot compare %s with %s%s",
              subject(column), kind.noun(), AttributeComparison.advice(compared, kind)));
    }
    boolean textual = compared == Value.Type.S || compared == Value.Type.B;
    if ((searchesText && !textual) || (operator.isBound() && !Order.isOrdered(compared))) {
      throw new DdbQueryException(
          operator + " does not apply to " + subject(column) + ". Use another operator.");
    }
  }

  private static boolean searchesText(Column column, Operator operator) {
    return operator == Operator.BEGINS_WITH
        || (operator == Operator.CONTAINS && column.type.children.isEmpty());
  }

  /** Whether SQL compares this text column as a number, because the values are integers. */
  public static boolean isNumericOnText(Column column, Operator operator, List<Operand> operands) {
    return column.type.isText()
        && !searchesText(column, operator)
        && !operands.isEmpty()
        && operands.stream().allMatch(operand -> operand.kind == ValueKind.INTEGER);
  }

  /**
   * The converter reads the column from a whole item, and must be built on {@link #asValues}.
   *
   * @param key the type of the key that this condition is to narrow, if it is to narrow one
   */
  public static OpenCondition open(
      Column column,
      Operator operator,
      List<Operand> operands,
      Converter converter,
      Value.@Nullable Type key) {
    operands.forEach(operand -> check(column, operator, operand.kind));
    Function<Item, Value> converted = item -> asValue(converter.convert(Value.map(item)));
    boolean likeKey = key == comparedAs(column.type) && !column.type.isTime();
    Function<Item, Value> value = likeKey ? orStored(column, converted) : converted;
    if (operands.isEmpty()) {
      return new OpenCondition(operator, operands, value, given -> null, null);
    }
    if (column.type.isTime()) {
      return TimeComparison.open(column, operator, operands, value, key == Value.Type.S);
    }
    if (key == null && isNumericOnText(column, operator, operands)) {
      Function<Item, Value> number =
          value.andThen(text -> Optional.ofNullable(text.asNumber()).orElse(Value.NULL));
      return new OpenCondition(operator, operands, number, AttributeComparison::number, null);
    }
    DataType type = comparedType(column, operator);
    Function<Item, Value> subject =
        type.isNumber() ? TimeComparison.guarded(column.name, operands, value) : value;
    return new OpenCondition(operator, operands, subject, given -> toValue(given, type), null);
  }

  /** A key that is too long or too large for its column fails only the calls that select it. */
  private static Function<Item, Value> orStored(Column column, Function<Item, Value> converted) {
    return item -> {
      try {
        return converted.apply(item);
      } catch (Mismatch mismatch) {
        return column.storedIn(item);
      }
    };
  }

  /** Null if the value can match nothing. It must be of a kind that {@link #check} let through. */
  private static @Nullable Value toValue(Object value, DataType type) {
    if (type.isTime()) {
      return TimeComparison.toValue(value, StoredFormat.EPOCH_SECONDS);
    }
    if (type.kind == DataType.Kind.CHAR) {
      return Value.string(Texts.withoutPadding(value.toString()));
    }
    boolean floating = type.kind == DataType.Kind.FLOAT || type.kind == DataType.Kind.DOUBLE;
    if (floating && (value instanceof Float || value instanceof Double)) {
      // As in SQL, a float is widened, so the float 0.1 is above the double 0.1.
      return Numbers.valueOf(((Number) value).doubleValue());
    }
    Value converted = AttributeComparison.toValue(value, comparedAs(type));
    if (converted == null || !floating) {
      return converted;
    }
    String digits = converted.text();
    return Numbers.valueOf(
        type.kind == DataType.Kind.FLOAT
            ? (double) Float.parseFloat(digits)
            : Double.parseDouble(digits));
  }

  private static Value asValue(@Nullable Object converted) {
    if (converted instanceof List) {
      List<Value> elements = Lists.map((List<?>) converted, element -> asValue(element));
      return Value.collection(Value.Type.L, elements);
    }
    // Of a map, a condition can ask only whether it is NULL.
    return converted == null
        ? Value.NULL
        : converted instanceof Value ? (Value) converted : Value.bool(true);
  }

  private static Value.Type comparedAs(DataType type) {
    if (type.kind == DataType.Kind.BINARY || type.kind == DataType.Kind.BOOLEAN) {
      return type.kind == DataType.Kind.BINARY ? Value.Type.B : Value.Type.BOOL;
    }
    return type.isText() ? Value.Type.S : Value.Type.N;
  }

  private static String subject(Column column) {
    return "column " + column.name + " (" + Texts.shorten(column.type.toString()) + ")";
  }
}

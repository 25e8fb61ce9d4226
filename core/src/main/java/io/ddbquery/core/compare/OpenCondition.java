package io.ddbquery.core.compare;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A condition whose subject and operator are known, waiting for the values of a row. */
public final class OpenCondition {
  public final Operator operator;

  private final List<Operand> operands;
  private final Function<Item, Value> subject;
  private final Function<Object, @Nullable Value> toValue;

  /** What a time column stores, for the values that are no time. */
  private final @Nullable Function<Item, Value> stored;

  /** For {@link Operator#OR}: an item meets all of one of these lists. Otherwise it is empty. */
  public final List<List<OpenCondition>> alternatives;

  public static OpenCondition anyOf(List<List<OpenCondition>> alternatives) {
    return new OpenCondition(
        Operator.OR,
        Collections.emptyList(),
        item -> Value.NULL,
        given -> null,
        null,
        alternatives);
  }

  OpenCondition(
      Operator operator,
      List<Operand> operands,
      Function<Item, Value> subject,
      Function<Object, @Nullable Value> toValue,
      @Nullable Function<Item, Value> stored) {
    this(operator, operands, subject, toValue, stored, Collections.emptyList());
  }

  private OpenCondition(
      Operator operator,
      List<Operand> operands,
      Function<Item, Value> subject,
      Function<Object, @Nullable Value> toValue,
      @Nullable Function<Item, Value> stored,
      List<List<OpenCondition>> alternatives) {
    this.alternatives = alternatives;
    this.operator = operator;
    this.operands = operands;
    this.subject = subject;
    this.toValue = toValue;
    this.stored = stored;
  }

  public boolean hasOperand(ValueKind kind) {
    return operands.stream().anyMatch(operand -> operand.kind == kind)
        || alternatives.stream().flatMap(List::stream).anyMatch(term -> term.hasOperand(kind));
  }

  /** Of an equality: its value, as it is compared. Null if it needs {@link #bind}. */
  public @Nullable Value value(@Nullable Object[] row) {
    Object given = operands.get(0).in(row);
    return given == null ? null : valueOf(given);
  }

  /** Null if it is no value of the subject's type. */
  public @Nullable Value valueOf(Object given) {
    return toValue.apply(given);
  }

  /** The values of this row as they were given, without NULLs. */
  public List<Object> given(@Nullable Object[] row) {
    List<Object> given = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      Object value = operand.in(row);
      if (value != null && operand.array) {
        ((List<?>) value).stream().filter(Objects::nonNull).forEach(given::add);
      } else if (value != null) {
        given.add(value);
      }
    }
    if (given.size() > StatementParser.MAX_IN_VALUES) {
      throw new DdbQueryException(
          String.format(
              "IN takes at most %s values, and one row has %s. Explode the array, and look up each"
                  + " element.",
              StatementParser.MAX_IN_VALUES, given.size()));
    }
    return given;
  }

  /** Null if no item can match them all. */
  public static @Nullable List<Condition> bindAll(
      List<OpenCondition> conditions, @Nullable Object[] row) {
    List<Condition> bound = new ArrayList<>(conditions.size());
    for (OpenCondition open : conditions) {
      Condition condition = open.bind(row);
      if (condition == null) {
        return null;
      }
      bound.add(condition);
    }
    return bound;
  }

  /** Null if no item can match. */
  public @Nullable Condition bind(@Nullable Object[] row) {
    if (operator == Operator.OR) {
      List<List<Condition>> possible =
          alternatives.stream()
              .map(terms -> bindAll(terms, row))
              .filter(Objects::nonNull)
              .collect(Collectors.toList());
      return possible.isEmpty() ? null : Condition.anyOf(possible);
    }
    Value only = operator == Operator.IN || operands.isEmpty() ? null : value(row);
    if (only != null || operands.isEmpty()) {
      return new Condition(
          subject,
          operator,
          only == null ? Collections.emptySet() : Collections.singleton(only),
          false);
    }
    List<Object> given = given(row);
    Set<Value> values = new LinkedHashSet<>();
    given.stream().map(toValue).filter(Objects::nonNull).forEach(values::add);
    if (!values.isEmpty() || given.isEmpty() || stored == null) {
      return values.isEmpty() ? null : new Condition(subject, operator, values, false);
    }
    // The stored value may be text or a number, and is compared with its like.
    for (Object value : given) {
      Value text = Value.string(value.toString());
      Value number = text.asNumber();
      values.add(text);
      if (number != null) {
        values.add(number);
      }
    }
    return new Condition(stored, operator, values, true);
  }
}

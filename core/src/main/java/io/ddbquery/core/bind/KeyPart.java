package io.ddbquery.core.bind;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.compare.Condition;
import io.ddbquery.core.compare.OpenCondition;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.spell.Interval;
import io.ddbquery.core.spell.Spelling;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One column's place in a key, with the conditions on that column. */
final class KeyPart {
  /** What one row's conditions allow this part to be, as stored values. */
  static final class Allowed {
    /** Null unless they can be listed. */
    @Nullable List<Value> values;

    Interval range = Interval.ALL;
    @Nullable Value prefix;

    /** If values are not listed, the part also lies in one of these, which may overlap. */
    List<Allowed> ranges = Collections.singletonList(this);
  }

  /** Null for an attribute that is compared as it is stored. */
  final @Nullable Column column;

  final Spelling spelling;

  final KeyAttribute key;
  private final Spelling storedSpelling;
  private final Converter readBack;
  private final List<OpenCondition> conditions = new ArrayList<>();
  private @Nullable TimeKeyCheck check;

  /** The converter reads a stored value as conditions compare it, and must be strict. */
  KeyPart(
      KeyAttribute key,
      @Nullable Column column,
      Spelling spelling,
      Spelling storedSpelling,
      Converter readBack) {
    this.key = key;
    this.column = column;
    this.spelling = spelling;
    this.storedSpelling = storedSpelling;
    this.readBack = readBack;
  }

  boolean isOf(Column other) {
    return column != null && column.name.equals(other.name);
  }

  void add(OpenCondition condition) {
    conditions.add(condition);
    boolean guessesTime =
        (column != null && column.type.isTime())
            ? column.format == null
            : condition.hasOperand(ValueKind.TIMESTAMP);
    if (guessesTime && check == null && !key.partition) {
      check = column == null ? TimeKeyCheck.of(key) : TimeKeyCheck.of(column, key);
    }
  }

  boolean isOpen() {
    return conditions.isEmpty();
  }

  boolean has(Predicate<Operator> test) {
    return conditions.stream().anyMatch(condition -> test.test(condition.operator));
  }

  boolean isOneEquality() {
    return conditions.size() == 1 && conditions.get(0).operator == Operator.EQ;
  }

  /** For one equality: the stored value that satisfies it and alone does; else null. */
  @Nullable Value only(@Nullable Object[] row) {
    Value value = conditions.get(0).value(row);
    Value stored = value != null && isOnly(value) ? spelling.spell(value) : null;
    try {
      return stored != null && Objects.equals(value, readBack.convert(stored)) ? stored : null;
    } catch (Mismatch mismatch) {
      return null;
    }
  }

  private boolean isOnly(Value value) {
    return spelling.isOnly(value) && (check == null || check.isConfirmed());
  }

  /** Null if no item can match. Each condition is also left to be checked on the items. */
  @Nullable Allowed bind(@Nullable Object[] row, Narrowing narrowing) {
    List<Condition> bound = OpenCondition.bindAll(conditions, row);
    if (bound == null) {
      return null;
    }
    narrowing.filters.addAll(bound);
    Allowed allowed = allowedBy(conditions, bound, true, row, narrowing);
    OpenCondition or = null;
    for (OpenCondition open : conditions) {
      // Only the first OR narrows the read.
      narrowing.loose |= open.operator == Operator.OR ? or != null : !open.operator.isRange();
      or = or == null && open.operator == Operator.OR ? open : or;
    }
    if (allowed == null || or == null || allowed.values != null) {
      return allowed;
    }
    allowed.ranges = new ArrayList<>();
    for (List<OpenCondition> alternative : or.alternatives) {
      List<OpenCondition> terms = new ArrayList<>(conditions);
      terms.addAll(alternative);
      terms.removeIf(term -> term.operator == Operator.OR);
      List<Condition> boundTerms = OpenCondition.bindAll(terms, row);
      Allowed range =
          boundTerms == null ? null : allowedBy(terms, boundTerms, false, row, narrowing);
      if (range != null) {
        allowed.ranges.add(range);
      }
    }
    return allowed;
  }

  /** The lists hold the same conditions. Unless values may be listed, they give a range too. */
  private @Nullable Allowed allowedBy(
      List<OpenCondition> terms,
      List<Condition> bound,
      boolean lists,
      @Nullable Object[] row,
      Narrowing narrowing) {
    Allowed allowed = new Allowed();
    Interval values = Interval.ALL;
    for (int i = 0; i < terms.size(); i++) {
      OpenCondition open = terms.get(i);
      Condition condition = bound.get(i);
      if (condition.onStored) {
        allowStored(condition, allowed);
      } else if (key.partition) {
        allowed.values =
            allowed.values == null && open.operator.isExact()
                ? partitionKeys(open, row)
                : allowed.values;
      } else if (condition.operator == Operator.BEGINS_WITH) {
        allowed.prefix = key.type == Value.Type.S ? condition.value() : null;
        narrowing.loose |= allowed.prefix == null;
      } else if (lists
          && open.operator.isExact()
          && condition.values.stream().allMatch(this::isOnly)) {
        allowed.values =
            condition.values.stream()
                .map(spelling::spell)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
      } else {
        values = values.within(Interval.of(condition.operator, condition.values));
        narrowing.loose |= !spelling.isTight() || condition.values.size() > 1;
      }
    }
    if (!values.isAll()) {
      allowed.range = allowed.range.within(spelling.range(values));
      narrowing.check = narrowing.check == null ? check : narrowing.check;
    }
    return values.isEmpty() ? null : allowed;
  }

  private void allowStored(Condition condition, Allowed allowed) {
    List<Value> values = Lists.filter(condition.values, value -> value.type == key.type);
    if (condition.operator.isExact()) {
      allowed.values = values;
    } else if (condition.operator == Operator.BEGINS_WITH) {
      allowed.prefix = key.type == Value.Type.S ? values.get(0) : null;
    } else if (!values.isEmpty()) {
      allowed.range =
          allowed.range.within(storedSpelling.range(Interval.of(condition.operator, values)));
    }
  }

  private List<Value> partitionKeys(OpenCondition open, @Nullable Object[] row) {
    List<Value> keys = new ArrayList<>();
    for (Object given : open.given(row)) {
      Value value = open.valueOf(given);
      if (value != null) {
        keys.addAll(spelling.partitionKeys(given, value));
      }
    }
    return keys;
  }
}

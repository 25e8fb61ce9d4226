package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.compare.Condition;
import io.ddbquery.core.compare.OpenCondition;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.spell.Interval;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a call says of one key attribute: on it as it is stored, on its columns, by template.
 */
final class KeyBinding {
  /** One row's conditions on the stored key. */
  static final class Stored {
    /** The call's own. Whichever DynamoDB does not apply must be checked on the items. */
    final List<Condition> own = new ArrayList<>();

    /** Those, and the ones that follow from conditions on columns. */
    final List<Condition> all = new ArrayList<>();

    /** If there is not just one, a key must also satisfy one of these sets. */
    List<List<Condition>> alternatives = Collections.singletonList(Collections.emptyList());

    /** Of two lists of sets, the first narrows the read. Filters see to the second. */
    private void requireOneOf(List<List<Condition>> sets) {
      if (sets.size() == 1) {
        all.addAll(sets.get(0));
      } else if (alternatives.size() == 1) {
        alternatives = sets;
      }
    }
  }

  final KeyAttribute key;
  final List<OpenCondition> onAttribute = new ArrayList<>();

  /** The columns that read the whole attribute, and are not stored just as they are compared. */
  final List<KeyPart> columns = new ArrayList<>();

  final @Nullable TemplateKey template;

  KeyBinding(KeyAttribute key, @Nullable TemplateKey template) {
    this.key = key;
    this.template = template;
  }

  Stream<KeyPart> templateParts() {
    return template == null ? Stream.empty() : template.parts.stream();
  }

  boolean isOpen() {
    return onAttribute.isEmpty() && columns.isEmpty() && (template == null || template.isOpen());
  }

  /** Whether conditions with such operators cover the whole key. */
  boolean isTiedBy(Predicate<Operator> operators) {
    return onAttribute.stream().anyMatch(condition -> operators.test(condition.operator))
        || columns.stream().anyMatch(part -> part.has(operators))
        || (template != null && template.parts.stream().allMatch(part -> part.has(operators)));
  }

  /** Whether one equality on it, or on each part, is all that there is. */
  boolean isOneEquality() {
    if (template != null && !template.isOpen()) {
      return onAttribute.isEmpty() && columns.isEmpty() && template.isOneEquality();
    }
    return onAttribute.size() + columns.size() == 1
        && (columns.isEmpty()
            ? onAttribute.get(0).operator == Operator.EQ
            : columns.get(0).isOneEquality());
  }

  /** For {@link #isOneEquality}: the key that needs no check afterwards; null if there is none. */
  @Nullable Value only(@Nullable Object[] row) {
    if (!onAttribute.isEmpty()) {
      return onAttribute.get(0).value(row);
    }
    return columns.isEmpty() ? requireNonNull(template).only(row) : columns.get(0).only(row);
  }

  /** Null if no item can match. */
  @Nullable Stored bind(@Nullable Object[] row, Narrowing narrowing) {
    Stored stored = new Stored();
    for (OpenCondition open : onAttribute) {
      Condition condition = open.bind(row);
      if (condition == null) {
        return null;
      }
      stored.own.add(condition);
      stored.all.add(condition);
    }
    for (KeyPart column : columns) {
      KeyPart.Allowed allowed = column.bind(row, narrowing);
      if (allowed == null) {
        return null;
      }
      stored.requireOneOf(Lists.map(allowed.ranges, KeyBinding::conditions));
    }
    if (template != null) {
      List<List<Condition>> alternatives = template.bind(row, narrowing);
      if (alternatives == null) {
        return null;
      }
      stored.requireOneOf(alternatives);
    }
    return stored;
  }

  private static List<Condition> conditions(KeyPart.Allowed allowed) {
    List<Condition> conditions = new ArrayList<>();
    if (allowed.values != null) {
      conditions.add(Condition.onKey(Operator.IN, new LinkedHashSet<>(allowed.values)));
    }
    if (allowed.prefix != null) {
      conditions.add(Condition.onKey(Operator.BEGINS_WITH, Collections.singleton(allowed.prefix)));
    }
    addBounds(allowed.range, conditions);
    return conditions;
  }

  static void addBounds(Interval range, List<Condition> conditions) {
    if (range.lower != null) {
      conditions.add(
          Condition.onKey(
              range.lowerOpen ? Operator.GT : Operator.GE, Collections.singleton(range.lower)));
    }
    if (range.upper != null) {
      conditions.add(
          Condition.onKey(
              range.upperOpen ? Operator.LT : Operator.LE, Collections.singleton(range.upper)));
    }
  }
}

package io.ddbquery.core.access;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A condition on one column, in a form that a lookup can take. Every item that meets the query's
 * own condition meets this one.
 *
 * @param <V> the engine's own expression
 */
public final class Predicate<V> {
  /** What the planner has to know of a predicate, and only the engine can tell. */
  public enum Trait {
    /** It also lets through items that the query's condition does not. */
    INEXACT,
    /** Its values come from the input row. */
    PER_ROW,
    /** Computing its values can fail, so a row must not compute them for no reason. */
    FALLIBLE,
    /** The engine keeps no residual filter for it, so it has to be pushed down. */
    REQUIRED
  }

  public final Column column;
  public final Operator operator;

  /** None for IS NULL and IS NOT NULL, several for IN and OR, and else one. */
  public final List<V> values;

  /** For {@link Operator#OR}: an item meets all of one of these lists. Otherwise it is empty. */
  public final List<List<Predicate<V>>> alternatives;

  private final Set<Trait> traits;

  public Predicate(Column column, Operator operator, List<V> values, Set<Trait> traits) {
    this(column, operator, values, Collections.emptyList(), traits);
  }

  private Predicate(
      Column column,
      Operator operator,
      List<V> values,
      List<List<Predicate<V>>> alternatives,
      Set<Trait> traits) {
    this.column = column;
    this.operator = operator;
    this.values = Lists.copyOf(values);
    this.alternatives = Collections.unmodifiableList(alternatives);
    this.traits = traits.isEmpty() ? Collections.emptySet() : EnumSet.copyOf(traits);
  }

  /** An exact predicate with constant values. */
  public static <V> Predicate<V> of(Column column, Operator operator, List<V> values) {
    return new Predicate<>(column, operator, values, Collections.emptySet());
  }

  /**
   * An OR of ANDs. It is empty unless all are equalities, bounds or prefixes on one column. An OR
   * of equalities becomes an IN.
   */
  public static <V> Optional<Predicate<V>> anyOf(List<List<Predicate<V>>> alternatives) {
    List<Predicate<V>> all = Lists.flatMap(alternatives, terms -> terms);
    if (all.isEmpty()
        || alternatives.stream().anyMatch(List::isEmpty)
        || !all.stream().allMatch(one -> one.isOn(all.get(0).column) && one.operator.isRange())) {
      return Optional.empty();
    }
    Column column = all.get(0).column;
    List<V> values = Lists.flatMap(all, one -> one.values);
    Set<Trait> traits =
        all.stream().flatMap(one -> one.traits.stream()).collect(Collectors.toSet());
    if (all.size() == alternatives.size() && all.stream().allMatch(one -> one.operator.isExact())) {
      return Optional.of(new Predicate<>(column, Operator.IN, values, traits));
    }
    List<List<Predicate<V>>> copy = Lists.map(alternatives, Lists::copyOf);
    return values.size() > StatementParser.MAX_OR_VALUES
        ? Optional.empty()
        : Optional.of(new Predicate<>(column, Operator.OR, values, copy, traits));
  }

  public Predicate<V> with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Predicate<>(column, operator, values, alternatives, more);
  }

  /** The same with other values. An OR takes as many as it had. */
  public <W> Predicate<W> withValues(List<W> others) {
    List<List<Predicate<W>>> changed = new ArrayList<>();
    int next = 0;
    for (List<Predicate<V>> alternative : alternatives) {
      List<Predicate<W>> terms = new ArrayList<>();
      for (Predicate<V> term : alternative) {
        terms.add(term.withValues(others.subList(next, next + term.values.size())));
        next += term.values.size();
      }
      changed.add(Collections.unmodifiableList(terms));
    }
    return new Predicate<>(column, operator, others, changed, traits);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether it has more values than one lookup takes. */
  boolean isTooLong() {
    return values.size() > StatementParser.MAX_IN_VALUES;
  }

  /** Whether it leaves the column one value. */
  boolean isEquality() {
    return operator == Operator.EQ && values.size() == 1;
  }

  boolean rulesOutNull() {
    return operator != Operator.IS_NULL;
  }

  boolean isOn(Column other) {
    return column.name.equals(other.name) && column.attribute.equals(other.attribute);
  }

  @Override
  public String toString() {
    return column.name + " " + operator + " " + values;
  }
}

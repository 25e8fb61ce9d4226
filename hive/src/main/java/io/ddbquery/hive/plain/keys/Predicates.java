package io.ddbquery.hive.plain.keys;

import static io.ddbquery.core.access.Predicate.Trait.INEXACT;
import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.plain.KeyFit;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.SqlExpression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Translates comparisons into the planner's predicates, by Hive's rules for mixed types. */
public final class Predicates {
  private Predicates() {}

  /** Empty if a call cannot take it. If that is for a value's type, {@code unfit} hears why. */
  static Optional<Predicate<SqlValue>> of(Comparison comparison, Consumer<String> unfit) {
    Operator operator = comparison.operator;
    if (operator == Operator.OR) {
      return anyOf(comparison);
    }
    List<SqlValue> values = new ArrayList<>();
    Set<Predicate.Trait> traits = EnumSet.noneOf(Predicate.Trait.class);
    for (SqlExpression value : comparison.values) {
      ScalarValue scalar =
          comparison.values.size() == 1 && value.hasSubquery()
              ? ScalarValue.of(value).orElse(null)
              : null;
      Set<FromItem> inputs = scalar == null ? value.inputs().orElse(null) : Collections.emptySet();
      if (inputs == null) {
        return Optional.empty();
      }
      String sql = scalar == null ? value.text() : scalar.sql;
      String type = scalar == null ? value.block.types.typeOf(value) : scalar.type;
      KeyCast cast =
          (comparison.moment == Comparison.Moment.AS_GIVEN
                  ? cast(comparison.column, sql, type, unfit)
                  : KeyCast.ofDay(sql, type, comparison.moment == Comparison.Moment.START_OF_DAY))
              .orElse(null);
      if (cast == null || !serves(operator, comparison.column, cast)) {
        return Optional.empty();
      }
      values.add(new SqlValue(cast.sql, inputs, value, scalar));
      if (cast.fit != KeyFit.EXACT) {
        traits.add(INEXACT);
      }
      if (!inputs.isEmpty()) {
        traits.add(PER_ROW);
      }
    }
    if (operator.isBound() && traits.contains(INEXACT)) {
      operator = isLowerBound(operator) ? Operator.GE : Operator.LE;
    }
    return Optional.of(new Predicate<>(comparison.column, operator, values, traits));
  }

  /** A term that a call cannot take is left out, which only widens its range. */
  private static Optional<Predicate<SqlValue>> anyOf(Comparison or) {
    List<List<Predicate<SqlValue>>> alternatives = new ArrayList<>();
    for (List<Comparison> alternative : or.alternatives) {
      List<Predicate<SqlValue>> terms = new ArrayList<>();
      alternative.stream()
          .filter(term -> term.operator.isRange())
          .forEach(term -> of(term, why -> {}).filter(one -> !isScalar(one)).ifPresent(terms::add));
      alternatives.add(terms);
    }
    return Predicate.anyOf(alternatives).map(predicate -> predicate.with(INEXACT));
  }

  private static boolean serves(Operator operator, Column column, KeyCast cast) {
    if (cast.fit == KeyFit.EXACT) {
      return operator != Operator.BEGINS_WITH || column.type.isText();
    }
    return operator.isExact() || (operator.isBound() && cast.isRounded);
  }

  /** What the comparisons say of the columns of the table's keys and of its indexes' keys. */
  static List<Predicate<SqlValue>> onKeys(
      List<Comparison> comparisons, AccessPlanner planner, BiConsumer<Column, String> unfit) {
    List<Predicate<SqlValue>> all = new ArrayList<>();
    for (Comparison comparison : comparisons) {
      Column column = comparison.column;
      if (!planner.canNarrowBy(column)) {
        continue;
      }
      Optional<Predicate<SqlValue>> predicate = Optional.empty();
      try {
        predicate = of(comparison, why -> unfit.accept(column, why));
      } catch (DdbQueryException unknownType) {
        // The query may be right without it.
        unfit.accept(
            column,
            "Hive cannot tell the type of the value that it is compared with (CAST that value)");
      }
      predicate.ifPresent(all::add);
      if (!planner.isNeverNull(column)
          && !predicate.filter(one -> !one.is(PER_ROW) && !isScalar(one)).isPresent()) {
        // Even where the comparison is not used, this much lets a sparse index serve.
        all.add(Predicate.of(column, Operator.IS_NOT_NULL, Collections.emptyList()));
      }
    }
    return all;
  }

  /** The same for conditions on a source itself, with values that a call can take as they are. */
  public static List<Predicate<SqlValue>> onKeys(
      List<SqlExpression> conjuncts, ItemColumns source) {
    List<Predicate<SqlValue>> all =
        onKeys(
            Comparison.allOf(conjuncts, source), source.item.source().planner, (column, why) -> {});
    all.removeIf(Predicates::isScalar);
    return all;
  }

  static boolean isScalar(Predicate<SqlValue> predicate) {
    return predicate.values.size() == 1 && predicate.values.get(0).scalar != null;
  }

  /** Compares a column with one column of a query that we write. */
  static Optional<Predicate<SqlValue>> equalTo(
      Column column, String value, String type, Consumer<String> unfit) {
    return cast(column, value, type, unfit)
        .map(
            cast ->
                new Predicate<>(
                    column,
                    Operator.EQ,
                    Collections.singletonList(new SqlValue(cast.sql)),
                    cast.fit == KeyFit.EXACT ? EnumSet.of(PER_ROW) : EnumSet.of(PER_ROW, INEXACT)));
  }

  private static Optional<KeyCast> cast(
      Column column, String value, String type, Consumer<String> unfit) {
    Optional<KeyCast> cast = KeyCast.of(column.type, value, type);
    if (!cast.isPresent()) {
      unfit.accept(
          String.format(
              "this query compares %s with a value of type %s, which can equal many keys (CAST the"
                  + " value to %s)",
              column.name, type, column.type));
    }
    return cast;
  }

  /**
   * Exact predicates that together say just what the conjuncts say of a source, if there are any.
   */
  public static Optional<List<Predicate<SqlValue>>> equivalentTo(
      List<SqlExpression> conjuncts, ItemColumns source) {
    List<Predicate<SqlValue>> all = new ArrayList<>();
    for (SqlExpression conjunct : conjuncts) {
      List<Comparison> comparisons = Comparison.equivalentTo(conjunct, source);
      int expected = all.size() + comparisons.size();
      comparisons.forEach(comparison -> exact(comparison).ifPresent(all::add));
      if (comparisons.isEmpty() || all.size() < expected) {
        return Optional.empty();
      }
    }
    return Optional.of(all);
  }

  static Optional<Predicate<SqlValue>> exact(Comparison comparison) {
    try {
      return of(comparison, reason -> {}).filter(one -> !one.is(INEXACT) && !isScalar(one));
    } catch (DdbQueryException unknownType) {
      // The condition then stays with Hive.
      return Optional.empty();
    }
  }

  /** The items whose columns the predicate's values read. */
  public static Set<FromItem> inputsOf(Predicate<SqlValue> predicate) {
    return predicate.values.stream()
        .flatMap(value -> value.inputs.stream())
        .collect(Collectors.toSet());
  }

  static List<Predicate<SqlValue>> perRow(List<Predicate<SqlValue>> predicates) {
    return Lists.filter(predicates, one -> one.is(PER_ROW));
  }

  /** Equal for two translations of one comparison. */
  static List<Object> identityOf(Predicate<SqlValue> predicate) {
    return Arrays.asList(predicate.toString(), inputsOf(predicate));
  }

  static boolean isLowerBound(Operator operator) {
    return operator == Operator.GT || operator == Operator.GE;
  }
}

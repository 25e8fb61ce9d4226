package io.ddbquery.core.access;

import static io.ddbquery.core.access.Predicate.Trait.FALLIBLE;
import static io.ddbquery.core.access.Predicate.Trait.INEXACT;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Limit;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a request's order and limit that a read can apply without losing a row. */
final class PushedLimit {
  /** A task may have to hold all the items under an ordered limit in memory, to sort them. */
  private static final int MOST_ORDERED_ROWS = 10_000;

  final Limit limit;
  final @Nullable SortOrder order;

  private PushedLimit(Limit limit, @Nullable SortOrder order) {
    this.limit = limit;
    this.order = order;
  }

  /** This many items, whichever they are. */
  static PushedLimit any(long rows) {
    return new PushedLimit(new Limit(rows, false, false), null);
  }

  /**
   * A limit counts the items that pass, so the read must be able to apply every condition exactly.
   *
   * @param pushed the predicates that the read applies with or without a limit
   */
  static <V> boolean canApplyAll(ReadRequest<V> request, List<Predicate<V>> pushed) {
    return request.complete
        && request.predicates.stream()
            .allMatch(
                predicate ->
                    !predicate.is(INEXACT)
                        && !predicate.isTooLong()
                        && (pushed.contains(predicate) || !predicate.is(FALLIBLE)));
  }

  /**
   * Null if the lookup has to read all its items. Otherwise it must apply all the predicates.
   *
   * @param mismatchGivesNull whether a key that does not fit its column reads as NULL
   */
  static <V> @Nullable PushedLimit of(
      IndexKey key, ReadRequest<V> request, List<Predicate<V>> pushed, boolean mismatchGivesNull) {
    // Whole keys are read in batches, which a limit would only disturb.
    if (request.limit == ReadRequest.NO_LIMIT
        || !canApplyAll(request, pushed)
        || key.isWhole(pushed)) {
      return null;
    }
    List<Predicate<?>> all = key.withSources(request.predicates);
    if (!request.groups.stream().allMatch(column -> isConstant(column, key, all))) {
      return null;
    }
    boolean perPartition =
        !key.isOnePartition(request.predicates)
            && !(request.order.isEmpty() && request.groups.isEmpty());
    List<SortOrder> order = Lists.filter(request.order, term -> !isConstant(term.column, key, all));
    if (order.isEmpty()) {
      return request.ties
          ? null
          : new PushedLimit(new Limit(request.limit, perPartition, false), null);
    }
    Column first = order.get(0).column;
    IndexKey.Sorting sorting = key.sortingOf(first, request.predicates);
    // An item that reads as NULL ranks first or last, wherever its key is stored.
    boolean mayBeNull =
        canBeNull(first, mismatchGivesNull) && on(first, all).noneMatch(Predicate::rulesOutNull);
    if (sorting == IndexKey.Sorting.UNSORTED || mayBeNull || request.limit > MOST_ORDERED_ROWS) {
      return null;
    }
    // The engine breaks ties by the later terms, so it needs all the items that tie.
    boolean withTies = (request.ties || order.size() > 1) && sorting != IndexKey.Sorting.DISTINCT;
    return new PushedLimit(new Limit(request.limit, perPartition, withTies), order.get(0));
  }

  /** Whether a key attribute that is present can read as NULL in this column. */
  static boolean canBeNull(Column column, boolean mismatchGivesNull) {
    return column.type.kind != DataType.Kind.STRING
        && (column.connectorRule == null ? mismatchGivesNull : !column.connectorRule.failsOnMisfit);
  }

  /** Whether all the items that one partition gives have the same value in the column. */
  private static boolean isConstant(Column column, IndexKey key, List<Predicate<?>> predicates) {
    return key.inPartition(column) || on(column, predicates).anyMatch(Predicate::isEquality);
  }

  private static Stream<Predicate<?>> on(Column column, List<Predicate<?>> predicates) {
    return predicates.stream().filter(predicate -> predicate.isOn(column));
  }
}

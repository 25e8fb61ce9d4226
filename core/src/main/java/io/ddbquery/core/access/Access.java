package io.ddbquery.core.access;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Limit;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.value.Item;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one use of a source is read.
 *
 * @param <V> the engine's own expression
 */
public final class Access<V> {
  /** More values than this on a sort key are read as one range, and picked out on our side. */
  public static final int MOST_SORT_READS = 1000;

  /** The ways to read. */
  public enum Kind {
    LOOKUP,
    /** A lookup by an IN list that is too long for one. See {@link Access#list}. */
    LOOKUP_EACH,
    /** The query needs no item, so nothing is read. */
    EMPTY,

    /** A scan that stops at its limit. If it has none, the engine's own limit stops it. */
    PREVIEW,
    SCAN,
    /** The EMR connector reads it. */
    CONNECTOR,
    REFUSAL
  }

  public final Kind kind;
  public final ReadRequest<V> request;

  /** The predicates that the read applies, in the order in which it takes their values. */
  public final List<Predicate<V>> pushed;

  /** The most items for one input row, or for each of its partitions. */
  public final long limit;

  private final @Nullable PushedLimit pushedLimit;

  /** The key of the table or index that a lookup reads. Null for any other kind. */
  private final @Nullable IndexKey key;

  Access(
      Kind kind,
      ReadRequest<V> request,
      List<Predicate<V>> pushed,
      @Nullable PushedLimit pushedLimit,
      @Nullable IndexKey key) {
    this.kind = kind;
    this.request = request;
    this.pushed = Lists.copyOf(pushed);
    this.limit = pushedLimit == null ? ReadRequest.NO_LIMIT : pushedLimit.limit.rows;
    this.pushedLimit = pushedLimit;
    this.key = key;
  }

  /** The order in which the limit counts. Null if any items will do. */
  public @Nullable SortOrder order() {
    return pushedLimit == null ? null : pushedLimit.order;
  }

  public @Nullable Limit limitClause() {
    return pushedLimit == null ? null : pushedLimit.limit;
  }

  /** The conditions that shape DynamoDB's request: pushed predicates, and the source's own. */
  public List<Predicate<?>> keyConditions() {
    return key == null ? Collections.emptyList() : key.keyConditions(pushed);
  }

  /** Whether the index lacks attributes that are needed, so that each item is read twice. */
  public boolean fetchesFromTable() {
    return key != null && key.lacksAttributes(request);
  }

  public boolean isLookup() {
    return kind == Kind.LOOKUP;
  }

  /** What a lookup reads. */
  public IndexSchema index() {
    return requireNonNull(key, "only a lookup has an index").index;
  }

  /**
   * For {@link Kind#LOOKUP_EACH}. The engine makes its distinct values input rows, and asks again
   * with an equality to those.
   */
  public Predicate<V> list() {
    return Lists.find(pushed, Predicate::isTooLong).orElseThrow(IllegalStateException::new);
  }

  /** The predicates that the engine must still check on the items. */
  public List<Predicate<V>> residual() {
    return Lists.filter(
        request.predicates,
        predicate -> predicate.is(Predicate.Trait.INEXACT) || !pushed.contains(predicate));
  }

  /** The pushed predicates that narrow what DynamoDB reads. */
  public List<Predicate<V>> onKey() {
    return Lists.filter(pushed, predicate -> key != null && key.isNarrowedBy(predicate));
  }

  /** How many reads the lists of values make for one input row. */
  double readsPerRow() {
    double partitions = 1;
    double all = 1;
    for (Predicate<?> predicate : keyConditions()) {
      int values = predicate.operator.isExact() ? Math.max(1, predicate.values.size()) : 1;
      partitions *= key != null && key.inPartition(predicate.column) ? values : 1;
      all *= values;
    }
    return all <= MOST_SORT_READS ? all : partitions;
  }

  /**
   * How many items one read finds on average, by a sample of the index's items. It is taken to be
   * one where a condition on the sort key picks an unknown share of a partition.
   */
  double itemsPerRead(List<Item> sample) {
    IndexKey read = requireNonNull(key);
    return keyConditions().stream().allMatch(one -> read.inPartition(one.column))
        ? Math.min((double) limit, read.itemsPerPartition(sample))
        : 1;
  }

  /** Whether the input row gives part of the key. If not, one read serves all rows. */
  public boolean isPerRow() {
    return onKey().stream()
        .anyMatch(
            predicate -> predicate.operator.isExact() && predicate.is(Predicate.Trait.PER_ROW));
  }

  /**
   * Whether every part of the table's own key has its values, so that an input row finds few items.
   */
  public boolean isWholeKey() {
    return key != null && key.isWhole(pushed);
  }
}

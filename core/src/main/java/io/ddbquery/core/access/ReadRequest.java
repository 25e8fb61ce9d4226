package io.ddbquery.core.access;

import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.Column;
import java.util.Collections;
import java.util.List;

/**
 * What a query wants of one use of a source, for each input row. A read may give more items than
 * that, in any order, so the engine keeps its own filter, sort and limit. A masked column must be
 * in no predicate, order or group, since the query does not see what is stored there.
 *
 * @param <V> the engine's own expression
 */
public final class ReadRequest<V> {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** The columns that the query reads. It may read none, as count(*) does. */
  public final List<Column> columns;

  /** All of these hold for each item that the query keeps. */
  public final List<Predicate<V>> predicates;

  /** True if the query has no condition on the items but the predicates. */
  public final boolean complete;

  /**
   * How many of the items that the query keeps are enough, for each input row and each group. For
   * EXISTS it is 1, and for a query that can have no rows it is 0.
   */
  public final long limit;

  /** The limit counts the first items in this order. If it is empty, any items will do. */
  public final List<SortOrder> order;

  /** The limit holds for each value of these columns, as under GROUP BY or PARTITION BY. */
  public final List<Column> groups;

  /** Whether the items that tie with the last one are needed too. */
  public final boolean ties;

  public ReadRequest(
      List<Column> columns, List<Predicate<V>> predicates, boolean complete, long limit) {
    this(
        columns,
        predicates,
        complete,
        limit,
        Collections.emptyList(),
        Collections.emptyList(),
        false);
  }

  private ReadRequest(
      List<Column> columns,
      List<Predicate<V>> predicates,
      boolean complete,
      long limit,
      List<SortOrder> order,
      List<Column> groups,
      boolean ties) {
    this.columns = Lists.copyOf(columns);
    this.predicates = Lists.copyOf(predicates);
    this.complete = complete;
    this.limit = limit;
    this.order = Lists.copyOf(order);
    this.groups = Lists.copyOf(groups);
    this.ties = ties;
  }

  /** A request for every item that meets the predicates. */
  public static <V> ReadRequest<V> of(List<Column> columns, List<Predicate<V>> predicates) {
    return new ReadRequest<>(columns, predicates, false, NO_LIMIT);
  }

  /** A request for no item, as under WHERE 1=0. */
  public static <V> ReadRequest<V> noRows(List<Column> columns) {
    return new ReadRequest<>(columns, Collections.emptyList(), true, 0);
  }

  /** If the query sorts by further terms that are not given here, it needs {@link #withTies}. */
  public ReadRequest<V> orderedBy(List<SortOrder> terms) {
    return new ReadRequest<>(columns, predicates, complete, limit, terms, groups, ties);
  }

  public ReadRequest<V> per(List<Column> groupColumns) {
    return new ReadRequest<>(columns, predicates, complete, limit, order, groupColumns, ties);
  }

  public ReadRequest<V> withTies() {
    return new ReadRequest<>(columns, predicates, complete, limit, order, groups, true);
  }
}

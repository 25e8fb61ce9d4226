package io.ddbquery.hive.plain.keys;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.access.SortOrder;
import io.ddbquery.core.call.Limit;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds the columns by which an item that was read twice can be recognised. */
final class ItemIdentity {
  private ItemIdentity() {}

  /**
   * Those of the table's key. There are none unless the user can read them, and no two items share
   * their values.
   */
  static List<Column> of(FromItem source, Authorization.Policy policy) {
    AccessPlanner planner = source.source().planner;
    List<Column> key = new ArrayList<>();
    for (Column part : planner.keyByPosition()) {
      Lists.find(
              source.source().keyColumns(),
              column ->
                  part.template == null
                      ? column.readsWhole(part.name)
                      : column.name.equals(part.name))
          .ifPresent(key::add);
    }
    List<Predicate<String>> equalities =
        Lists.map(key, column -> Predicate.of(column, Operator.EQ, Collections.singletonList("")));
    if (key.isEmpty()
        || !policy.isEmpty()
        || !planner.plan(ReadRequest.of(key, equalities)).isWholeKey()) {
      return Collections.emptyList();
    }
    // The planner asks for ties where two stored keys can read as one value.
    int last = key.size() - 1;
    Limit limit =
        planner
            .plan(
                new ReadRequest<>(key, equalities.subList(0, last), true, 1)
                    .orderedBy(Collections.singletonList(SortOrder.asc(key.get(last))))
                    .withTies())
            .limitClause();
    return last == 0 || (limit != null && !limit.withTies) ? key : Collections.emptyList();
  }
}

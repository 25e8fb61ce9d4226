package io.ddbquery.hive.plain.keys;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;

import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes the queries for a lookup whose keys are found, with a limit where the SQL allows one. */
final class KeyQueries {
  private final FromItem source;
  private final AccessPlanner planner;
  private final Authorization.Policy policy;
  private final Materializer materializer;
  private boolean mayRepeat;

  KeyQueries(FromItem source, Authorization.Policy policy, Materializer materializer) {
    this.source = source;
    this.planner = source.source().planner;
    this.policy = policy;
    this.materializer = materializer;
  }

  static boolean hasKey(Access<SqlValue> access) {
    return access.isLookup() || access.kind == Access.Kind.LOOKUP_EACH;
  }

  /** The rows follow FROM, and give the values of the per-row predicates. */
  List<KeyQuery> of(Access<SqlValue> access, String rows) {
    List<KeyQuery> all =
        limited(access, rows)
            .orElseGet(() -> Collections.singletonList(new KeyQuery(planner, access, rows)));
    all.stream()
        .flatMap(keys -> keys.subqueries().stream())
        .forEach(
            subquery -> {
              if (!Repeatability.of(subquery)) {
                materializer.materialize(subquery);
              }
            });
    return all;
  }

  /** Asks again with the limit, if the SQL sets one and the same rows can serve. */
  private Optional<List<KeyQuery>> limited(Access<SqlValue> access, String rows) {
    RowLimit limit = RowLimit.of(source, policy).orElse(null);
    if (limit == null) {
      return Optional.empty();
    }
    List<Predicate<SqlValue>> usable = new ArrayList<>(access.request.predicates);
    usable.removeIf(one -> one.is(PER_ROW) && !access.pushed.contains(one));
    List<Column> selected = access.request.columns;
    List<Column> columns = new ArrayList<>(selected);
    if (!limit.ignoresRepeats()
        && Predicates.perRow(usable).stream().anyMatch(one -> one.operator.isBound())) {
      List<Column> identity = ItemIdentity.of(source, policy);
      if (identity.isEmpty()) {
        return Optional.empty();
      }
      identity.stream()
          .filter(key -> selected.stream().noneMatch(one -> one.name.equals(key.name)))
          .forEach(columns::add);
    }
    List<KeyQuery> all =
        limit.requests(columns, usable).stream()
            .map(planner::plan)
            .filter(KeyQueries::hasKey)
            .map(planned -> new KeyQuery(planner, planned, rows))
            .collect(Collectors.toList());
    boolean stopsEarly =
        !all.isEmpty() && all.stream().allMatch(keys -> keys.access.limit != ReadRequest.NO_LIMIT);
    mayRepeat = !stopsEarly || limit.ignoresRepeats();
    return stopsEarly ? Optional.of(all) : Optional.empty();
  }

  /**
   * The columns by which items that come twice must be told apart and dropped. None if none must.
   */
  List<Column> duplicatesBy(KeyQuery keys) {
    return keys.repeatsItems() && !mayRepeat
        ? ItemIdentity.of(source, policy)
        : Collections.emptyList();
  }
}

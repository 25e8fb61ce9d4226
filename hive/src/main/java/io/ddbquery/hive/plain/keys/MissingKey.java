package io.ddbquery.hive.plain.keys;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Notes what a search for keys has met, to tell the user why it found none. */
final class MissingKey {
  private final FromItem source;
  private final AccessPlanner planner;
  private final Authorization.Policy policy;
  private final List<Predicate<SqlValue>> offered = new ArrayList<>();

  /** The columns that some restriction compares by = or IN. */
  private final Set<String> seen = new HashSet<>();

  private Optional<String> obstacle = Optional.empty();

  MissingKey(FromItem source, Authorization.Policy policy) {
    this.source = source;
    this.planner = source.source().planner;
    this.policy = policy;
  }

  void noteComparisonsOf(Restriction restriction) {
    restriction.comparisons.stream()
        .filter(one -> one.operator.isExact())
        .forEach(one -> seen.add(one.column.name));
  }

  void noteOffer(Predicate<SqlValue> predicate) {
    offered.add(predicate);
  }

  void note(String reason) {
    obstacle = Optional.of(reason);
  }

  /** The reason counts only if the column is part of a partition key. */
  void note(Column column, String reason) {
    if (planner.isPartitionKey(column)) {
      note(reason);
    }
  }

  /** The error names any condition that was of no help. */
  DdbQueryException refusal(List<Column> selected) {
    ReadRequest<SqlValue> request = ReadRequest.of(selected, offered);
    Optional<String> reason = obstacle.isPresent() ? obstacle : unusedKey();
    return reason.isPresent()
        ? source.source().refusal(request, reason.get())
        : source.source().refusal(request);
  }

  /** Why a condition that the query does have on the key cannot give it. */
  private Optional<String> unusedKey() {
    if (offered.stream().anyMatch(this::listsKeys)) {
      return offered.stream()
              .anyMatch(
                  one ->
                      listsKeys(one)
                          && !Predicates.inputsOf(one).stream().allMatch(FromItem::isReady))
          ? Optional.of("it is only compared with a source that has no key either")
          : Optional.empty();
    }
    ItemColumns columns = ItemColumns.of(source, policy);
    if (Restriction.anywhereAbove(columns).stream()
        .anyMatch(
            one ->
                one.operator.isExact()
                    && planner.isPartitionKey(one.column)
                    && !seen.contains(one.column.name))) {
      return Optional.of(
          "its condition stands above a LIMIT, a ROLLUP or a window that is not partitioned by it");
    }
    List<SqlExpression> conditions = new ArrayList<>(source.block.where());
    source.block.items().forEach(item -> conditions.addAll(item.on()));
    return conditions.stream()
        .flatMap(condition -> condition.mentions().stream())
        .filter(mention -> columns.columnOf(mention).filter(planner::isPartitionKey).isPresent())
        .findFirst()
        .map(mention -> "the condition on it does not limit it to known values");
  }

  private boolean listsKeys(Predicate<SqlValue> predicate) {
    return predicate.operator.isExact() && planner.isPartitionKey(predicate.column);
  }
}

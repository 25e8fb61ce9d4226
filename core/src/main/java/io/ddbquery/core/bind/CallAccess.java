package io.ddbquery.core.bind;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.access.SortOrder;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.plan.Criteria;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the planner how a call reads. A task does so, since only it has the table's description. */
final class CallAccess {
  final IndexSchema index;

  /** What the values of a call with no WHERE stand for, in order. */
  final List<Column> keyByPosition;

  private final TableSchema table;
  private final AccessPlanner planner;
  private final ReadRequest<Operand> request;
  private final boolean isRefused;

  CallAccess(LookupPlan plan, Membership membership, @Nullable Object[] row, TableSchema table) {
    Criteria criteria = plan.criteria;
    this.table = table;
    planner =
        AccessPlanner.forCall(
            table,
            criteria.index(row),
            membership,
            criteria.choosesIndex,
            criteria.consistentRead(row, plan.settings));
    keyByPosition = planner.keyByPosition();
    List<Predicate<Operand>> predicates = new ArrayList<>();
    for (int i = 0; i < Math.min(criteria.keys.size(), keyByPosition.size()); i++) {
      predicates.add(
          Predicate.of(keyByPosition.get(i), Operator.EQ, criteria.keys.subList(i, i + 1)));
    }
    for (PlannedCondition condition : criteria.conditions) {
      Column column =
          condition.column == null
              ? Column.stored(condition.attribute(row).name)
              : condition.column;
      predicates.add(
          condition.alternatives.isEmpty()
              ? Predicate.of(column, condition.operator(row), condition.values)
              : Predicate.of(column, Operator.IS_NOT_NULL, Collections.emptyList()));
    }
    // No engine checks a call's conditions again.
    predicates.replaceAll(predicate -> predicate.with(Predicate.Trait.REQUIRED));
    request =
        ReadRequest.of(plan.columns, predicates)
            .orderedBy(
                criteria.orderBy == null
                    ? Collections.emptyList()
                    : Collections.singletonList(SortOrder.asc(criteria.orderBy)));
    Access<Operand> access = criteria.scan == null ? planner.plan(request) : null;
    isRefused = access != null && !access.isLookup();
    index = access == null || isRefused ? table.index(criteria.index(row)) : access.index();
  }

  /** Throws unless the call scans, or has values for the whole partition key. */
  void requireKey() {
    if (isRefused) {
      Optional<String> obstacle = planner.obstacle(request);
      if (obstacle.isPresent()) {
        throw new DdbQueryException(obstacle.get() + ".");
      }
      String parts = String.join(" and ", planner.missingParts(request));
      throw table.error(
          String.format(
              "a lookup needs = (EQ) or IN on %s%s, the partition key of %s. Add that condition,"
                  + " or name an index with USE INDEX or indexName",
              parts.isEmpty() ? "" : parts + ", for ", planner.missingKey(request).name, this));
    }
  }

  /** What errors call the table or the index. */
  @Override
  public String toString() {
    return index.name == null ? "the table" : "index " + index.name;
  }
}

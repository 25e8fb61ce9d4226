package io.ddbquery.spark.join;

import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.spark.share.Alternative;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Takes the place of a lookup for each distinct key, if there turn out to be too many keys. */
final class CheaperScan implements Alternative {
  private final KeyedRead read;

  CheaperScan(KeyedRead read) {
    this.read = read;
  }

  /** The table's size is checked only now, so that EXPLAIN and a join on few keys never scan. */
  @Override
  public Optional<LogicalPlan> forRows(long keys, LogicalPlan readers) {
    return read.branch
        .source()
        .described
        .costs
        .countFirst(accessOf(readers), keys)
        .filter(choice -> keys >= choice.threshold)
        .map(choice -> Scans.whole(read.branch, choice.scan, SourceLookup.UNKNOWN_SIZE));
  }

  /** The lookup has got its limit since the count was planned, and fetches fewer items under it. */
  private Access<Expression> accessOf(LogicalPlan readers) {
    SourceLookup lookup = (SourceLookup) readers.find(SourceLookup.class::isInstance).get();
    long limit = lookup.call().plan.criteria.limit(new Object[0]);
    ReadRequest<Expression> all = read.access.request;
    return read.branch
        .planner()
        .plan(new ReadRequest<>(all.columns, all.predicates, all.complete, limit));
  }

  @Override
  public String toString() {
    return "counts the distinct keys, and scans instead if that costs less";
  }
}

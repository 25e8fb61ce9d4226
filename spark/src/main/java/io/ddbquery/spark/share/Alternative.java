package io.ddbquery.spark.share;

import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** A choice that waits until a shared input has been counted. EXPLAIN shows its text. */
public interface Alternative {
  /** A plan with the readers' columns that serves this many rows better, if there is one. */
  Optional<LogicalPlan> forRows(long count, LogicalPlan readers);
}

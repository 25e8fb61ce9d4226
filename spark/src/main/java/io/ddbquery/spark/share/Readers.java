package io.ddbquery.spark.share;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/**
 * The plan that reads a shared input. It is a query of its own, because adaptive execution starts
 * all the leaves of one query at once, and this one has to wait for its input.
 */
public final class Readers implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SharedInput input;
  final transient LogicalPlan plan;
  private final transient @Nullable Alternative alternative;

  // Spark copies and plans an operator many times. All the copies share these.
  private final transient AtomicReference<@Nullable SparkPlan> physical = new AtomicReference<>();
  private transient @Nullable RDD<InternalRow> result;

  Readers(SharedInput input, LogicalPlan plan, @Nullable Alternative alternative) {
    this.input = input;
    this.plan = plan;
    this.alternative = alternative;
  }

  Readers with(LogicalPlan changed) {
    return new Readers(input, changed, alternative);
  }

  /** It takes no lock, so that the UI can show the plan while it runs. */
  SparkPlan physical(SparkSession session) {
    if (physical.get() == null) {
      physical.compareAndSet(null, prepare(session, plan));
    }
    return requireNonNull(physical.get());
  }

  synchronized RDD<InternalRow> run(SparkSession session, SparkPlan shuffle) {
    if (result == null) {
      RDD<InternalRow> rows = shuffle.execute();
      input.bind(rows);
      if (alternative != null) {
        alternative
            .forRows(rows.count(), plan)
            .ifPresent(better -> physical.set(prepare(session, better)));
      }
      result = physical(session).execute();
    }
    return result;
  }

  private static SparkPlan prepare(SparkSession session, LogicalPlan plan) {
    // The analyzer would reject some of what the optimizer has made.
    plan.setAnalyzed();
    return session.sessionState().executePlan(plan, CommandExecutionMode.ALL()).executedPlan();
  }

  @Override
  public String toString() {
    return alternative == null ? "computed once" : alternative.toString();
  }
}

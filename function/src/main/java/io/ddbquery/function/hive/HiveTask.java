package io.ddbquery.function.hive;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.fetch.LookupPipeline;
import io.ddbquery.core.fetch.StatementPart;
import io.ddbquery.core.fetch.TaskCountsPublisher;
import io.ddbquery.core.fetch.TaskEnvironment;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.function.shared.task.PlanText;
import io.ddbquery.function.shared.task.Task;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.Collector;
import org.jspecify.annotations.Nullable;

/** Drives one call's lookups from Hive's rows, and emits their results in input order. */
final class HiveTask implements Task {
  private interface Step {
    void run(LookupPipeline<LeftRow> lookups) throws HiveException;
  }

  private final LookupPlan plan;
  private final Supplier<PlanText> text;
  private final BiFunction<Runnable, StatementPart, TaskEnvironment> environment;
  private final Function<Object[], @Nullable Object[]> arguments;
  private final Object[] nullRow;
  private final Placement placement;
  private final HiveJob job;
  private final Collector output;

  /** Held while the task's thread is in here, so that a close from a cancelling thread can tell. */
  private final ReentrantLock busy = new ReentrantLock();

  private volatile @Nullable LookupPipeline<LeftRow> started;
  private volatile @Nullable CallReports reports;
  private volatile boolean ended;
  private boolean satisfied;
  private long items;

  /**
   * Starts nothing before the first row.
   *
   * @param text is read only then, as a fetch task is initialized before its calls are counted
   * @param environment is given what to run during a wait
   */
  HiveTask(
      LookupPlan plan,
      Supplier<PlanText> text,
      BiFunction<Runnable, StatementPart, TaskEnvironment> environment,
      Function<Object[], @Nullable Object[]> arguments,
      Placement placement,
      HiveJob job,
      Collector output) {
    this.plan = plan;
    this.text = text;
    this.environment = environment;
    this.arguments = arguments;
    this.nullRow = new Object[plan.columns.size()];
    this.placement = placement;
    this.job = job;
    this.output = output;
  }

  boolean pipelines() {
    return placement.pipelines();
  }

  @Override
  public void process(Object[] row) throws HiveException {
    if (ended && !satisfied) {
      throw new HiveException("ddb_query: the query has already failed or been cancelled.");
    }
    if (started == null) {
      start();
    }
    run(
        lookups -> {
          LeftRow left = placement.leftRow();
          lookups.add(arguments.apply(row), left, left.weight);
          if (placement.feedsClient()) {
            // A fetch task can lose rows that come at its end, unless all come in whole windows.
            if (!lookups.hasRoom()) {
              drain(lookups);
              drainChained();
            }
          } else {
            while (!ended && (!lookups.hasRoom() || lookups.headIsReady())) {
              emitHead(lookups);
            }
          }
        });
    placement.endInput();
  }

  private void start() throws HiveException {
    try {
      PlanText call = text.get();
      LookupPipeline<LeftRow> lookups =
          new LookupPipeline<>(
              plan, environment.apply(this::progress, job.statement(call)), placement.pipelines());
      reports = new CallReports(lookups.countersForUser(), job, placement.feedsClient(), call.user);
      started = lookups;
    } catch (DdbQueryException e) {
      throw failed(e);
    }
  }

  private void progress() {
    CallReports running = reports;
    if (running != null && !ended) {
      running.progress();
    }
  }

  /** The calls end first, because Tez may stop the task as soon as it hears of the failure. */
  private HiveException failed(DdbQueryException failure) {
    end();
    placement.chainedTasks().forEach(HiveTask::end);
    job.announce(failure, plan.settings);
    return new HiveException(failure.getMessage(), failure.getCause());
  }

  private void drain(LookupPipeline<LeftRow> lookups) throws HiveException {
    lookups.flush();
    while (!ended && !lookups.isEmpty()) {
      emitHead(lookups);
    }
  }

  private void drainChained() throws HiveException {
    if (placement.pipelines()) {
      for (HiveTask chained : placement.chainedTasks()) {
        chained.run(chained::drain);
      }
    }
  }

  private void emitHead(LookupPipeline<LeftRow> lookups) throws HiveException {
    placement.restore(lookups.head());
    boolean found = false;
    while (!endIfSatisfied()) {
      Object[] result = lookups.next();
      if (result == null || ++items % TaskCountsPublisher.ITEMS_PER_CHECK == 0) {
        progress();
      }
      if (result == null) {
        if (!found && placement.owesNullRows()) {
          output.collect(nullRow);
        }
        return;
      }
      found = true;
      output.collect(result);
    }
  }

  private boolean endIfSatisfied() throws HiveException {
    if (placement.isSatisfied()) {
      finish();
      satisfied = true;
      end();
    }
    return satisfied;
  }

  private void finish() throws HiveException {
    LookupPipeline<LeftRow> lookups = started;
    try {
      if (lookups != null && !ended) {
        lookups.finish();
      }
    } catch (DdbQueryException e) {
      throw failed(e);
    }
  }

  private void run(Step step) throws HiveException {
    LookupPipeline<LeftRow> lookups = started;
    if (lookups == null || ended) {
      return;
    }
    boolean failed = true;
    busy.lock();
    try {
      step.run(lookups);
      if (lookups.isInDoubt()) {
        // A fetch task whose LIMIT is met is not closed in a way that could fail the query.
        endIfSatisfied();
      }
      failed = false;
    } catch (DdbQueryException e) {
      // Rows before this one may still wait in chained calls, and be all that a LIMIT wants.
      if (placement.hasLimit()) {
        drainChained();
      }
      if (!endIfSatisfied()) {
        throw failed(e);
      }
    } finally {
      busy.unlock();
      if (failed && !satisfied) {
        end();
        placement.chainedTasks().forEach(HiveTask::end);
      }
    }
  }

  @Override
  public void close() throws HiveException {
    try {
      if (!busy.isLocked() && !Thread.currentThread().isInterrupted() && !placement.isAbandoned()) {
        run(this::drain);
        finish();
      }
    } finally {
      end();
    }
  }

  private synchronized void end() {
    LookupPipeline<LeftRow> lookups = started;
    if (!ended && lookups != null) {
      ended = true;
      lookups.close();
      requireNonNull(reports).end();
    }
  }
}

package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.bind.Binder;
import io.ddbquery.core.bind.MissCheck;
import io.ddbquery.core.bind.RowLookup;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.value.StoredValueException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The lookups of one task: input rows go in, and their results come out in the same order. Add rows
 * while there is room, and else take the results of the head. Only {@link #close} may be called
 * from another thread than the task's.
 *
 * @param <T> what the engine keeps with each input row
 */
public final class LookupPipeline<T> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LookupPipeline.class);
  private static final long MEGABYTE = 1 << 20;
  private static final int USUAL_JVM_THREADS = 256;
  private static final ReadResult[] NO_RESULTS = {};

  /** What {@link #poll} found. */
  public enum Step {
    /** The head has a result, which {@link #row} gives. */
    ROW,
    /** The head had no more, and has been removed. */
    HEAD_DONE,
    /** The head's next result has not arrived. */
    WAITING
  }

  /**
   * One input row in the window. A failure to bind it is thrown in its turn, which may never come.
   */
  private static final class Entry<T> {
    final T row;
    RowLookup lookup = RowLookup.NOTHING;
    ReadResult[] results = NO_RESULTS;
    List<PagedRead> paged = Collections.emptyList();
    @Nullable DdbQueryException failure;
    double requests;
    long bytes;

    Entry(T row) {
      this.row = row;
    }
  }

  private final LookupPlan plan;
  private final TaskCounts counters = new TaskCounts();
  private final Scheduler scheduler;
  private final Workers workers;
  private final ReadRouter router;
  private final SharedResults shared;
  private final PagedReads pagedReads;
  private final Window window;
  private final HeadReader reader;
  private final Binder binder;

  private final Queue<Entry<T>> entries = new ArrayDeque<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  /** With pipelining false, there is room for one row whatever the settings say. */
  public LookupPipeline(LookupPlan plan, TaskEnvironment task, boolean pipelining) {
    this.plan = plan;
    Settings settings = plan.settings;
    int concurrency = settings.whole(Setting.CONCURRENCY);
    long buffer = settings.whole(Setting.BUFFER_MB) * MEGABYTE;
    CallBudget budget = new CallBudget(settings, plan.fixedTable(), task);
    // Half the buffer is for responses, and half for input rows and the results that they share.
    scheduler =
        new Scheduler(
            concurrency, buffer / 2, budget.total, settings.flag(Setting.HEDGING), counters);
    workers =
        new Workers(
            task,
            budget,
            scheduler,
            new JvmThreads(mostThreads(settings), task.clock),
            concurrency);
    window =
        new Window(
            pipelining && settings.flag(Setting.PIPELINING),
            concurrency,
            buffer / 2,
            plan.criteria.scan != null);
    shared = new SharedResults(settings.whole(Setting.CACHE_MB) * MEGABYTE, buffer / 2);
    router = new ReadRouter(settings, workers, budget);
    ScanProgress progress =
        new ScanProgress(task.clock, task.progress, plan.confidential ? null : counters, LOG::info);
    pagedReads =
        new PagedReads(
            shared,
            router,
            new ItemStream(shared, router, workers, progress),
            counters,
            concurrency * settings.whole(Setting.BATCH_SIZE),
            buffer / 4);
    reader = new HeadReader(new ItemStream(shared, router, workers, progress), buffer);
    binder =
        new Binder(
            plan,
            this::describe,
            task.values,
            this::countMismatch,
            () -> counters.add(Counter.IMPOSSIBLE_KEYS, 1));
  }

  private TableSchema describe(String name) {
    TableSchema table = router.describe(name);
    counters.described(plan, table);
    return table;
  }

  /** Rows added from now on share no result with earlier ones. For input that never ends. */
  public void forgetResults() {
    shared.forgetAll();
  }

  /** Rows added from now on miss the items that have expired by this moment. */
  public void expireAt(Instant moment) {
    binder.expireAt(moment);
  }

  /** Plain SQL on a connector's table gives NULL without having been asked to, so say it once. */
  private void countMismatch() {
    if (counters.get(Counter.MISMATCHES) == 0 && plan.settings.mismatchGivesNull()) {
      LOG.warn(
          "ddb_query: a value in {} does not fit its column's type, and is read as NULL."
              + " To see which, SET {}=fail.",
          plan.fixedTable() == null ? "DynamoDB" : "table " + plan.fixedTable(),
          Setting.ON_MISMATCH);
    }
    counters.add(Counter.MISMATCHES, 1);
  }

  /** Unless it is set, the limit makes way for a call that asks for more by itself. */
  private static int mostThreads(Settings settings) {
    return settings.text(Setting.JVM_THREADS).isPresent()
        ? settings.whole(Setting.JVM_THREADS)
        : Math.max(USUAL_JVM_THREADS, settings.whole(Setting.CONCURRENCY));
  }

  public boolean hasRoom() {
    return window.hasRoom(shared.heldWeight(), pagedReads.answered(), scheduler.isUneven());
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /**
   * Starts the lookup of one input row. The first row of each table waits for its description.
   *
   * @param values the row's arguments by slot, as {@link Argument} describes; not kept
   * @param rowBytes about how much heap the row takes
   */
  public void add(@Nullable Object[] values, T row, long rowBytes) {
    counters.add(Counter.INPUT_ROWS, 1);
    Entry<T> entry = new Entry<>(row);
    try {
      entry.lookup = binder.bind(values);
    } catch (DdbQueryException failure) {
      if (entries.isEmpty() || closed.get() || Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      entry.failure = failure;
    }
    List<Read> reads = entry.lookup.reads;
    entry.results = new ReadResult[reads.size()];
    for (int i = 0; i < reads.size(); i++) {
      entry.results[i] = shared.claim(reads.get(i));
      boolean isNew = SharedResults.isNew(entry.results[i]);
      if (isNew) {
        entry.requests += router.start(entry.results[i]);
      } else {
        counters.add(Counter.CACHE_HITS, 1);
      }
      if (reads.get(i).pageSize > 0) {
        entry.paged = i == 0 ? new ArrayList<>(reads.size()) : entry.paged;
        entry.paged.add(pagedReads.add(entry.lookup, i, entry.results[i], isNew));
      }
    }
    entry.bytes = rowBytes + entry.lookup.weight() + SharedResults.ENTRY_WEIGHT * reads.size();
    window.enter(entry.requests, entry.bytes);
    entries.add(entry);
  }

  /** Sends batches that are not full. Call it when no more rows will come for now. */
  public void flush() {
    router.flushAll();
  }

  /** The input row whose results come next. */
  public T head() {
    return entries.element().row;
  }

  /** Whether there is a head, and all its results have arrived. */
  public boolean headIsReady() {
    Entry<T> head = entries.peek();
    if (head == null) {
      return false;
    }
    if (!head.paged.isEmpty()) {
      pagedReads.readAhead();
      return head.paged.stream().allMatch(PagedRead::hasArrived);
    }
    for (ReadResult result : head.results) {
      if (!result.done) {
        return false;
      }
    }
    return true;
  }

  /**
   * Waits for the head's next result. The array is reused by the next call. Null means that the
   * head has no more and has been removed. After a failure, only {@link #close} may be called.
   */
  public @Nullable Object @Nullable [] next() {
    try {
      Step step = advance();
      while (step == Step.WAITING) {
        ReadResult awaited = reader.awaited();
        workers.await(awaited::hasNews, awaited.order);
        step = advance();
      }
      return step == Step.ROW ? reader.row() : null;
    } catch (StoredValueException e) {
      throw forUser(e);
    }
  }

  /**
   * As {@link #next}, but it never waits.
   *
   * @param whenReady after {@link Step#WAITING}, is run once it is worth polling again. It runs on
   *     any thread, under a lock, so it should do no more than schedule that poll.
   */
  public Step poll(Runnable whenReady) {
    try {
      Step step = advance();
      while (step == Step.WAITING && hasNews(reader.awaited(), whenReady)) {
        step = advance();
      }
      return step;
    } catch (StoredValueException e) {
      throw forUser(e);
    }
  }

  private boolean hasNews(ReadResult awaited, Runnable otherwiseLater) {
    return workers.check(awaited::hasNews, awaited.order, otherwiseLater);
  }

  private DdbQueryException forUser(StoredValueException failure) {
    return plan.confidential ? failure.withoutValues() : failure;
  }

  /** The result that was found last. The array is reused for the next. */
  public @Nullable Object[] row() {
    return reader.row();
  }

  private Step advance() {
    Entry<T> head = entries.element();
    if (head.failure != null) {
      throw head.failure;
    }
    Step step = reader.advance(head.lookup, head.results, head.paged);
    if (step == Step.HEAD_DONE) {
      long resultBytes = reader.leave();
      entries.remove();
      window.leave(head.requests, head.bytes, resultBytes);
    }
    return step;
  }

  /** Whether {@link #finish} may fail if it is called now. */
  public boolean isInDoubt() {
    return reader.inDoubt() != null;
  }

  /**
   * Call it when the task has all the rows that it wants. It fails if every lookup by a key whose
   * spelling is a guess has missed, and no sample of the table could be read. Under a ledger it
   * waits until the task has earned what it has read.
   */
  public void finish() {
    workers.payOff();
    if (!isInDoubt()) {
      return;
    }
    for (Entry<T> unread : entries) {
      MissCheck check = unread.lookup.missCheck();
      if (check != null && Arrays.stream(unread.results).anyMatch(result -> result.foundAny)) {
        check.hit();
      }
    }
    MissCheck check = reader.inDoubt();
    if (check != null) {
      throw check.doubt();
    }
  }

  /** Nothing for a confidential plan: a count of items would tell of those that are hidden. */
  public TaskCounts countersForUser() {
    return plan.confidential ? new TaskCounts() : counters;
  }

  public TaskCounts counters() {
    return counters;
  }

  /** Cancels what is pending, ends all threads and connections, and logs the counts. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      workers.close();
      LOG.info("ddb_query: {}: {}", plan, counters);
    }
  }
}

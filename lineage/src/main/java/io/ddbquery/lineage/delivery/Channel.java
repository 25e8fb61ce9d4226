package io.ddbquery.lineage.delivery;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.time.Backoff;
import io.ddbquery.core.time.NanoClock;
import io.ddbquery.lineage.record.LineageRecord;
import io.ddbquery.lineage.report.Reporter;
import io.ddbquery.lineage.report.ReporterOptions;
import io.ddbquery.lineage.report.Reporters;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One reporter, with a bounded queue and a thread of its own, so that a dead one holds up neither a
 * query nor another reporter. The thread ends when there has been nothing to do for a while.
 * Sessions with equal settings share the queue, so that their records stay in order and bounded,
 * but each record is reported with the classes and the configuration of its own session.
 */
final class Channel {
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(15);
  private static final Duration FIRST_DELAY = Duration.ofMillis(100);
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);

  /** A record, and what its session would make the reporter from. */
  private static final class Entry {
    final LineageRecord record;
    final ReporterOptions options;
    final ClassLoader classLoader;

    Entry(LineageRecord record, ReporterOptions options, ClassLoader classLoader) {
      this.record = record;
      this.options = options;
      this.classLoader = classLoader;
    }
  }

  private final String name;
  private final int queueSize;
  private final int retryMillis;
  private final int shutdownMillis;
  private final Supplier<String> region;
  private final Consumer<String> warnings;
  private final NanoClock retryClock;

  /** The first is the one being delivered. */
  private final Deque<Entry> queue = new ArrayDeque<>();

  private @Nullable Worker worker;

  Channel(
      String name,
      LineageSettings limits,
      Supplier<String> region,
      Consumer<String> warnings,
      NanoClock retryClock) {
    this.retryClock = retryClock;
    this.name = name;
    this.queueSize = limits.queueSize;
    this.retryMillis = limits.retryMillis;
    this.shutdownMillis = limits.shutdownMillis;
    this.region = region;
    this.warnings = warnings;
  }

  synchronized void offer(LineageRecord record, ReporterOptions options, ClassLoader classLoader) {
    if (queue.size() >= queueSize) {
      dropped(record, "its queue is full. Mend it, or raise " + LineageSettings.QUEUE_SIZE + ".");
      return;
    }
    if (worker == null) {
      worker = new Worker().start();
    }
    queue.add(new Entry(record, options, classLoader));
    notifyAll();
  }

  synchronized boolean isAtRest() {
    return worker == null;
  }

  /** Waits until the queue is empty, or the time limit has passed since this {@code nanoTime}. */
  synchronized void flush(long since) {
    long deadline = since + TimeUnit.MILLISECONDS.toNanos(shutdownMillis);
    await(queue::isEmpty, deadline);
    for (Entry entry : queue) {
      dropped(
          entry.record, "the engine ended, and " + LineageSettings.SHUTDOWN_TIMEOUT + " ran out.");
    }
    if (worker != null && !queue.isEmpty()) {
      worker.thread.interrupt();
    }
    queue.clear();
    Worker last = worker;
    worker = null;
    notifyAll();
    // A user's reporter may hold records until it is closed.
    await(() -> last == null || last.finished, deadline);
  }

  private synchronized void await(Supplier<Boolean> done, long deadline) {
    try {
      while (!done.get() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void dropped(LineageRecord record, String reason) {
    warn(
        String.format(
            "dropped the record of %s (query %s): %s",
            record.outputKey(), record.metadata.queryId, reason));
  }

  private void warn(String problem) {
    warnings.accept("reporter " + name + " " + problem);
  }

  private static String reasonOf(Throwable failure) {
    if (failure instanceof DdbQueryException) {
      return ((DdbQueryException) failure).reason();
    }
    boolean inWords = failure.getClass() == IOException.class && failure.getMessage() != null;
    return inWords ? String.valueOf(failure.getMessage()) : failure.toString();
  }

  /** Serves the queue for as long as it is the channel's worker. */
  private final class Worker {
    final Thread thread = new Thread(this::run, "ddb-query-lineage-" + name);
    boolean finished;
    private @Nullable Reporter reporter;
    private @Nullable ReporterOptions madeFrom;

    Worker start() {
      thread.setDaemon(true);
      thread.start();
      return this;
    }

    private void run() {
      for (Entry entry = next(); entry != null; entry = next()) {
        String failure = null;
        try {
          deliver(entry.record.inRegion(region), reporterFor(entry));
        } catch (Throwable e) { // Whatever a user's reporter throws, the next record is due.
          failure = reasonOf(e);
        }
        settle(entry.record, failure);
      }
      try {
        closeReporter();
      } finally {
        synchronized (Channel.this) {
          finished = true;
          Channel.this.notifyAll();
        }
      }
    }

    private Reporter reporterFor(Entry entry) {
      if (madeFrom != null && !Reporters.canServe(madeFrom, entry.options)) {
        closeReporter();
      }
      thread.setContextClassLoader(entry.classLoader);
      if (reporter == null) {
        reporter = Reporters.open(entry.options);
        madeFrom = entry.options;
      }
      return reporter;
    }

    private void closeReporter() {
      try {
        if (reporter != null) {
          reporter.close();
        }
      } catch (IOException | RuntimeException | LinkageError e) {
        warn("did not close: " + reasonOf(e));
      } finally {
        reporter = null;
        madeFrom = null;
      }
    }

    private @Nullable Entry next() {
      synchronized (Channel.this) {
        long deadline = System.nanoTime() + IDLE_NANOS;
        while (equals(worker) && queue.isEmpty()) {
          try {
            TimeUnit.NANOSECONDS.timedWait(Channel.this, deadline - System.nanoTime());
          } catch (InterruptedException e) {
            // Only a flush means to end this thread, and the loop sees that.
            continue;
          }
          if (equals(worker) && queue.isEmpty() && deadline - System.nanoTime() <= 0) {
            worker = null;
          }
        }
        return equals(worker) ? queue.peek() : null;
      }
    }

    private void settle(LineageRecord record, @Nullable String failure) {
      synchronized (Channel.this) {
        if (equals(worker)) {
          if (failure != null) {
            dropped(record, failure);
          }
          queue.remove();
          Channel.this.notifyAll();
        }
      }
    }

    private void deliver(LineageRecord record, Reporter target)
        throws IOException, InterruptedException {
      Backoff backoff = new Backoff(FIRST_DELAY, LONGEST_DELAY, Duration.ofMillis(retryMillis));
      for (int attempt = 1; ; attempt++) {
        try {
          target.report(record);
          return;
        } catch (IOException e) {
          OptionalLong delay = backoff.delay(retryClock.now());
          if (!delay.isPresent()) {
            throw new IOException("gave up at attempt " + attempt + ": " + reasonOf(e));
          }
          if (attempt == 1) {
            warn("will try the record of " + record.outputKey() + " again: " + reasonOf(e));
          }
          retryClock.sleep(delay.getAsLong());
        }
      }
    }
  }
}

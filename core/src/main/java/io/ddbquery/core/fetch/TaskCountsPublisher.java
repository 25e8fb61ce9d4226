package io.ddbquery.core.fetch;

import io.ddbquery.core.time.NanoClock;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;

/** Passes the growth of a task's counts to the engine's counters, while the task runs. */
public final class TaskCountsPublisher {
  /** A check reads the clock, which takes about as long as converting an item. */
  public static final int ITEMS_PER_CHECK = 256;

  private static final long INTERVAL = TimeUnit.SECONDS.toNanos(1);

  private final TaskCounts counts;
  private final NanoClock clock;
  private final ObjLongConsumer<Counter> increment;
  private final Map<Counter, Long> published = new EnumMap<>(Counter.class);
  private long last;

  public TaskCountsPublisher(
      TaskCounts counts, NanoClock clock, ObjLongConsumer<Counter> increment) {
    this.counts = counts;
    this.clock = clock;
    this.increment = increment;
    last = clock.now();
  }

  /** Cheap enough for the task's thread to call for each input row. True if it has published. */
  public boolean publishIfDue() {
    long now = clock.now();
    if (now - last < INTERVAL) {
      return false;
    }
    last = now;
    publish();
    return true;
  }

  public synchronized void publish() {
    for (Counter counter : Counter.values()) {
      long count = counts.get(counter);
      increment.accept(counter, count - published.getOrDefault(counter, 0L));
      published.put(counter, count);
    }
  }
}

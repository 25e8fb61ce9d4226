package io.ddbquery.core.fetch;

import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.Segment;
import io.ddbquery.core.time.NanoClock;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows that a long scan is moving, even while it finds no row. For the task's thread only. */
final class ScanProgress {
  private static final long REPORT_EVERY = TimeUnit.SECONDS.toNanos(30);

  private final NanoClock clock;
  private final Runnable heartbeat;
  private final @Nullable TaskCounts counts;
  private final Consumer<String> log;
  private final long started;
  private long reported;

  /** The counts are null if the log must not show them. */
  ScanProgress(
      NanoClock clock, Runnable heartbeat, @Nullable TaskCounts counts, Consumer<String> log) {
    this.clock = clock;
    this.heartbeat = heartbeat;
    this.counts = counts;
    this.log = log;
    started = clock.now();
    reported = started;
  }

  /** The task has taken items of this read, which need not be a scan. */
  void took(Read read) {
    Segment segment = read.segment;
    if (segment == null) {
      return;
    }
    heartbeat.run();
    long now = clock.now();
    if (now - reported >= REPORT_EVERY) {
      reported = now;
      log.accept(
          "ddb_query: the scan of "
              + read.target.capacityOwner()
              + " is in segment "
              + segment.number
              + " of "
              + segment.total
              + " after "
              + TimeUnit.NANOSECONDS.toSeconds(now - started)
              + " s."
              + (counts == null
                  ? ""
                  : String.format(
                      " This task has read %s items for %s read units.",
                      counts.get(Counter.ITEMS), counts.get(Counter.READ_UNITS))));
    }
  }
}

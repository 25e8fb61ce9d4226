package io.ddbquery.core.read;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.time.Backoff;
import io.ddbquery.core.time.NanoClock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Decides whether and when a failed request is tried again. Every retry goes through here. */
public final class RetryPolicy {
  private static final Duration FIRST_DELAY = Duration.ofMillis(25);
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);
  private static final long UNREACHABLE_TIMEOUT = TimeUnit.SECONDS.toNanos(10);

  private final Backoff backoff;
  private long firstSent;

  public RetryPolicy(long timeoutNanos) {
    backoff = new Backoff(FIRST_DELAY, LONGEST_DELAY, Duration.ofNanos(timeoutNanos));
  }

  /** How many attempts have failed since the last progress. */
  public int failures() {
    return backoff.failures();
  }

  /** Starts the delays and the time limit afresh. */
  public void progressed() {
    backoff.reset();
  }

  /**
   * How many nanoseconds to wait before the next attempt, after one that was sent at this time.
   *
   * @throws DdbQueryException if there is to be none
   */
  public long delayAfter(RequestFailure failure, long sentAt, long now) {
    if (failure.kind == RequestFailure.Kind.DENIED || failure.kind == RequestFailure.Kind.FATAL) {
      throw failure;
    }
    firstSent = backoff.failures() == 0 ? sentAt : firstSent;
    long delay = backoff.delay(now).orElse(-1);
    if (failure.kind == RequestFailure.Kind.UNREACHABLE) {
      long left = UNREACHABLE_TIMEOUT - (now - firstSent);
      delay = left > 0 ? Math.min(delay, left) : -1;
    }
    if (delay < 0) {
      throw new DdbQueryException(
          String.format(
              "%s Gave up after %s attempts in %s ms. %s",
              failure.reason(),
              backoff.failures(),
              TimeUnit.NANOSECONDS.toMillis(now - firstSent),
              advice(failure)),
          failure.getCause());
    }
    return delay;
  }

  /** Makes attempts until one succeeds, and sleeps between them. For a caller that may block. */
  public <T> T run(Supplier<T> attempt, NanoClock clock) {
    try {
      while (true) {
        long sentAt = clock.now();
        try {
          return attempt.get();
        } catch (RequestFailure failure) {
          clock.sleep(delayAfter(failure, sentAt, clock.now()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DdbQueryException("interrupted while waiting to retry.", e);
    }
  }

  private static String advice(RequestFailure failure) {
    switch (failure.kind) {
      case THROTTLED:
        return failure.throttling.advice + ", or raise " + Setting.RETRY_TIMEOUT_MS + ".";
      case UNREACHABLE:
        return "Check " + Setting.REGION + ", " + Setting.ENDPOINT + " and the network.";
      default:
        return String.format(
            "Check the network, or raise %s or %s.",
            Setting.REQUEST_TIMEOUT_MS, Setting.RETRY_TIMEOUT_MS);
    }
  }
}

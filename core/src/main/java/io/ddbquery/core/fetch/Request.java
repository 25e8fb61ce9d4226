package io.ddbquery.core.fetch;

import io.ddbquery.core.read.Meter;
import io.ddbquery.core.read.RetryPolicy;
import io.ddbquery.core.read.TableClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call to DynamoDB, through all its attempts. All but {@link #send} runs under the workers'
 * lock. The defaults are those of a call that reads no items: see {@link TargetRequest}.
 */
abstract class Request {
  /** The least order among the results that it serves. */
  final long order;

  final RetryPolicy retries;

  /** When a delayed request may go, or when a running one went. */
  long time;

  /** The read units that this attempt has paid in advance, from the budget. */
  double deposit;

  /** The read units that this attempt holds of the {@link TotalLimit}. */
  double reserved;

  /** The bytes of this attempt's response that have been counted so far. */
  long bytesRead;

  /** Whether the last response was too heavy to read to its end. */
  boolean cutShort;

  /** Whether this attempt repeats one that did not get all that it asked for. */
  boolean repeated;

  /** The place of this attempt among all that were sent. */
  long number;

  /** The worker that is making this attempt. */
  @Nullable Thread sender;

  /** Shared with the copies of this attempt, of which only the first answer counts. */
  private @Nullable Race race;

  private static final class Race {
    final List<Request> runners = new ArrayList<>();
    boolean won;
  }

  Request(long order, RetryPolicy retries) {
    this.order = order;
    this.retries = retries;
  }

  abstract String table();

  /** Names what is read, for the log. */
  abstract String subject();

  /** Null if it costs no read units. */
  @Nullable ReadBudget budget() {
    return null;
  }

  /** Decides how much the next attempt asks for, if there is a choice. */
  void fitInto(double units) {}

  /** Gives up what did not fit, as a request of its own. */
  @Nullable Request splitOff() {
    return null;
  }

  /** The read units to pay in advance. With nothing to go by, it is the worst case. */
  double estimate() {
    return 0;
  }

  /** The read units to assume for an answer that was lost. */
  double likelyUnits() {
    return 0;
  }

  /** The most read units that the next attempt could cost. */
  double worstCase() {
    return 0;
  }

  /** The read units that the answer cost. */
  double units() {
    return 0;
  }

  /** Whether this attempt could not ask for less. */
  boolean asksForOneItem() {
    return true;
  }

  void wasTooHeavy() {}

  /** Whether nobody wants its answer any more. */
  boolean isDropped() {
    return false;
  }

  /** A request for just what this attempt asks for; null if there can be none. */
  @Nullable Request copy() {
    return null;
  }

  final void raceWith(Request original) {
    if (original.race == null) {
      original.race = new Race();
      original.race.runners.add(original);
    }
    race = original.race;
    race.runners.add(this);
  }

  /** The attempts in its race that have not ended; none if it is in no race. */
  final List<Request> runners() {
    return race == null ? Collections.emptyList() : race.runners;
  }

  final boolean isRacing() {
    return race != null;
  }

  /** Whether a copy of it has been answered. */
  final boolean isSuperseded() {
    return race != null && race.won;
  }

  /** Ends this attempt. True if its outcome counts: it is the first answer, or the last failure. */
  final boolean decides(boolean answered) {
    Race ended = race;
    race = null;
    if (ended == null) {
      return true;
    }
    ended.runners.remove(this);
    boolean decides = !ended.won && (ended.runners.isEmpty() || answered);
    ended.won |= decides;
    return decides;
  }

  /** Makes one attempt, and keeps the answer for {@link #deliver}. */
  abstract void send(TableClient client, Meter meter);

  /** Hands the answer over, and submits what is left to ask. */
  abstract Receipt deliver(Scheduler scheduler, long now);

  abstract void fail(RuntimeException failure, Scheduler scheduler);

  /** What one answer held. */
  static final class Receipt {
    final int items;

    /** The weight of the items that now wait for the task. */
    final long bytes;

    /** The share of the answer that DynamoDB held back for lack of capacity. */
    final double throttled;

    Receipt(int items, long bytes, double throttled) {
      this.items = items;
      this.bytes = bytes;
      this.throttled = throttled;
    }
  }
}

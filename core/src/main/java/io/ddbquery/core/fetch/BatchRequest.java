package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.read.Meter;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.time.Backoff;
import io.ddbquery.core.value.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads whole keys with one BatchGetItem, and matches its unordered answer to them. */
final class BatchRequest extends TargetRequest {
  /**
   * The read units of 1 MB, read consistently. DynamoDB leaves keys out past 1 MB from a partition,
   * or 16 MB in all, and that is no lack of capacity.
   */
  private static final double UNITS_OF_A_MEGABYTE = 256;

  private static final Duration FIRST_PAUSE = Duration.ofMillis(25);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  /** Each answer that leaves keys out also brings some, so these pauses need no end. */
  private static final Duration NO_END = Duration.ofDays(365);

  /** The pauses before asking again for keys that were left out. */
  private final Backoff pauses;

  private List<ReadResult> results;
  private int fitting;

  // The last answer: for each result its item, or null, and whether it was left out.
  private @Nullable Item[] found = {};
  private final BitSet unprocessed = new BitSet();
  private double units;

  /** The results must be in order, and distinct. */
  BatchRequest(List<ReadResult> results, TargetBatcher batcher) {
    this(results, batcher, new Backoff(FIRST_PAUSE, LONGEST_PAUSE, NO_END));
  }

  private BatchRequest(List<ReadResult> results, TargetBatcher batcher, Backoff pauses) {
    super(results.get(0).order, batcher);
    this.results = results;
    this.fitting = results.size();
    this.pauses = pauses;
  }

  @Override
  Estimate price() {
    return batcher.unitsPerKey;
  }

  @Override
  int quantity() {
    return fitting;
  }

  @Override
  void fitInto(double spendable) {
    // A copy must ask for all that its original does.
    fitting =
        isRacing()
            ? results.size()
            : Math.min(results.size(), Math.min(mostItems(), price().howManyIn(spendable)));
  }

  @Override
  @Nullable Request splitOff() {
    if (results.size() == fitting) {
      return null;
    }
    List<ReadResult> rest = new ArrayList<>(results.subList(fitting, results.size()));
    results = new ArrayList<>(results.subList(0, fitting));
    return new BatchRequest(rest, batcher);
  }

  @Override
  boolean asksForOneItem() {
    return fitting == 1;
  }

  @Override
  double units() {
    return Math.max(units, (results.size() - unprocessed.cardinality()) * ReadBudget.LEAST_UNITS);
  }

  @Override
  boolean isDropped() {
    for (int i = 0; i < results.size(); i++) {
      if (!results.get(i).dropped) {
        return false;
      }
    }
    return true;
  }

  @Override
  Request copy() {
    return new BatchRequest(results, batcher, pauses);
  }

  @Override
  void send(TableClient client, Meter meter) {
    List<Read> reads = new ArrayList<>(results.size());
    Map<Read, Integer> positions = new HashMap<>(2 * results.size());
    for (ReadResult result : results) {
      positions.put(result.read, reads.size());
      reads.add(result.read);
    }
    Page page = client.batchGet(batcher.target, reads, meter);
    if (page.unprocessed.size() >= reads.size()) {
      throw new RequestFailure(
          RequestFailure.Kind.THROTTLED,
          "BatchGetItem on " + subject() + " was throttled (no key was processed).",
          null);
    }
    found = new Item[reads.size()];
    for (Item item : page.items) {
      found[position(positions, item)] = item;
    }
    for (Item key : page.unprocessed) {
      unprocessed.set(position(positions, key));
    }
    units = page.units;
  }

  /** An item that matches no key would leave that key looking like a miss. */
  private int position(Map<Read, Integer> positions, Item item) {
    Integer position = positions.get(Read.of(batcher.target, item));
    if (position == null) {
      throw new DdbQueryException(
          String.format(
              "BatchGetItem on %s returned a key that was not asked for. Set %s=1.",
              subject(), Setting.BATCH_SIZE));
    }
    return position;
  }

  @Override
  Receipt deliver(Scheduler scheduler, long now) {
    List<ReadResult> left = new ArrayList<>();
    long bytes = 0;
    int items = 0;
    for (int i = 0; i < results.size(); i++) {
      Item item = found[i];
      if (item == null && unprocessed.get(i)) {
        left.add(results.get(i));
      } else {
        bytes +=
            results
                .get(i)
                .deliver(
                    item == null ? Collections.emptyList() : Collections.singletonList(item), true);
        items += item == null ? 0 : 1;
      }
    }
    price().observe(units() / (results.size() - left.size()));
    batcher.weighed(items, bytes);
    boolean large = units * (batcher.target.consistent ? 1 : 2) >= UNITS_OF_A_MEGABYTE;
    boolean throttled = !left.isEmpty() && !large;
    if (throttled) {
      scheduler.retry(new BatchRequest(left, batcher, pauses), now + pauses.delay(now).orElse(0));
    } else if (!left.isEmpty()) {
      scheduler.submit(new BatchRequest(left, batcher));
    }
    return new Receipt(items, bytes, throttled ? (double) left.size() / results.size() : 0);
  }

  @Override
  void fail(RuntimeException failure, Scheduler scheduler) {
    if (failure instanceof RequestFailure
        && ((RequestFailure) failure).kind == RequestFailure.Kind.DENIED) {
      batcher.batchesDenied();
      results.forEach(result -> scheduler.submit(new QueryRequest(result, batcher)));
    } else {
      results.forEach(result -> result.fail(failure));
    }
  }
}

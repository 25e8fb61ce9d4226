package io.ddbquery.core.fetch;

import io.ddbquery.core.read.Read;
import io.ddbquery.core.value.Item;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Lets rows with equal reads share one result: while it is under way, and afterwards from a cache
 * of bounded weight that keeps misses too. For the task's thread only.
 */
final class SharedResults {
  /** A result and its entries in the map and the queue. */
  static final long ENTRY_WEIGHT = 128;

  /**
   * After this many evictions with no hit, keys do not seem to repeat, and few results are kept.
   */
  private static final int FUTILE_EVICTIONS = 1024;

  private static final int KEPT_ONE_IN = 16;

  /** The orders between two claims are for the reads that the first one's items lead to. */
  static final int ORDERS_PER_CLAIM = 1 << 16;

  private final Map<Read, ReadResult> known = new HashMap<>();

  /** Oldest first. One that has been used again goes round once more before it is evicted. */
  private final Queue<ReadResult> cached = new ArrayDeque<>();

  private final long cacheBytes;
  private final long holdBytes;
  private long cacheWeight;
  private long heldWeight;
  private long evictionsSinceHit;
  private long lastOrder = ReadResult.NOW;

  /**
   * The hold is for results that rows still in the window will want again. It must be as large as
   * the window lets them get: a result that finds no room is read again for each row, one by one.
   */
  SharedResults(long cacheBytes, long holdBytes) {
    this.cacheBytes = cacheBytes;
    this.holdBytes = holdBytes;
  }

  /** The result for this read. If it has one reader and no items, it is new and must be started. */
  ReadResult claim(Read read) {
    ReadResult result = known.get(read);
    if (result != null) {
      return claimAgain(result);
    }
    result = new ReadResult(read, nextOrder());
    result.readers = 1;
    known.put(read, result);
    return result;
  }

  long nextOrder() {
    lastOrder += ORDERS_PER_CLAIM;
    return lastOrder;
  }

  /**
   * As {@link #claim}, for a result that is needed in this turn, and must not wait for later ones.
   */
  ReadResult claim(Read read, long order) {
    ReadResult result = known.get(read);
    if (result != null && (result.done || result.order <= order)) {
      return claimAgain(result);
    }
    result = new ReadResult(read, order);
    result.readers = 1;
    known.put(read, result);
    return result;
  }

  /** As {@link #claim}, for the row at the head, which must not wait behind later rows. */
  ReadResult claimNow(Read read) {
    ReadResult other = known.get(read);
    if (other != null && other.items != null) {
      return claimAgain(other);
    }
    ReadResult result = new ReadResult(read, ReadResult.NOW);
    result.readers = 1;
    known.putIfAbsent(read, result);
    return result;
  }

  private ReadResult claimAgain(ReadResult result) {
    result.usedAgain = true;
    evictionsSinceHit = 0;
    if (result.readers++ == 0) {
      heldWeight += result.weight;
    }
    return result;
  }

  static boolean isNew(ReadResult result) {
    return result.readers == 1 && result.items == null;
  }

  void release(ReadResult result) {
    if (--result.readers == 0) {
      heldWeight -= result.weight;
    }
  }

  /** The weight of results that the window holds on to. */
  long heldWeight() {
    return heldWeight;
  }

  /** A larger result streams past, and is read again if another row wants it. */
  long largestKept() {
    return Math.max(holdBytes / 2, cacheBytes / 4);
  }

  /** The first reader has seen all of the result. False if there is no room to keep it. */
  boolean keep(ReadResult result, List<Item> items, long itemWeight) {
    long weight = ENTRY_WEIGHT + result.read.weight() + itemWeight;
    if (result.readers > 1 && heldWeight + weight > holdBytes) {
      return false;
    }
    result.items = items;
    result.weight = weight;
    heldWeight += weight;
    if (result.read.target.consistent || weight > cacheBytes || isFutile()) {
      forget(result);
    } else {
      cached.add(result);
      cacheWeight += weight;
      evict();
    }
    return true;
  }

  private boolean isFutile() {
    // Not every 16th: that could miss a key for ever, in input whose period is a multiple.
    return evictionsSinceHit > FUTILE_EVICTIONS
        && ThreadLocalRandom.current().nextInt(KEPT_ONE_IN) != 0;
  }

  void forget(ReadResult result) {
    known.remove(result.read, result);
  }

  /** Rows that have claimed a result still get it. */
  void forgetAll() {
    known.clear();
    cached.clear();
    cacheWeight = 0;
  }

  private void evict() {
    while (cacheWeight > cacheBytes) {
      ReadResult oldest = cached.remove();
      if (oldest.usedAgain) {
        oldest.usedAgain = false;
        cached.add(oldest);
      } else {
        cacheWeight -= oldest.weight;
        evictionsSinceHit++;
        forget(oldest);
      }
    }
  }
}

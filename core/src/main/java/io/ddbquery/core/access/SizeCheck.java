package io.ddbquery.core.access;

import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.Meter;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.Segment;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.read.Target;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Measures a table or an index by scanning a small share of it. The size that DescribeTable gives
 * is hours old, and is zero for a new table.
 */
final class SizeCheck {
  /** An eventually consistent read costs one unit for this much. */
  static final long BYTES_PER_UNIT = 8192;

  private static final long SAMPLE_BYTES = 64 * 1024;

  /** One page holds this share of any table up to 4 GB. */
  private static final int FIRST_SHARE = 4096;

  private static final int GROWTH = 8;
  private static final int MOST_ITEMS = 4096;

  /** A sample that costs less says too little, so a larger share is read. */
  private static final double LEAST_UNITS = 4;

  /** A sample is never exact, so it overrules the description only beyond this factor. */
  private static final double TOLERANCE = 1.5;

  private final TableClient client;
  private final Target target;

  SizeCheck(TableClient client, TableSchema table, IndexSchema index) {
    this.client = client;
    Set<String> keys = new LinkedHashSet<>(table.primary.keyNames());
    keys.addAll(index.keyNames());
    target = new Target(table, index, false, false, new ArrayList<>(keys));
  }

  /** Null if a page cannot hold its segment. */
  @Nullable Long bytes() {
    long described = target.index.bytes;
    long share = Math.min(Segment.MOST_SEGMENTS, Math.max(FIRST_SHARE, described / SAMPLE_BYTES));
    for (; ; share = Math.max(1, share / GROWTH)) {
      Page page = firstPage((int) share, 0);
      if (page.lastKey != null) {
        return null;
      }
      if (page.units >= LEAST_UNITS || share == 1) {
        long measured = (long) (page.units * BYTES_PER_UNIT * share);
        return measured > TOLERANCE * described ? measured : described;
      }
    }
  }

  /** One small page, which tells a large table from a small one. */
  long leastBytes() {
    double units = firstPage(FIRST_SHARE, 0).units;
    // Even an empty page costs half a unit.
    return (long) (Math.max(0, units - 0.5) * BYTES_PER_UNIT * FIRST_SHARE);
  }

  /** The keys of the first items. Those of one partition come together. */
  Page firstItems() {
    for (int limit = 1; ; limit *= GROWTH) {
      Page page = firstPage(1, limit);
      if (page.lastKey == null || page.units >= LEAST_UNITS || limit >= MOST_ITEMS) {
        return page;
      }
    }
  }

  private Page firstPage(int segments, int limit) {
    Read read = Read.scan(target, new Segment(0, segments, Segment.NO_LIMIT), null);
    return client.query(read, null, limit, Meter.NONE);
  }
}

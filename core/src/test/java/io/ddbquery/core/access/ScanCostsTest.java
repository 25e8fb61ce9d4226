package io.ddbquery.core.access;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;
import static io.ddbquery.core.access.ReadRequest.NO_LIMIT;
import static io.ddbquery.core.call.Operator.EQ;
import static io.ddbquery.core.call.Operator.IN;
import static io.ddbquery.core.call.Operator.LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.core.Calls;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.Meter;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.read.Target;
import io.ddbquery.core.value.Item;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ScanCostsTest {
  private static final long MB = 1 << 20;
  private static final String SCAN = "dynamodb.query.scan";

  /** Prices Scan pages as DynamoDB does, for a table whose bytes are spread evenly. */
  private static final class PricedTable implements TableClient {
    final long bytes;
    double units;
    boolean deniesScans;

    /** The items of the index, each of 100 bytes, which are sorted into partitions of one size. */
    long items;

    int itemsPerKey = 1;

    PricedTable(long bytes) {
      this.bytes = bytes;
    }

    static double price(long bytes) {
      return Math.max(1, Math.ceil(bytes / 4096.0)) / 2;
    }

    @Override
    public Page query(Read read, Item start, int limit, Meter meter) {
      if (deniesScans) {
        throw new RequestFailure(RequestFailure.Kind.DENIED, "Scan was denied.", null);
      }
      if (limit > 0) {
        List<Item> first =
            LongStream.range(0, Math.min(limit, items))
                .mapToObj(n -> Calls.item("kind", "k" + n / itemsPerKey))
                .toList();
        units += price(100L * first.size());
        return new Page(
            first,
            limit < items ? first.get(limit - 1) : null,
            List.of(),
            price(100L * first.size()));
      }
      long share = (read.target.index.name == null ? bytes : 100 * items) / read.segment.total;
      double price = price(Math.min(share, MB));
      units += price;
      return new Page(List.of(), share > MB ? Calls.item("cust", "a") : null, List.of(), price);
    }

    @Override
    public TableSchema describe(String table) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Page batchGet(Target target, List<Read> reads, Meter meter) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void abandon(Thread caller) {}

    @Override
    public void closeIdleConnections() {}

    @Override
    public void close() {}
  }

  private PricedTable table;
  private Things things;

  private void source(long bytes, long described, String setting, String value) {
    table = new PricedTable(bytes);
    things =
        new Things(Things.table("cust seq", described), table, "dynamodb.query." + setting, value);
  }

  private Access<Object> join() {
    return things.plan(things.all(things.on("cust", EQ, "o.cust").with(PER_ROW)));
  }

  private CountFirst<Object> countFirst(long mostKeys) {
    return things.source.costs.countFirst(join(), mostKeys).orElseThrow();
  }

  @Property(tries = 300, seed = "29")
  void aJoinCostsAtMostTwiceTheBetterPlan(@ForAll long seed) {
    Random random = new Random(seed);
    long bytes = (long) Math.pow(2, 8 + 24 * random.nextDouble());
    long described = random.nextInt(4) == 0 ? 0 : (long) (bytes * Math.pow(random.nextDouble(), 3));
    long keys = (long) Math.pow(2, 24 * random.nextDouble());
    source(bytes, described, "scan", "cheaper");
    long threshold = countFirst(Long.MAX_VALUE).threshold;
    double scan = PricedTable.price(bytes);
    double lookups = keys / 2.0;
    assertThat(threshold).isGreaterThanOrEqualTo(256);
    assertThat(table.units).isLessThanOrEqualTo(128);
    assertThat(keys < threshold ? lookups : scan)
        .isLessThanOrEqualTo(Math.max(128, 1.7 * Math.min(scan, lookups)));
  }

  /** A join on kind that reads note, which the index lacks. The table's items have 1 KB. */
  private long thresholdThroughIndex(long items, int itemsPerKey, long limit, String... settings) {
    table = new PricedTable(1024 * items);
    table.items = items;
    table.itemsPerKey = itemsPerKey;
    IndexSchema primary =
        new IndexSchema(null, false, Things.keys("cust"), null, 1, true, table.bytes, items);
    things =
        new Things(
            new TableSchema("Things", primary, List.of(Things.global("byKind", "kind", ""))),
            table,
            settings);
    Access<Object> join =
        things.plan(
            new ReadRequest<>(
                things.columns("note"),
                List.of(things.on("kind", EQ, "o.kind").with(PER_ROW)),
                true,
                limit));
    return things.source.costs.countFirst(join, Long.MAX_VALUE).orElseThrow().threshold;
  }

  @Property(tries = 200, seed = "29")
  void fetchesFromTheTableArePricedToo(@ForAll long seed, @ForAll boolean namesIndex) {
    Random random = new Random(seed);
    long items = (long) Math.pow(2, 12 + 10 * random.nextDouble());
    int itemsPerKey = (int) Math.pow(2, 7 * random.nextDouble());
    long keys = (long) Math.pow(2, 8 + 16 * random.nextDouble());
    long threshold =
        namesIndex
            ? thresholdThroughIndex(
                items, itemsPerKey, NO_LIMIT, SCAN, "cheaper", "dynamodb.query.index", "byKind")
            : thresholdThroughIndex(items, itemsPerKey, NO_LIMIT, SCAN, "cheaper");
    double scan =
        namesIndex ? PricedTable.price(100 * items) + items / 2.0 : PricedTable.price(table.bytes);
    double lookups = (keys + Math.min(items, keys * itemsPerKey)) / 2.0;
    assertThat(table.units + (keys < threshold ? lookups : scan))
        .isLessThanOrEqualTo(2 * Math.min(scan, lookups) + 128);
  }

  @Test
  void aLimitForEachKeyBoundsItsFetches() {
    assertThat(thresholdThroughIndex(400_000, 64, NO_LIMIT, SCAN, "cheaper")).isEqualTo(1539);
    assertThat(thresholdThroughIndex(400_000, 64, 1, SCAN, "cheaper")).isEqualTo(50_000);
  }

  @Test
  void onlyAJoinOnEqualKeysCountsAndOnlyWhereAllowed() {
    source(8 * MB, 8 * MB, "scan", "never");
    assertThat(things.source.costs.countFirst(join(), Long.MAX_VALUE)).isEmpty();
    source(8 * MB, 8 * MB, "scan", "cheaper");
    Access<Object> asOf =
        things.plan(
            things.all(
                things.on("cust", EQ, "o.cust").with(PER_ROW),
                things.on("seq", LE, "o.seq").with(PER_ROW)));
    assertThat(things.source.costs.countsFirst(asOf)).isFalse();
    assertThat(countFirst(255).mayScan()).isFalse();
    assertThat(table.units).isZero();
    assertThat(countFirst(2047).mayScan()).isFalse();
    assertThat(things.source.explain(countFirst(Long.MAX_VALUE)))
        .endsWith("a scan costs about 1024 read units; scans instead from 2048 distinct keys");
  }

  @Test
  void aSizeThatCannotBeCheckedIsNeverScanned() {
    source(MB, MB, "scan", "cheaper");
    table.deniesScans = true;
    assertThat(countFirst(Long.MAX_VALUE).mayScan()).isFalse();
    source(100_000 * MB, 0, "scan", "cheaper");
    assertThat(countFirst(Long.MAX_VALUE).mayScan()).isFalse();
    assertThat(table.units).isEqualTo(128);
  }

  @Test
  void aLongListOfConstantsBecomesAScan() {
    source(8 * MB, 8 * MB, "scan", "cheaper");
    assertThat(IntStream.of(2047, 2048, 20_000))
        .map(keys -> things.on("cust", IN, IntStream.range(0, keys).boxed().toArray()))
        .map(list -> things.source.costs.cheaper(things.plan(things.all(list))).kind)
        .containsExactly(Access.Kind.LOOKUP, Access.Kind.SCAN, Access.Kind.SCAN);
    Predicate<Object> seqs = things.on("seq", IN, IntStream.range(0, 5000).boxed().toArray());
    assertThat(
            things.source.costs.cheaper(things.plan(things.all(things.on("cust", EQ, "a"), seqs)))
                .kind)
        .as("a long list on the sort key is one range")
        .isEqualTo(Access.Kind.LOOKUP);
  }

  @Test
  void aScanHasTheTasksThatItsSizeCallsFor() {
    source(MB, MB, "scan", "allow");
    assertThat(things.source.costs.split(16).tasks).isEqualTo(1);
    source(40 * MB, 40 * MB, "scan", "allow");
    assertThat(things.source.costs.split(2).tasks).isEqualTo(2);
    assertThat(things.source.costs.split(2).segments).isEqualTo(40);
    source(1000 * MB, 0, "scan", "allow");
    assertThat(things.source.costs.split(1).tasks).isEqualTo(8);
    source(MB, MB, "tasks", "3");
    assertThat(things.source.costs.split(1).segments).isEqualTo(24);
  }
}

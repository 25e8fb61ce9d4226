package io.ddbquery.aws.dynamodb;

import io.ddbquery.aws.auth.CredentialContext;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.read.Meter;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.RetryPolicy;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.read.Target;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.time.NanoClock;
import io.ddbquery.core.value.Item;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Blocking, retried looks at a table, for an admin's tools. Failures are {@link DdbQueryException}.
 */
public final class TableProbe implements AutoCloseable {
  /** Bounds what a sample costs a live table: a page reads at most 1 MB. */
  private static final int MOST_PAGES = 4;

  private final DynamoDbClient dynamoDb;
  private final long retryNanos;
  private final NanoClock clock;

  public TableProbe(Settings settings, CredentialContext session) {
    this(settings, session, NanoClock.SYSTEM);
  }

  TableProbe(Settings settings, CredentialContext session, NanoClock clock) {
    this.clock = clock;
    dynamoDb = new DynamoDbClient(settings, session);
    retryNanos = TimeUnit.MILLISECONDS.toNanos(settings.whole(Setting.RETRY_TIMEOUT_MS));
  }

  public TableSchema describe(String table) {
    return retried(() -> dynamoDb.describe(table));
  }

  /** The attribute by which the table's items expire. Empty too if one attempt cannot tell. */
  public Optional<String> ttlAttribute(String table) {
    try {
      return dynamoDb.ttlAttribute(table);
    } catch (RequestFailure unknown) {
      return Optional.empty();
    }
  }

  /**
   * The first items of a Scan of the table or an index, as one page: at most this many, and at most
   * 4 MB. The page has a last key if there may be more.
   */
  public Page sample(String table, @Nullable String index, int most) {
    List<Item> items = new ArrayList<>();
    Item next = null;
    int pages = 0;
    double units = 0;
    do {
      Item start = next;
      Page page = retried(() -> dynamoDb.scan(table, index, start, most - items.size()));
      items.addAll(page.items);
      units += page.units;
      next = page.lastKey;
    } while (next != null && items.size() < most && ++pages < MOST_PAGES);
    return new Page(items, next, Collections.emptyList(), units);
  }

  /** Asks for an item by its key in the table or an index, with Query. Returns at most one. */
  public List<Item> query(TableSchema table, @Nullable String index, Item key) {
    Read read = Read.of(target(table, index), key);
    return retried(() -> dynamoDb.query(read, null, 1, Meter.NONE)).items;
  }

  /** Asks for an item by its primary key, with BatchGetItem. */
  public List<Item> batchGet(TableSchema table, Item key) {
    Read read = Read.of(target(table, null), key);
    return retried(
            () -> dynamoDb.batchGet(read.target, Collections.singletonList(read), Meter.NONE))
        .items;
  }

  private static Target target(TableSchema table, @Nullable String index) {
    return new Target(table, table.index(index), false, false, Collections.emptyList());
  }

  private <T> T retried(Supplier<T> attempt) {
    return new RetryPolicy(retryNanos).run(attempt, clock);
  }

  @Override
  public void close() {
    dynamoDb.close();
  }
}

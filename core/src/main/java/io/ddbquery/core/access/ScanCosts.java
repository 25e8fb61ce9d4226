package io.ddbquery.core.access;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.settings.ScanPolicy;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Weighs lookups against a scan of one source, in read units. It checks the size at most once, so
 * it should live no longer than a statement: the right to scan can end at any time.
 */
public final class ScanCosts {
  /** Fewer keys cost less than a check of the size may, and are always looked up. */
  private static final long LEAST_KEYS = 256;

  /** A lookup costs at least as much as scanning this many bytes. */
  private static final long BYTES_PER_LOOKUP = 4096;

  private static final long MOST_ITEM_BYTES = 400 * 1024;

  private final Supplier<TableSchema> table;
  private final @Nullable String namedIndex;
  private final Settings settings;
  private final Supplier<TableClient> clients;
  private boolean isChecked;
  private Optional<Long> checkedBytes = Optional.empty();

  /** Each client is closed after a few requests. */
  public ScanCosts(
      Supplier<TableSchema> table,
      @Nullable String namedIndex,
      Settings settings,
      Supplier<TableClient> clients) {
    this.table = table;
    this.namedIndex = namedIndex;
    this.settings = settings;
    this.clients = clients;
  }

  /** Whether a join with this access needs {@link #countFirst}. This reads nothing. */
  public boolean countsFirst(Access<?> access) {
    return settings.scanPolicy() != ScanPolicy.NEVER
        && access.isLookup()
        && access.isPerRow()
        && access.pushed.stream().allMatch(one -> !one.is(PER_ROW) || one.operator.isExact());
  }

  /**
   * Empty if the join is to look its rows up as they come: scans are not allowed, or it is no join
   * on equal keys. A key is one combination of the values that the input row gives to the lookup.
   *
   * @param mostKeys what the input is certain not to exceed, or {@link Long#MAX_VALUE}
   */
  public <V> Optional<CountFirst<V>> countFirst(Access<V> access, long mostKeys) {
    if (!countsFirst(access)) {
      return Optional.empty();
    }
    long threshold = threshold(access, mostKeys);
    return Optional.of(new CountFirst<>(access, scanFor(access), threshold));
  }

  /**
   * For a lookup by constants: the same, or a scan if its lists are so long that one is cheaper.
   */
  public <V> Access<V> cheaper(Access<V> access) {
    boolean scans =
        settings.scanPolicy() != ScanPolicy.NEVER
            && (access.isLookup() || access.kind == Access.Kind.LOOKUP_EACH)
            && access.pushed.stream().noneMatch(one -> one.is(PER_ROW))
            // A limit on the whole use ends the lookups early.
            && (access.request.limit == ReadRequest.NO_LIMIT
                || !access.request.order.isEmpty()
                || !access.request.groups.isEmpty())
            && threshold(access, 1) == 1;
    return scans ? scanFor(access) : access;
  }

  private static <V> Access<V> scanFor(Access<V> access) {
    return new Access<>(Access.Kind.SCAN, access.request, Collections.emptyList(), null, null);
  }

  private long threshold(Access<?> access, long mostKeys) {
    double lookupsPerKey = access.readsPerRow();
    if (mostKeys * lookupsPerKey < LEAST_KEYS
        || access.pushed.stream().anyMatch(one -> one.is(Predicate.Trait.REQUIRED))
        || !checkedBytes().isPresent()) {
      return CountFirst.NEVER;
    }
    double lookups = lookupsPerScan(access);
    long threshold = (long) Math.ceil(Math.max(LEAST_KEYS, lookups) / lookupsPerKey);
    return mostKeys < threshold ? CountFirst.NEVER : threshold;
  }

  /** How many lookups cost as much as one scan. Each fetch from the table counts as a lookup. */
  private double lookupsPerScan(Access<?> access) {
    long lookups = bytes() / BYTES_PER_LOOKUP;
    if (!access.fetchesFromTable()) {
      return lookups;
    }
    Optional<Page> sample = check(access.index(), SizeCheck::firstItems);
    if (namedIndex == null) {
      return lookups / (1 + sample.map(page -> access.itemsPerRead(page.items)).orElse(1.0));
    }
    // A scan of an index that lacks attributes fetches every item from the table as well.
    double lookupsPerFetch = Math.ceil((double) itemBytes() / BYTES_PER_LOOKUP);
    return sample
        .map(page -> lookups + itemsOfIndex(page) * lookupsPerFetch)
        .orElse(Double.MAX_VALUE);
  }

  private double itemsOfIndex(Page first) {
    double share = first.lastKey == null ? 1 : first.units * SizeCheck.BYTES_PER_UNIT / bytes();
    return first.items.size() / share;
  }

  /** The size of what a scan reads, by a sample. Empty if none could be taken. */
  public synchronized Optional<Long> checkedBytes() {
    if (!isChecked) {
      isChecked = true;
      checkedBytes = check(scanned(), SizeCheck::bytes);
    }
    return checkedBytes;
  }

  private IndexSchema scanned() {
    return table.get().index(namedIndex);
  }

  /** Lookups may work where the check fails, as when Scan is denied. */
  private <T> Optional<T> check(IndexSchema index, Function<SizeCheck, @Nullable T> measure) {
    TableSchema schema = table.get();
    try (TableClient client = clients.get()) {
      return Optional.ofNullable(measure.apply(new SizeCheck(client, schema, index)));
    } catch (DdbQueryException failed) {
      return Optional.empty();
    }
  }

  /** The size of what a scan reads: as checked, or else as described. It is 0 if it is unknown. */
  public synchronized long bytes() {
    return checkedBytes.orElse(scanned().bytes);
  }

  /** The described size of an average item, or else the most that DynamoDB allows. */
  public long itemBytes() {
    IndexSchema primary = table.get().primary;
    return primary.bytes == 0 || primary.items == 0
        ? MOST_ITEM_BYTES
        : primary.bytes / primary.items + 1;
  }

  /** The slots are the tasks that the engine can run at once at no extra cost: 1 if unknown. */
  public ScanSplit split(int slots) {
    if (settings.isSet(Setting.TASKS)) {
      return new ScanSplit(settings.whole(Setting.TASKS), bytes());
    }
    long bytes = bytes();
    return ScanSplit.bySize(
        bytes > 0 ? bytes : check(scanned(), SizeCheck::leastBytes).orElse(0L), slots);
  }
}

package io.ddbquery.core.access;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;
import static io.ddbquery.core.access.Predicate.Trait.REQUIRED;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a use of a source is read: by which key, with which predicates and limit, or without
 * a key. Calls, streams and plain SQL on every engine ask here, and only translate the answer.
 */
public final class AccessPlanner {
  private final Supplier<TableSchema> table;
  private final @Nullable String namedIndex;
  private final Membership source;
  private final IndexChoice choice;
  private final boolean mismatchGivesNull;
  private final Access.Kind keyless;

  private AccessPlanner(
      Supplier<TableSchema> table,
      @Nullable String namedIndex,
      Membership source,
      IndexChoice choice,
      boolean mismatchGivesNull,
      Access.Kind keyless) {
    this.table = table;
    this.namedIndex = namedIndex;
    this.source = source;
    this.choice = choice;
    this.mismatchGivesNull = mismatchGivesNull;
    this.keyless = keyless;
  }

  /**
   * The planner for a source that a statement names as a table.
   *
   * @param table may call DescribeTable
   * @param keyless what becomes of a use that has no key and is no preview: a scan, the connector's
   *     read or a refusal
   */
  public static AccessPlanner forPlainSql(
      Supplier<TableSchema> table, TableLayout source, Settings settings, Access.Kind keyless) {
    return new AccessPlanner(
        table,
        source.origin.get(Setting.INDEX).orElse(null),
        Membership.of(source),
        new IndexChoice(
            IndexChoice.Scope.ALL, settings.flag(Setting.CONSISTENT_READ), source.scalarColumns()),
        settings.mismatchGivesNull(),
        keyless);
  }

  /**
   * The planner for a call or a stream.
   *
   * @param namedIndex the index that the source or the call names, if any
   * @param choosesIndex whether the call may read an index if none is named
   */
  public static AccessPlanner forCall(
      TableSchema table,
      @Nullable String namedIndex,
      Membership source,
      boolean choosesIndex,
      boolean consistent) {
    IndexChoice.Scope scope = choosesIndex ? IndexChoice.Scope.GLOBAL : IndexChoice.Scope.NONE;
    return new AccessPlanner(
        () -> table,
        namedIndex,
        source,
        new IndexChoice(scope, consistent, Collections.emptyList()),
        true,
        Access.Kind.REFUSAL);
  }

  /** The key of the named index, or else of the table. */
  private IndexKey key() {
    TableSchema schema = table.get();
    return new IndexKey(schema, schema.index(namedIndex), source);
  }

  /** The keys that may take its place, by name. A named index decides which items are rows. */
  private Stream<IndexKey> otherKeys() {
    TableSchema schema = table.get();
    return schema.indexes.stream()
        .filter(index -> namedIndex == null && choice.considers(index))
        .sorted(Comparator.comparing(index -> String.valueOf(index.name)))
        .map(index -> new IndexKey(schema, index, source));
  }

  private Stream<IndexKey> allKeys() {
    return Stream.concat(Stream.of(key()), otherKeys());
  }

  public <V> Access<V> plan(ReadRequest<V> request) {
    if (request.limit == 0) {
      return withoutKey(request);
    }
    IndexKey key = key();
    if (key.openPartitionKey(request.predicates).isPresent()) {
      return best(throughIndexes(request, true)).orElseGet(() -> withoutKey(request));
    }
    Access<V> direct = lookup(key, request);
    if (direct.isWholeKey() || usesSortKey(key, direct)) {
      return direct;
    }
    return best(throughIndexes(request, false).filter(local -> usesSortKey(key, local)))
        .orElse(direct);
  }

  private static boolean usesSortKey(IndexKey key, Access<?> access) {
    return access.order() != null
        || access.keyConditions().stream().anyMatch(one -> !key.inPartition(one.column));
  }

  /** The lookups in global or in local indexes that can lose no row. */
  private <V> Stream<Access<V>> throughIndexes(ReadRequest<V> request, boolean global) {
    return givenKeys(request)
        .filter(key -> key.index.global == global)
        .filter(key -> !choice.obstacle(key, request.predicates).isPresent())
        .filter(
            key ->
                choice.scope == IndexChoice.Scope.ALL
                    || givesOrder(key, request)
                    || givenKeys(request).noneMatch(other -> givesOrder(other, request)))
        .map(key -> lookup(key, request));
  }

  private Stream<IndexKey> givenKeys(ReadRequest<?> request) {
    return otherKeys().filter(key -> !key.openPartitionKey(request.predicates).isPresent());
  }

  /** No engine sorts a call's items again, so its index has to hold the column of its ORDER BY. */
  private static boolean givesOrder(IndexKey key, ReadRequest<?> request) {
    return request.order.stream()
        .allMatch(term -> key.has(term.column) && !key.inPartition(term.column));
  }

  /** The most key conditions, then no fetch from the table, then a limit, then the first name. */
  private static <V> Optional<Access<V>> best(Stream<Access<V>> lookups) {
    return lookups.min(
        Comparator.comparing(
                (Access<V> access) ->
                    -access.keyConditions().stream().map(one -> one.column.name).distinct().count())
            .thenComparing(Access::fetchesFromTable)
            .thenComparing(access -> access.limit));
  }

  private <V> Access<V> lookup(IndexKey key, ReadRequest<V> request) {
    List<Predicate<V>> pushed = pushdown(key, request.predicates);
    if (pushed.stream().anyMatch(Predicate::isTooLong)) {
      return new Access<>(Access.Kind.LOOKUP_EACH, request, pushed, null, key);
    }
    PushedLimit limit = PushedLimit.of(key, request, pushed, mismatchGivesNull);
    return new Access<>(
        Access.Kind.LOOKUP,
        request,
        limit == null
            ? pushed
            : Lists.filter(
                withoutImplied(request.predicates), predicate -> !holdsForAll(predicate, key)),
        limit,
        key);
  }

  /**
   * Every item has its key. A read that tested for it would expect to drop items, and read ahead.
   */
  private boolean holdsForAll(Predicate<?> predicate, IndexKey key) {
    return predicate.operator == Operator.IS_NOT_NULL
        && key.has(predicate.column)
        && !PushedLimit.canBeNull(predicate.column, mismatchGivesNull);
  }

  /** The access for a use to which the engine can give no key. This describes no table. */
  public <V> Access<V> withoutKey(ReadRequest<V> request) {
    List<Predicate<V>> none = Collections.emptyList();
    if (request.limit == 0) {
      return new Access<>(Access.Kind.EMPTY, request, none, PushedLimit.any(0), null);
    }
    boolean isPreview =
        request.limit != ReadRequest.NO_LIMIT
            && request.order.isEmpty()
            && request.groups.isEmpty()
            && !request.ties
            && request.predicates.stream().noneMatch(predicate -> predicate.is(PER_ROW));
    if (!isPreview) {
      return new Access<>(keyless, request, none, null, null);
    }
    return PushedLimit.canApplyAll(request, none)
        ? new Access<>(
            Access.Kind.PREVIEW,
            request,
            withoutImplied(request.predicates),
            PushedLimit.any(request.limit),
            null)
        : new Access<>(Access.Kind.PREVIEW, request, none, null, null);
  }

  /**
   * What must be pushed, one predicate for each column of the partition key, and all on the sort
   * key.
   */
  private static <V> List<Predicate<V>> pushdown(IndexKey key, List<Predicate<V>> predicates) {
    List<Predicate<V>> pushed = Lists.filter(predicates, predicate -> predicate.is(REQUIRED));
    // A row's own key is narrower than any list that holds for all rows.
    Comparator<Predicate<V>> narrowest =
        Comparator.comparing((Predicate<V> predicate) -> predicate.isTooLong())
            .thenComparing(predicate -> !predicate.is(PER_ROW))
            .thenComparing(predicate -> predicate.values.size());
    predicates.stream()
        .filter(predicate -> key.isNarrowedBy(predicate) && key.inPartition(predicate.column))
        .sorted(narrowest)
        .forEachOrdered(
            predicate -> {
              if (pushed.stream()
                  .noneMatch(other -> other.isOn(predicate.column) && other.operator.isExact())) {
                pushed.add(predicate);
              }
            });
    predicates.stream()
        .filter(predicate -> key.isNarrowedBy(predicate) && !key.inPartition(predicate.column))
        .filter(predicate -> !predicate.is(REQUIRED) && !predicate.isTooLong())
        .forEach(pushed::add);
    return pushed;
  }

  /** A comparison already rules out NULL. */
  private static <V> List<Predicate<V>> withoutImplied(List<Predicate<V>> predicates) {
    return Lists.filter(
        predicates,
        predicate ->
            predicate.operator != Operator.IS_NOT_NULL
                || predicates.stream()
                    .noneMatch(other -> other.isOn(predicate.column) && !other.values.isEmpty()));
  }

  /** Whether a predicate on this column could make a read smaller, through any index. */
  public boolean canNarrowBy(Column column) {
    return allKeys().anyMatch(key -> key.has(column));
  }

  /** Whether some lookup needs values for this column. */
  public boolean isPartitionKey(Column column) {
    return allKeys().anyMatch(key -> key.inPartition(column));
  }

  /** Every row has its key and its templates' parts. It may lack the key of another index. */
  public boolean isNeverNull(Column column) {
    TableSchema schema = table.get();
    boolean isPresent =
        column.template != null
            || Stream.of(key(), new IndexKey(schema, schema.primary, source))
                .anyMatch(key -> key.has(column) && key.canHold(column));
    return isPresent && !PushedLimit.canBeNull(column, mismatchGivesNull);
  }

  /**
   * For the table and then for each global index that can be read, the columns that a lookup needs
   * values for. They go by the index's name, which is empty for the source's own key. A key is left
   * out if the source has no column for it.
   */
  public Map<String, List<Column>> partitionKeysByIndex() {
    Map<String, List<Column>> found = new LinkedHashMap<>();
    choice.columnsFor(key()).ifPresent(columns -> found.put("", columns));
    otherKeys()
        .filter(key -> key.index.global && !choice.closure(key.index).isPresent())
        .forEachOrdered(
            key ->
                choice
                    .columnsFor(key)
                    .ifPresent(columns -> found.put(String.valueOf(key.index.name), columns)));
    return found;
  }

  /** If a refused request gives the partition key of an index: why that index does not serve. */
  public Optional<String> obstacle(ReadRequest<?> request) {
    return givenKeys(request)
        .filter(key -> key.index.global)
        .map(key -> choice.obstacle(key, request.predicates))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  /** What the values of a call with no WHERE stand for, in order. */
  public List<Column> keyByPosition() {
    IndexKey key = key();
    List<Column> places = new ArrayList<>();
    for (KeyAttribute attribute : key.index.keys) {
      for (Column part : key.partsOf(attribute)) {
        if (part.template == null
            || places.stream()
                .noneMatch(place -> place.template != null && place.name.equals(part.name))) {
          places.add(part);
        }
      }
    }
    return places;
  }

  /** The attribute of the partition key that a refused request leaves open. */
  public KeyAttribute missingKey(ReadRequest<?> request) {
    IndexKey key = key();
    return key.openPartitionKey(request.predicates).orElse(key.index.keys.get(0));
  }

  /** The columns of that attribute's template that have no value. None if it has no template. */
  public List<String> missingParts(ReadRequest<?> request) {
    return key().openParts(missingKey(request), request.predicates).stream()
        .filter(part -> part.template != null)
        .map(part -> part.name)
        .distinct()
        .collect(Collectors.toList());
  }
}

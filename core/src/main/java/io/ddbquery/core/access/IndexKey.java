package io.ddbquery.core.access;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.KeyTemplate;
import io.ddbquery.core.spell.Spelling;
import io.ddbquery.core.spell.Spellings;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The key of a table or an index, as a source's columns make it. Every read applies the source's
 * own condition, so each answer counts that beside the predicates that it is given.
 */
final class IndexKey {
  /** The coarser of the engines' precisions, at which the most stored times tie. */
  private static final Spellings SPELLINGS = new Spellings(ChronoUnit.MICROS);

  final IndexSchema index;
  private final TableSchema table;
  private final Set<String> allKeyNames;
  private final Membership source;

  IndexKey(TableSchema table, IndexSchema index, Membership source) {
    this.table = table;
    this.index = index;
    this.source = source;
    allKeyNames = table.allKeyNames();
  }

  List<Predicate<?>> withSources(List<? extends Predicate<?>> predicates) {
    List<Predicate<?>> all = new ArrayList<>(predicates);
    all.addAll(predicatesOf(source.conditions));
    return all;
  }

  private static List<Predicate<Operand>> predicatesOf(List<PlannedCondition> conditions) {
    return Lists.map(conditions, IndexKey::predicateOf);
  }

  private static Predicate<Operand> predicateOf(PlannedCondition condition) {
    Column column = requireNonNull(condition.column);
    if (condition.alternatives.isEmpty()) {
      return Predicate.of(column, condition.operator(new Object[0]), condition.values);
    }
    return Predicate.anyOf(Lists.map(condition.alternatives, IndexKey::predicatesOf))
        .orElseThrow(IllegalStateException::new);
  }

  private Optional<KeyTemplate> templateOf(KeyAttribute key) {
    return Lists.find(source.templates, template -> template.attribute.equals(key.name));
  }

  private List<Column> templateParts(KeyAttribute key) {
    return templateOf(key)
        .map(
            template ->
                IntStream.range(0, template.parts.size())
                    .mapToObj(part -> Column.in(template, part))
                    .collect(Collectors.toList()))
        .orElse(Collections.emptyList());
  }

  /** The columns of the attribute's template; without one, the attribute as it is stored. */
  List<Column> partsOf(KeyAttribute key) {
    return templateOf(key).isPresent()
        ? templateParts(key)
        : Collections.singletonList(Column.stored(key.name));
  }

  /** Whether a condition on the column says something of this attribute. */
  boolean isIn(KeyAttribute key, Column column) {
    return readsWhole(key, column)
        || (column.template != null
            && partsOf(key).stream().anyMatch(part -> isPart(part, column)));
  }

  boolean readsWhole(KeyAttribute key, Column column) {
    return column.readsWhole(key.name)
        && column.attribute.among(allKeyNames).equals(Optional.of(key.name));
  }

  /** A column that stands in several templates is read from the first, and holds for all. */
  private static boolean isPart(Column part, Column column) {
    return part.template != null && column.template != null && part.name.equals(column.name);
  }

  boolean has(Column column) {
    return index.keys.stream().anyMatch(key -> isIn(key, column));
  }

  boolean inPartition(Column column) {
    return index.keys.stream().anyMatch(key -> key.partition && isIn(key, column));
  }

  /** False if the column reads a key attribute of a type that cannot hold it. */
  boolean canHold(Column column) {
    return index.keys.stream()
        .allMatch(key -> !readsWhole(key, column) || SPELLINGS.of(column, key.type).isPresent());
  }

  boolean isNarrowedBy(Predicate<?> predicate) {
    return inPartition(predicate.column)
        ? predicate.operator.isExact()
        : has(predicate.column) && (predicate.operator.isRange() || isSafeOr(predicate));
  }

  /** No value could stand in for one of an OR that fails to compute. */
  private static boolean isSafeOr(Predicate<?> predicate) {
    return predicate.operator == Operator.OR && !predicate.is(Predicate.Trait.FALLIBLE);
  }

  /** The parts of the attribute for which no predicate names the values. */
  List<Column> openParts(KeyAttribute key, List<? extends Predicate<?>> predicates) {
    return partsLeftBy(key, withSources(predicates).stream().filter(one -> one.operator.isExact()));
  }

  private List<Column> partsLeftBy(KeyAttribute key, Stream<Predicate<?>> predicates) {
    List<Column> named = predicates.map(one -> one.column).collect(Collectors.toList());
    if (named.stream().anyMatch(column -> readsWhole(key, column))) {
      return Collections.emptyList();
    }
    return Lists.filter(
        partsOf(key), part -> named.stream().noneMatch(column -> isPart(part, column)));
  }

  /** Whether equalities leave the attribute one value. */
  private boolean isFixed(KeyAttribute key, List<Predicate<?>> predicates) {
    return partsLeftBy(key, predicates.stream().filter(Predicate::isEquality)).isEmpty();
  }

  /** The first attribute of the partition key that the predicates leave open. */
  Optional<KeyAttribute> openPartitionKey(List<? extends Predicate<?>> predicates) {
    return Lists.find(index.keys, key -> key.partition && !openParts(key, predicates).isEmpty());
  }

  boolean isOnePartition(List<? extends Predicate<?>> predicates) {
    List<Predicate<?>> all = withSources(predicates);
    return index.keys.stream().allMatch(key -> !key.partition || isFixed(key, all));
  }

  /** Whether the predicates name single items. Any number of items can share an index's key. */
  boolean isWhole(List<? extends Predicate<?>> predicates) {
    return index.name == null
        && index.keys.stream().allMatch(key -> openParts(key, predicates).isEmpty());
  }

  /**
   * The predicates that DynamoDB gets: those on the partition key, and on each part of the sort key
   * up to the first that is left a range.
   */
  List<Predicate<?>> keyConditions(List<? extends Predicate<?>> predicates) {
    List<Predicate<?>> all = withSources(predicates);
    all.removeIf(predicate -> !isNarrowedBy(predicate));
    List<Predicate<?>> sent = new ArrayList<>();
    all.stream().filter(predicate -> inPartition(predicate.column)).forEach(sent::add);
    for (KeyAttribute key : index.keys) {
      if (!key.partition && !narrow(key, all, sent)) {
        break;
      }
    }
    return sent.stream().distinct().collect(Collectors.toList());
  }

  /** Adds the predicates that narrow this attribute, and says whether they list its values. */
  private boolean narrow(KeyAttribute key, List<Predicate<?>> all, List<Predicate<?>> sent) {
    boolean isListed = false;
    for (Predicate<?> predicate : all) {
      if (readsWhole(key, predicate.column)) {
        isListed |=
            SPELLINGS
                .of(predicate.column, key.type)
                .filter(spelling -> narrow(spelling, predicate, all, sent))
                .isPresent();
      }
    }
    List<Column> parts = templateParts(key);
    for (int i = 0; i < parts.size(); i++) {
      boolean isPartListed = false;
      for (Predicate<?> predicate : all) {
        if (isPart(parts.get(i), predicate.column)) {
          isPartListed |= narrow(spellingOf(parts, i), predicate, all, sent);
        }
      }
      if (!isPartListed) {
        return isListed;
      }
    }
    return isListed || templateOf(key).isPresent();
  }

  private static boolean narrow(
      Spelling spelling, Predicate<?> predicate, List<Predicate<?>> all, List<Predicate<?>> sent) {
    // Only the first OR on a column becomes ranges.
    boolean isSecondOr =
        predicate.operator == Operator.OR
            && sent.stream()
                .anyMatch(one -> one.operator == Operator.OR && one.isOn(predicate.column));
    if (!isSecondOr && narrows(spelling, predicate, all)) {
      sent.add(predicate);
    }
    return predicate.operator.isExact() && spelling.isUnique();
  }

  private static boolean narrows(
      Spelling spelling, Predicate<?> predicate, List<? extends Predicate<?>> beside) {
    if (predicate.operator == Operator.OR) {
      return predicate.alternatives.stream()
          .allMatch(terms -> terms.stream().anyMatch(term -> narrows(spelling, term, terms)));
    }
    boolean hasLowerBound =
        beside.stream()
            .anyMatch(
                one ->
                    one.isOn(predicate.column)
                        && (one.operator == Operator.GT || one.operator == Operator.GE));
    return !predicate.operator.isBound() || spelling.takesBounds(hasLowerBound);
  }

  private static Spelling spellingOf(List<Column> parts, int part) {
    Column column = parts.get(part);
    return SPELLINGS.inText(column, requireNonNull(column.template).textBefore(part + 1));
  }

  /** How the items of one partition are stored, as seen by a column. */
  enum Sorting {
    UNSORTED,
    SORTED,

    /** Sorted, and no two items have the same value. */
    DISTINCT
  }

  /** A column is sorted if equalities fix all that comes before it in the sort key. */
  Sorting sortingOf(Column column, List<? extends Predicate<?>> predicates) {
    List<Predicate<?>> equalities = withSources(predicates);
    equalities.removeIf(predicate -> !predicate.isEquality());
    for (KeyAttribute key : index.keys) {
      if (key.partition) {
        continue;
      }
      if (readsWhole(key, column)) {
        return SPELLINGS
            .of(column, key.type)
            .map(spelling -> sorting(spelling, true))
            .orElse(Sorting.UNSORTED);
      }
      List<Column> parts = templateParts(key);
      for (int i = 0; i < parts.size(); i++) {
        Column part = parts.get(i);
        if (isPart(part, column)) {
          return sorting(spellingOf(parts, i), i == parts.size() - 1);
        }
        if (!spellingOf(parts, i).isUnique()
            || equalities.stream().noneMatch(equality -> isPart(part, equality.column))) {
          return Sorting.UNSORTED;
        }
      }
      if (!isFixed(key, equalities)) {
        return Sorting.UNSORTED;
      }
    }
    return Sorting.UNSORTED;
  }

  private Sorting sorting(Spelling spelling, boolean endsKey) {
    if (!spelling.keepsOrder()) {
      return Sorting.UNSORTED;
    }
    return index.name == null && endsKey && spelling.isUnique() ? Sorting.DISTINCT : Sorting.SORTED;
  }

  /** A key attribute that a wanted item may lack. The index would not hold that item. */
  Optional<KeyAttribute> sparseKey(List<? extends Predicate<?>> predicates) {
    List<Predicate<?>> all = withSources(predicates);
    return index.keys.stream()
        .filter(key -> !table.primary.keyNames().contains(key.name))
        .filter(key -> !templateOf(key).isPresent())
        .filter(key -> all.stream().noneMatch(one -> one.rulesOutNull() && isIn(key, one.column)))
        .findFirst();
  }

  /** The mean over a sample's partitions, without the items whose keys are another entity's. */
  double itemsPerPartition(List<Item> sample) {
    Map<List<Value>, Integer> sizes = new HashMap<>();
    for (Item item : sample) {
      if (index.keys.stream()
          .allMatch(key -> templateOf(key).map(one -> one.split(item) != null).orElse(true))) {
        sizes.merge(
            index.keys.stream()
                .filter(key -> key.partition)
                .map(key -> item.get(key.name))
                .collect(Collectors.toList()),
            1,
            Integer::sum);
      }
    }
    return sizes.values().stream().mapToInt(size -> size).average().orElse(1);
  }

  /** Whether the request or the source reads an attribute that the index does not project. */
  boolean lacksAttributes(ReadRequest<?> request) {
    Stream<Column> columns =
        Stream.concat(
            request.columns.stream().filter(column -> !column.listsMismatches()),
            withSources(request.predicates).stream().map(predicate -> predicate.column));
    return Stream.concat(columns.map(column -> column.attribute), source.attributes().stream())
        .anyMatch(attribute -> !table.holds(index, attribute));
  }
}

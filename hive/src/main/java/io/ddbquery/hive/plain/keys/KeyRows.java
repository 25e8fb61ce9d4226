package io.ddbquery.hive.plain.keys;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.hive.plain.query.FloatingSums;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.JoinKind;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A FROM and WHERE whose rows hold every value that some expressions have where a block's
 * conditions use them. It is the block less the source, with the conditions that save reads.
 */
final class KeyRows {
  private final QueryBlock block;
  private final Set<FromItem> kept = new TreeSet<>(Comparator.comparingInt(item -> item.index));

  /** The kept items that join as they do in the block, because their NULLs can make a key. */
  private final Set<FromItem> asWritten = new HashSet<>();

  /** The conditions that every row must pass to give a key, each with the items that it reads. */
  private final Map<SqlExpression, Set<FromItem>> filters = new LinkedHashMap<>();

  /** The columns to read of the only item, if a row of NULLs stands for its outer join. */
  private final Set<String> withNulls = new TreeSet<>();

  /** The first item that no later join, up to the stage, can give NULLs. */
  private int floor;

  /** The last item whose join decides which rows give keys. */
  private int horizon;

  private KeyRows(QueryBlock block) {
    this.block = block;
  }

  /** Empty if the values need an item that is not ready, or NULLs that cannot be made again. */
  static Optional<KeyRows> of(Restriction restriction, List<Predicate<SqlValue>> predicates) {
    KeyRows rows = new KeyRows(restriction.provider);
    predicates.forEach(predicate -> rows.kept.addAll(Predicates.inputsOf(predicate)));
    rows.findFilters(restriction);
    if (predicates.stream().allMatch(KeyRows::passesNulls)) {
      // A row in which an item has NULLs gives no key, so each join counts as an inner one.
      rows.kept.stream()
          .filter(item -> item.join == JoinKind.LEFT)
          .forEach(item -> rows.addFilters(item.on()));
    } else if (rows.followsOtherLookup(predicates)) {
      rows.addRowOfNulls(predicates);
    } else if (!rows.keepOuterJoins()) {
      return Optional.empty();
    }
    if (!rows.kept.stream().allMatch(FromItem::isReady)) {
      return Optional.empty();
    }
    rows.keepFilteringTables();
    return Optional.of(rows);
  }

  private static boolean passesNulls(Predicate<SqlValue> predicate) {
    // With several values, one item's NULLs leave those of the other items.
    return predicate.values.stream().allMatch(SqlValue::passesNulls)
        && (predicate.values.size() == 1 || Predicates.inputsOf(predicate).size() == 1);
  }

  private void findFilters(Restriction restriction) {
    int first = kept.iterator().next().index;
    int barrier = -1;
    horizon = QueryBlock.AFTER_JOINS;
    for (FromItem item : block.items()) {
      if (!item.join.nullsEarlier()) {
        continue;
      }
      if (item.index < restriction.stage
          || (item.index == restriction.stage && first >= item.index)) {
        barrier = item.index;
        floor = item.join == JoinKind.RIGHT ? barrier : barrier + 1;
      } else {
        horizon = restriction.stage;
      }
    }
    addFilters(restriction.conjuncts);
    for (FromItem item : block.items()) {
      if (item.join == JoinKind.INNER && item.index > barrier && item.index <= horizon) {
        addFilters(item.on());
      }
    }
    if (horizon == QueryBlock.AFTER_JOINS) {
      addFilters(block.where());
    }
  }

  private void addFilters(List<SqlExpression> conjuncts) {
    for (SqlExpression conjunct : conjuncts) {
      if (conjunct.block.equals(block)
          && filters.keySet().stream().noneMatch(known -> known.node.equals(conjunct.node))) {
        conjunct
            .inputs()
            .filter(inputs -> !inputs.isEmpty() && block.items().containsAll(inputs))
            .filter(inputs -> !FloatingSums.affect(conjunct))
            .ifPresent(inputs -> filters.put(conjunct, inputs));
      }
    }
  }

  /**
   * Whether one outer-joined item gives the values, and has its own keys from another such item. To
   * repeat those joins for each link of a chain would make the plan grow with the square.
   */
  private boolean followsOtherLookup(List<Predicate<SqlValue>> predicates) {
    FromItem item = kept.iterator().next();
    return kept.size() == 1
        && item.join == JoinKind.LEFT
        && columnsRead(predicates).stream()
            .noneMatch(name -> block.types.typeOf(item, name).contains("<"))
        && item.on().stream()
            .flatMap(conjunct -> conjunct.inputs().orElseGet(HashSet::new).stream())
            .anyMatch(input -> !input.equals(item) && input.join == JoinKind.LEFT);
  }

  /** The item's rows and one of NULLs hold every value that its outer join can give. */
  private void addRowOfNulls(List<Predicate<SqlValue>> predicates) {
    withNulls.addAll(columnsRead(predicates));
    filters.clear();
  }

  private static Set<String> columnsRead(List<Predicate<SqlValue>> predicates) {
    return predicates.stream()
        .flatMap(predicate -> predicate.values.stream())
        .flatMap(value -> value.columnNames().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private String textOf(FromItem item, Supplier<String> fromOneRow) {
    if (withNulls.isEmpty()) {
      return item.text();
    }
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner nulls = new StringJoiner(", ");
    for (String name : withNulls) {
      columns.add(SqlText.name(name));
      nulls.add(SqlText.nullOf(block.types.typeOf(item, name)) + " AS " + SqlText.name(name));
    }
    return String.format(
        "(SELECT %s FROM %s UNION ALL SELECT %s%s) %s",
        columns, item.text(), nulls, fromOneRow.get(), SqlText.name(item.alias));
  }

  /** Keeps all that decides which of the kept items get NULLs. */
  private boolean keepOuterJoins() {
    for (int index = block.items().size() - 1; index >= 0; index--) {
      FromItem item = block.items().get(index);
      boolean beforeBarrier = kept.iterator().next().index < floor;
      if (beforeBarrier && index <= lastBarrier()) {
        kept.add(item);
      } else if (!kept.contains(item) || item.join != JoinKind.LEFT) {
        continue;
      }
      asWritten.add(item);
      for (SqlExpression conjunct : item.on()) {
        Optional<Set<FromItem>> inputs = conjunct.inputs();
        if (!inputs.isPresent()
            || !block.items().containsAll(inputs.get())
            || FloatingSums.affect(conjunct)) {
          return false;
        }
        kept.addAll(inputs.get());
      }
    }
    FromItem first = kept.iterator().next();
    return first.join != JoinKind.LEFT && (first.index == 0 || first.index >= floor);
  }

  private int lastBarrier() {
    return floor < block.items().size() && block.items().get(floor).join == JoinKind.RIGHT
        ? floor
        : floor - 1;
  }

  /** An inner join to an ordinary table can only take keys away. */
  private void keepFilteringTables() {
    boolean grew = kept.stream().noneMatch(FromItem::hasLateralViews) && asWritten.isEmpty();
    while (grew) {
      grew = false;
      for (FromItem item : block.items()) {
        if (!kept.contains(item) && canFilter(item) && isLinked(item)) {
          grew = kept.add(item);
        }
      }
    }
  }

  private boolean canFilter(FromItem item) {
    return item.join == JoinKind.INNER
        && item.index >= floor
        && item.index <= horizon
        && !item.hasLateralViews()
        && item.withNested().noneMatch(FromItem::isSource)
        && Repeatability.of(item);
  }

  private boolean isLinked(FromItem item) {
    return filters.entrySet().stream()
        .filter(filter -> isLink(filter.getKey()) && filter.getValue().contains(item))
        .anyMatch(
            filter ->
                filter.getValue().stream()
                    .allMatch(input -> input.equals(item) || kept.contains(input)));
  }

  private boolean isLink(SqlExpression filter) {
    return SyntaxTrees.is(filter.node, "EQUAL") && inputsOf(filter).size() > 1;
  }

  private Set<FromItem> inputsOf(SqlExpression filter) {
    return filters.getOrDefault(filter, new HashSet<>());
  }

  Collection<FromItem> items() {
    return kept;
  }

  /** What follows FROM. */
  String sql(Supplier<String> fromOneRow) {
    StringBuilder sql = new StringBuilder();
    List<SqlExpression> unused =
        Lists.filter(filters.keySet(), filter -> kept.containsAll(inputsOf(filter)));
    Set<FromItem> joined = new HashSet<>();
    for (FromItem item : kept) {
      joined.add(item);
      List<SqlExpression> on = item.on();
      if (!asWritten.contains(item)) {
        on = Lists.filter(unused, filter -> isLink(filter) && joined.containsAll(inputsOf(filter)));
        unused.removeAll(on);
      }
      if (joined.size() > 1) {
        sql.append(' ').append(asWritten.contains(item) ? item.join.sql : "JOIN").append(' ');
      }
      sql.append(textOf(item, fromOneRow)).append(conjunction(" ON ", on));
    }
    return sql + conjunction(" WHERE ", unused);
  }

  private static String conjunction(String keyword, List<SqlExpression> conjuncts) {
    return conjuncts.isEmpty()
        ? ""
        : conjuncts.stream()
            .map(SqlExpression::text)
            .collect(Collectors.joining(" AND ", keyword, ""));
  }
}

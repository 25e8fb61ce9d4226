package io.ddbquery.hive.plain.keys;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.query.SelectList;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.plain.query.Window;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Conditions that an item of the source must pass, with one row of a block, to bear on the query's
 * result. Leaving out the items that pass with no row changes nothing: where an outer join would
 * put NULLs in their place, the same conditions drop those.
 */
final class Restriction {
  /** The block whose rows give the values. */
  final QueryBlock provider;

  final int stage;
  final List<SqlExpression> conjuncts;

  /** Of the source, or of a view or subquery that passes its columns on. */
  final ItemColumns columns;

  final List<Comparison> comparisons;

  private Restriction(
      QueryBlock provider, int stage, List<SqlExpression> conjuncts, ItemColumns columns) {
    this.provider = provider;
    this.stage = stage;
    this.conjuncts = conjuncts;
    this.columns = columns;
    comparisons = Comparison.allOf(conjuncts, columns);
  }

  /** For comparisons that follow from the provider's shape, and are none of its conjuncts. */
  private Restriction(QueryBlock provider, List<Comparison> comparisons, ItemColumns columns) {
    this(provider, QueryBlock.AFTER_JOINS, new ArrayList<>(), columns);
    this.comparisons.addAll(comparisons);
  }

  /** All restrictions of an item, the nearest first. */
  static List<Restriction> around(ItemColumns columns) {
    List<Restriction> found = within(columns);
    ItemColumns movable = movable(columns);
    if (!movable.isEmpty()) {
      movable.inOwner().ifPresent(passed -> found.addAll(around(passed)));
      QueryBlock outer = columns.item.block.outer();
      Optional<Comparison> in = enclosingIn(movable);
      if (outer != null && in.isPresent()) {
        found.add(new Restriction(outer, Collections.singletonList(in.get()), columns));
      }
    }
    return found;
  }

  /** The comparisons on the source's columns at every level, whether or not they restrict it. */
  static List<Comparison> anywhereAbove(ItemColumns columns) {
    List<Comparison> found = Lists.flatMap(within(columns), one -> one.comparisons);
    columns.inOwner().ifPresent(passed -> found.addAll(anywhereAbove(passed)));
    return found;
  }

  private static List<Restriction> within(ItemColumns columns) {
    QueryBlock block = columns.item.block;
    List<Restriction> found = new ArrayList<>();
    conjunctsByStage(columns.item)
        .forEach(
            (stage, conjuncts) -> {
              found.add(new Restriction(block, stage, conjuncts, columns));
              if (block.outer() != null && followsWhere(block.outer(), block)) {
                found.add(
                    new Restriction(block.outer(), QueryBlock.AFTER_JOINS, conjuncts, columns));
              }
              for (SqlExpression conjunct : conjuncts) {
                // A row passes EXISTS or IN only with a row that passes the subquery's WHERE.
                block
                    .subqueryAt(conjunct.node)
                    .filter(
                        inner ->
                            (isIn(conjunct.node) || isTest(conjunct.node, "KW_EXISTS"))
                                && keepsRows(inner))
                    .ifPresent(
                        inner ->
                            found.add(
                                new Restriction(
                                    inner, QueryBlock.AFTER_JOINS, inner.where(), columns)));
              }
            });
    if (block.bodies().size() > 1) {
      List<Comparison> ofAnyBranch =
          Comparison.anyOf(
              Lists.map(block.bodies(), body -> Comparison.allOf(block.whereOf(body), columns)));
      ofAnyBranch.removeIf(
          listed ->
              listed.operator != Operator.IN
                  || listed.values.stream().anyMatch(value -> !value.mentions().isEmpty()));
      found.add(new Restriction(block, ofAnyBranch, columns));
    }
    return found;
  }

  /**
   * The conjuncts that restrict an item, by stage. Without RIGHT and FULL joins, all hold at once.
   */
  static Map<Integer, List<SqlExpression>> conjunctsByStage(FromItem item) {
    QueryBlock block = item.block;
    boolean staged = block.items().stream().anyMatch(other -> other.join.nullsEarlier());
    Map<Integer, List<SqlExpression>> byStage = new TreeMap<>();
    for (FromItem other : block.items().subList(item.index, block.items().size())) {
      if (other.equals(item) ? other.join.filtersItem() : other.join.filtersEarlier()) {
        byStage
            .computeIfAbsent(
                staged ? other.index : QueryBlock.AFTER_JOINS, stage -> new ArrayList<>())
            .addAll(other.on());
      }
    }
    byStage
        .computeIfAbsent(QueryBlock.AFTER_JOINS, stage -> new ArrayList<>())
        .addAll(block.where());
    return byStage;
  }

  /** Whether a subquery sees rows of the outer block as they are after its joins. */
  private static boolean followsWhere(QueryBlock outer, QueryBlock inner) {
    boolean ungrouped =
        outer.hasOnly("TOK_SELECT", "TOK_SELECTDI", "TOK_WHERE", "TOK_ORDERBY", "TOK_LIMIT");
    return outer.bodies().stream()
        .flatMap(body -> SyntaxTrees.children(body).stream())
        .filter(clause -> ungrouped || is(clause, "TOK_WHERE"))
        .anyMatch(clause -> SyntaxTrees.all(clause).stream().anyMatch(inner::isSubqueryOf));
  }

  /** Whether a node is a subquery under one of these operators, and not negated. */
  private static boolean isTest(ASTNode node, String... operators) {
    return is(node, "TOK_SUBQUERY_EXPR")
        && child(node, 0).getChildCount() == 1
        && is(child(child(node, 0), 0), operators);
  }

  /** Whether a node is {@code IN (subquery)} or {@code = ANY (subquery)}. */
  static boolean isIn(ASTNode node) {
    return isTest(node, "KW_IN")
        || (is(node, "TOK_SUBQUERY_EXPR")
            && child(node, 0).getChildCount() == 2
            && is(child(child(node, 0), 0), "KW_SOME", "KW_ANY")
            && is(child(child(node, 0), 1), "EQUAL"));
  }

  /** Whether each row that a block gives comes from one that passed its WHERE. */
  private static boolean keepsRows(QueryBlock block) {
    return block.clause("TOK_GROUPBY").isPresent()
        || (block.hasOnly("TOK_SELECT", "TOK_SELECTDI", "TOK_WHERE")
            && !Repeatability.regroups(block));
  }

  /** The equality that {@code WHERE value IN (SELECT column FROM item)} stands for. */
  static Optional<Comparison> enclosingIn(ItemColumns columns) {
    QueryBlock block = columns.item.block;
    QueryBlock outer = block.outer();
    if (outer == null) {
      return Optional.empty();
    }
    Optional<SqlExpression> in =
        Lists.find(outer.where(), one -> block.isSubqueryOf(one.node) && isIn(one.node));
    return in.flatMap(test -> SelectList.of(block))
        .filter(outputs -> outputs.size() == 1)
        .flatMap(outputs -> columns.columnOf(outputs.get(0)))
        .map(
            column ->
                new Comparison(
                    column, Operator.EQ, Collections.singletonList(in.get().operand(2))));
  }

  /**
   * The columns on which a condition may move into the item's block, since the rows that the block
   * gives for one value depend only on its input rows with that value. Under GROUP BY, a column
   * that is passed on is one of the group's keys. Every window must be partitioned by it.
   */
  private static ItemColumns movable(ItemColumns columns) {
    QueryBlock block = columns.item.block;
    if (!block.hasOnly(
            "TOK_SELECT",
            "TOK_SELECTDI",
            "TOK_WHERE",
            "TOK_GROUPBY",
            "TOK_HAVING",
            "TOK_ORDERBY",
            "TOK_SORTBY",
            "TOK_DISTRIBUTEBY",
            "TOK_CLUSTERBY",
            "TOK_QUALIFY",
            "KW_WINDOW")
        || block.ownNodes().stream().anyMatch(node -> is(node, "TOK_TRANSFORM"))) {
      return columns.only(Collections.emptySet());
    }
    ItemColumns movable = columns;
    for (Window window : Window.allOf(block)) {
      Set<String> names = new HashSet<>();
      window
          .partitionKeys()
          .forEach(key -> columns.columnOf(key).ifPresent(column -> names.add(column.name)));
      movable = movable.only(names);
    }
    return movable;
  }
}

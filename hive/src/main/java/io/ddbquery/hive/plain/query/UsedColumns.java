package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** Which columns of an item a query uses. In doubt, a column is used. */
public final class UsedColumns {
  private UsedColumns() {}

  /** The columns that the item's block mentions, in the item's order. */
  public static List<String> mentioned(FromItem item) {
    return inOrder(item, mentionedOutside(item, new HashSet<>()));
  }

  /**
   * The mentioned columns, less those that the block only passes on to a reader that ignores them.
   */
  public static List<String> needed(FromItem item) {
    QueryBlock block = item.block;
    List<SelectList.Output> outputs = SelectList.of(block).orElseGet(ArrayList::new);
    Optional<Set<Integer>> wanted = wantedPositions(block, outputs.size());
    if (!wanted.isPresent()) {
      return mentioned(item);
    }
    Set<ASTNode> passing = new HashSet<>();
    for (ASTNode selected : block.selectList()) {
      ASTNode value = child(selected, 0);
      if (SelectList.starOf(block, value).isPresent()
          || block.expression(value, QueryBlock.AFTER_JOINS).column().isPresent()) {
        passing.add(value);
      }
    }
    Set<String> names = mentionedOutside(item, passing);
    for (int position : wanted.get()) {
      ColumnReference passed = outputs.get(position).passed;
      if (passed != null && passed.isOf(item)) {
        names.add(passed.name);
      }
    }
    return inOrder(item, names);
  }

  /** Empty if all of a block's columns count. */
  private static Optional<Set<Integer>> wantedPositions(QueryBlock block, int width) {
    if (width == 0 || !block.hasOnly("TOK_SELECT", "TOK_WHERE", "TOK_LIMIT")) {
      return Optional.empty();
    }
    if (block.isUnderExists()) {
      return Optional.of(new HashSet<>());
    }
    FromItem owner = block.owner;
    // A view's masks and row filters may read any of its columns.
    if (owner == null || owner.hasPolicy() || !owner.isUnionAll()) {
      return Optional.empty();
    }
    List<String> names = block.types.namesOf(owner);
    if (names.size() != width) {
      return Optional.empty();
    }
    // Two columns may have one name, and a star takes both.
    List<String> needed = needed(owner);
    return Optional.of(
        IntStream.range(0, width)
            .filter(position -> needed.contains(names.get(position)))
            .boxed()
            .collect(Collectors.toSet()));
  }

  private static Set<String> mentionedOutside(FromItem item, Set<ASTNode> ignored) {
    QueryBlock block = item.block;
    Set<String> names = new HashSet<>();
    for (ASTNode node : block.ownNodes()) {
      Star.of(block, node)
          .filter(star -> !ignored.contains(node) && !(star.isBare() && item.join.hidesItem()))
          .ifPresent(star -> names.addAll(star.columnsOf(item, item.alias)));
    }
    block.items.forEach(joined -> names.addAll(joined.using));
    for (SqlExpression mention : mentionsIn(block)) {
      if (!ignored.contains(mention.node)) {
        addIfItCouldBeOf(item, mention, names);
      }
    }
    for (QueryBlock subquery : block.subqueries) {
      subquery
          .allBlocks()
          // The text of a view or a CTE cannot name the query that uses it.
          .filter(inner -> inner.text.equals(block.text))
          .flatMap(inner -> mentionsIn(inner).stream())
          .filter(mention -> !mention.column().filter(column -> !column.isOf(item)).isPresent())
          .forEach(mention -> addIfItCouldBeOf(item, mention, names));
    }
    return names;
  }

  private static List<SqlExpression> mentionsIn(QueryBlock block) {
    return block.expression(block.node, QueryBlock.AFTER_JOINS).mentions();
  }

  private static void addIfItCouldBeOf(FromItem item, SqlExpression mention, Set<String> names) {
    if (mention.bareName().isPresent()) {
      names.add(mention.bareName().get());
      return;
    }
    String qualifier = SyntaxTrees.name(child(child(mention.node, 0), 0));
    if (qualifier.equals(item.alias)) {
      names.add(SyntaxTrees.name(child(mention.node, 1)));
    } else if (item.block.types.namesOf(item).contains(qualifier)
        && item.block.types.typeOf(item, qualifier).contains("struct<")) {
      // Where the table with this alias is out of scope, this is the field of a struct.
      names.add(qualifier);
    }
  }

  private static List<String> inOrder(FromItem item, Set<String> names) {
    return Lists.filter(item.block.types.namesOf(item), names::contains);
  }
}

package io.ddbquery.hive.plain.query;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Follows sums of floating-point numbers through a query. Their last digits depend on the order in
 * which rows arrive, which matters only where such a sum makes a key or decides which rows pass.
 */
public final class FloatingSums {
  private static final Pattern SUMS =
      Pattern.compile("sum|avg|std\\w*|var\\w+|covar_\\w+|corr|regr_\\w+");

  private FloatingSums() {}

  /** Whether the expression holds such a sum, or reads a column that is computed from one. */
  public static boolean affect(SqlExpression expression) {
    return SyntaxTrees.all(expression.node).stream().anyMatch(node -> isFloating(expression, node))
        || expression.mentions().stream()
            .anyMatch(mention -> mention.column().filter(FloatingSums::affect).isPresent());
  }

  private static boolean affect(ColumnReference column) {
    FromItem item = column.item;
    if (item.isMaterialized() || !hasSums(item.withNested())) {
      return false;
    }
    int position = item.block.types.namesOf(item).indexOf(column.name);
    return !column.isOf(item)
        || item.branches.stream().anyMatch(branch -> affect(branch, position));
  }

  static boolean affect(QueryBlock block, int position) {
    if (!hasSums(block)) {
      return false;
    }
    return SelectList.of(block)
        .filter(outputs -> position >= 0 && position < outputs.size())
        .map(outputs -> outputs.get(position))
        .map(
            output ->
                output.passed == null
                    ? affect(requireNonNull(output.expression))
                    : affect(output.passed))
        .orElse(true);
  }

  /** Whether such a sum stands in a condition or a grouping of the block or of its subqueries. */
  static boolean chooseRowsOf(QueryBlock block) {
    if (!hasSums(block)) {
      return false;
    }
    List<SqlExpression> deciding = Lists.flatMap(block.items, item -> item.on);
    block.ownNodes().stream()
        .filter(
            node -> SyntaxTrees.is(node, "TOK_WHERE", "TOK_GROUPBY", "TOK_HAVING", "TOK_QUALIFY"))
        .forEach(node -> deciding.add(block.expression(node, QueryBlock.AFTER_JOINS)));
    // A name that is no column is an alias from the select list.
    if (deciding.stream()
        .flatMap(expression -> expression.mentions().stream())
        .anyMatch(mention -> !mention.column().isPresent())) {
      block
          .selectList()
          .forEach(one -> deciding.add(block.expression(one, QueryBlock.AFTER_JOINS)));
    }
    return deciding.stream().anyMatch(FloatingSums::affect)
        || block.subqueries.stream().anyMatch(inner -> chooseRowsOf(inner) || affect(inner, 0));
  }

  private static boolean hasSums(QueryBlock block) {
    return hasSums(block.node) || hasSums(block.allItems());
  }

  private static boolean hasSums(Stream<FromItem> items) {
    return items.anyMatch(item -> item.body != null && hasSums(item.body));
  }

  private static boolean hasSums(ASTNode tree) {
    return SyntaxTrees.all(tree).stream().anyMatch(node -> sumAt(node).isPresent());
  }

  private static Optional<String> sumAt(ASTNode node) {
    return SyntaxTrees.functionName(node).filter(name -> SUMS.matcher(name).matches());
  }

  private static boolean isFloating(SqlExpression around, ASTNode node) {
    String function = sumAt(node).orElse(null);
    if (function == null || !function.matches("sum|avg")) {
      return function != null;
    }
    try {
      String type = around.block.types.typeOf(around.at(node).operand(1));
      return !type.startsWith("decimal") && !(function.equals("sum") && type.endsWith("int"));
    } catch (DdbQueryException unknownType) {
      return true;
    }
  }
}

package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.EditedText;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** An expression at its place in a block, where its names can be resolved. */
public final class SqlExpression {
  public final QueryBlock block;
  public final ASTNode node;
  public final int stage;
  private final SqlText sql;

  SqlExpression(QueryBlock block, SqlText sql, ASTNode node, int stage) {
    this.block = block;
    this.sql = sql;
    this.node = node;
    this.stage = stage;
  }

  /** An expression that nobody typed, such as the condition that USING stands for. */
  public static SqlExpression parse(QueryBlock block, String text, int stage) {
    SqlText sql = block.types.parse("SELECT " + text);
    ASTNode node = child(SyntaxTrees.outermost(sql.tree, "TOK_SELEXPR").get(0), 0);
    return new SqlExpression(block, sql, node, stage);
  }

  public String text() {
    return "(" + sql.of(node) + ")";
  }

  public SqlExpression operand(int index) {
    return at(child(node, index));
  }

  public List<SqlExpression> operands(String operator) {
    return Lists.map(SyntaxTrees.operands(node, operator), this::at);
  }

  public List<SqlExpression> operandsFrom(int first) {
    return IntStream.range(first, node.getChildCount())
        .mapToObj(this::operand)
        .collect(Collectors.toList());
  }

  /** The name of the function that it calls, or else the kind of its node. */
  public String operator() {
    return SyntaxTrees.functionName(node).orElse(SyntaxTrees.kind(node));
  }

  /** Its text, with another in the place of one part. */
  public String textWith(ASTNode part, String replacement) {
    EditedText edited = new EditedText(sql);
    edited.replace(part, replacement);
    return "(" + edited.of(node) + ")";
  }

  /** Empty unless it is a whole number of a few digits. */
  public Optional<Long> smallNumber() {
    return is(node, "Number", "IntegralLiteral") && node.getText().matches("\\d{1,9}L?")
        ? Optional.of(Long.parseLong(node.getText().replace("L", "")))
        : Optional.empty();
  }

  SqlExpression at(ASTNode other) {
    return new SqlExpression(block, sql, other, stage);
  }

  public boolean hasSubquery() {
    return SyntaxTrees.contains(node, "TOK_SUBQUERY_EXPR");
  }

  /** Each mention of a column, with or without its table, outside any block within. */
  public List<SqlExpression> mentions() {
    return SyntaxTrees.walk(
            node,
            inner -> !isQualified(inner) && (inner.equals(node) || !QueryBlock.isNested(inner)))
        .stream()
        .filter(inner -> isQualified(inner) || is(inner, "TOK_TABLE_OR_COL"))
        .map(this::at)
        .collect(Collectors.toList());
  }

  /** Whether this is {@code alias.column}, and not the field of a struct. */
  private boolean isQualified(ASTNode inner) {
    if (!is(inner, "DOT") || !is(child(inner, 0), "TOK_TABLE_OR_COL")) {
      return false;
    }
    String alias = SyntaxTrees.name(child(child(inner, 0), 0));
    for (QueryBlock scope = block; scope != null; scope = scope.outer) {
      if (scope.items.stream().anyMatch(item -> item.aliases().contains(alias))) {
        return true;
      }
      if (scope.outer != null && hasStruct(scope, alias)) {
        // A subquery's own struct hides a table of the query around it.
        return false;
      }
    }
    return false;
  }

  private static boolean hasStruct(QueryBlock scope, String name) {
    return scope.items.stream()
        .anyMatch(
            item ->
                scope.types.namesOf(item).contains(name)
                    && scope.types.typeOf(item, name).contains("struct<"));
  }

  /** The column's name, if this mentions one without its table. */
  public Optional<String> bareName() {
    return is(node, "TOK_TABLE_OR_COL")
        ? Optional.of(SyntaxTrees.name(child(node, 0)))
        : Optional.empty();
  }

  /** Empty unless this is just a column, of its block or of one around it. */
  public Optional<ColumnReference> column() {
    boolean qualified = isQualified(node);
    if (!qualified && !bareName().isPresent()) {
      return Optional.empty();
    }
    String name = SyntaxTrees.name(child(node, qualified ? 1 : 0));
    for (QueryBlock scope = block; scope != null; scope = scope.outer) {
      for (FromItem item : scope.visibleAt(scope.equals(block) ? stage : QueryBlock.AFTER_JOINS)) {
        for (String alias : item.aliases()) {
          if (qualified
              ? alias.equals(SyntaxTrees.name(child(child(node, 0), 0)))
              : block.types.namesOf(item, alias).contains(name)) {
            return Optional.of(new ColumnReference(item, alias, name));
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The items that it reads, if a copy of it elsewhere would give the same values. Empty if it has
   * a subquery, a name that is no column, or a function such as rand().
   */
  public Optional<Set<FromItem>> inputs() {
    if (hasSubquery() || !Repeatability.of(node)) {
      return Optional.empty();
    }
    Set<FromItem> items = new HashSet<>();
    for (SqlExpression mention : mentions()) {
      Optional<ColumnReference> column = mention.column();
      if (!column.isPresent()) {
        return Optional.empty();
      }
      items.add(column.get().item);
    }
    return Optional.of(items);
  }

  /** Whether it is sure to be NULL when any of its columns is. */
  public boolean passesNulls() {
    return SyntaxTrees.all(node).stream()
        .allMatch(
            inner ->
                SyntaxTrees.functionName(inner)
                    .map(
                        name ->
                            name.matches(
                                "concat|upper|lower|trim|substr|substring|lpad|to_date|tok_(string|(big|small|tiny)?int|decimal|date|timestamp)"))
                    .orElseGet(
                        () ->
                            inner.getChildCount() == 0
                                || is(
                                    inner,
                                    "DOT",
                                    "TOK_TABLE_OR_COL",
                                    "PLUS",
                                    "MINUS",
                                    "STAR",
                                    "TOK_DECIMAL")));
  }
}

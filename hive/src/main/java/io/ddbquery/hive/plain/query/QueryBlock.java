package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.EditedText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT with its FROM clause, or a MERGE, UPDATE or DELETE. Each use of a view or a CTE has
 * blocks of its own, because each may be given other keys.
 */
public final class QueryBlock {
  /** The stage of WHERE and all that follows it. The stage of a join is its item's index. */
  public static final int AFTER_JOINS = Integer.MAX_VALUE;

  public final ColumnTypes types;
  public final EditedText text;
  public final ASTNode node;

  // QueryReader fills these in, and nothing changes them afterwards.
  final List<FromItem> items = new ArrayList<>();
  final List<QueryBlock> subqueries = new ArrayList<>();
  @Nullable FromItem owner;
  @Nullable FromItem namedBy;
  @Nullable QueryBlock outer;

  /** The TOK_SUBQUERY_EXPR that holds this block, if it is a subquery in an expression. */
  @Nullable ASTNode enclosingExpression;

  private boolean materialized;

  /** The definitions of the CTEs around it, the outermost first. */
  final List<ASTNode> ctes = new ArrayList<>();

  QueryBlock(ColumnTypes types, EditedText text, ASTNode node) {
    this.types = types;
    this.text = text;
    this.node = node;
  }

  public List<FromItem> items() {
    return Collections.unmodifiableList(items);
  }

  /** The blocks of its IN, EXISTS and scalar subqueries. */
  public List<QueryBlock> subqueries() {
    return Collections.unmodifiableList(subqueries);
  }

  /** The item whose rows this block gives. */
  public @Nullable FromItem owner() {
    return owner;
  }

  /** The item that names the view or CTE in whose text this block stands. */
  public @Nullable FromItem namedBy() {
    return namedBy;
  }

  /** The block around it, if it is a subquery in an expression. */
  public @Nullable QueryBlock outer() {
    return outer;
  }

  /** Whether this node is the TOK_SUBQUERY_EXPR that holds the block. */
  public boolean isSubqueryOf(ASTNode expression) {
    return expression.equals(enclosingExpression);
  }

  /** Whether it is the subquery of EXISTS or NOT EXISTS. */
  public boolean isUnderExists() {
    return enclosingExpression != null
        && SyntaxTrees.contains(child(enclosingExpression, 0), "KW_EXISTS");
  }

  /** Whether it is a subquery that now reads rows that are computed once. */
  boolean isMaterialized() {
    return materialized;
  }

  public void markMaterialized() {
    materialized = true;
  }

  public Optional<ASTNode> with() {
    return SyntaxTrees.find(node, "TOK_CTE");
  }

  /** The definition that each name of a CTE has here. */
  Map<String, ASTNode> visibleCtes() {
    Map<String, ASTNode> visible = new LinkedHashMap<>();
    ctes.forEach(cte -> visible.put(SyntaxTrees.name(child(cte, 1)), cte));
    return visible;
  }

  /** Each SELECT on the one FROM: several in a multi-insert. */
  public List<ASTNode> bodies() {
    return is(node, "TOK_QUERY")
        ? SyntaxTrees.childrenOfKind(node, "TOK_INSERT")
        : Collections.singletonList(node);
  }

  /** A clause of the only body. */
  public Optional<ASTNode> clause(String... kinds) {
    return bodies().size() == 1 ? SyntaxTrees.find(bodies().get(0), kinds) : Optional.empty();
  }

  /** Whether there is one body, and it has no clause but these. */
  public boolean hasOnly(String... kinds) {
    return bodies().size() == 1
        && SyntaxTrees.children(bodies().get(0)).stream()
            .allMatch(
                clause -> is(clause, kinds) || is(clause, "TOK_DESTINATION", "TOK_INSERT_INTO"));
  }

  /** The conjuncts that every row must pass. A multi-insert has none. */
  public List<SqlExpression> where() {
    return bodies().size() == 1 ? whereOf(bodies().get(0)) : new ArrayList<>();
  }

  public List<SqlExpression> whereOf(ASTNode body) {
    return SyntaxTrees.find(body, "TOK_WHERE")
        .map(where -> expression(child(where, 0), AFTER_JOINS).operands("KW_AND"))
        .orElseGet(ArrayList::new);
  }

  public SqlExpression expression(ASTNode expression, int stage) {
    return new SqlExpression(this, text.original, expression, stage);
  }

  /** The TOK_SELEXPRs of the only body. */
  public List<ASTNode> selectList() {
    return clause("TOK_SELECT", "TOK_SELECTDI")
        .map(select -> SyntaxTrees.childrenOfKind(select, "TOK_SELEXPR"))
        .orElseGet(ArrayList::new);
  }

  /** The nodes of this block, and none of a block within it. */
  public List<ASTNode> ownNodes() {
    return SyntaxTrees.walk(node, inner -> inner.equals(node) || !isNested(inner));
  }

  static boolean isNested(ASTNode node) {
    return is(node, "TOK_CTE", "TOK_SUBQUERY", "TOK_QUERY");
  }

  /** The items of this block and of all within it. */
  public Stream<FromItem> allItems() {
    return Stream.concat(
        items.stream().flatMap(FromItem::withNested),
        subqueries.stream().flatMap(QueryBlock::allItems));
  }

  /** This block and all within it. */
  public Stream<QueryBlock> allBlocks() {
    return Stream.concat(
        Stream.of(this),
        Stream.concat(items.stream().flatMap(item -> item.branches.stream()), subqueries.stream())
            .flatMap(QueryBlock::allBlocks));
  }

  /** This block, and each that it stands in or is read by. */
  public List<QueryBlock> withEnclosing() {
    List<QueryBlock> blocks = new ArrayList<>();
    for (QueryBlock next = this;
        next != null;
        next = next.owner == null ? next.outer : next.owner.block) {
      blocks.add(next);
    }
    return blocks;
  }

  /** The nearest stored view in whose text this block stands. */
  public Optional<FromItem> storedView() {
    return withEnclosing().stream()
        .flatMap(block -> block.owner == null ? Stream.empty() : Stream.of(block.owner))
        .filter(item -> item.table != null)
        .findFirst();
  }

  /** The block of one of its subqueries, by the TOK_SUBQUERY_EXPR. */
  public Optional<QueryBlock> subqueryAt(ASTNode expression) {
    return subqueries.stream().filter(inner -> inner.isSubqueryOf(expression)).findFirst();
  }

  /** The items whose columns an expression at this stage can name. */
  List<FromItem> visibleAt(int stage) {
    return Lists.filter(
        items, item -> item.index == stage || (item.index < stage && !item.join.hidesItem()));
  }

  /** The expressions of an ORDER BY, without their directions. */
  public List<SqlExpression> sortKeys(ASTNode order) {
    return SyntaxTrees.children(order).stream()
        .map(term -> child(term, 0))
        .map(key -> is(key, "TOK_NULLS_FIRST", "TOK_NULLS_LAST") ? child(key, 0) : key)
        .map(key -> expression(key, AFTER_JOINS))
        .collect(Collectors.toList());
  }

  /** Whether a subquery names a column from outside it. */
  public boolean isCorrelated() {
    return namesOutside(this);
  }

  private boolean namesOutside(QueryBlock subquery) {
    List<SqlExpression> parts = new ArrayList<>(where());
    items.forEach(item -> parts.addAll(item.on()));
    selectList().forEach(one -> parts.add(expression(one, AFTER_JOINS)));
    clause("TOK_HAVING").ifPresent(having -> parts.add(expression(having, AFTER_JOINS)));
    return parts.stream()
            .flatMap(part -> part.mentions().stream())
            .anyMatch(
                mention ->
                    mention
                        .column()
                        .filter(column -> !column.item.block.withEnclosing().contains(subquery))
                        .isPresent())
        || subqueries.stream().anyMatch(inner -> inner.namesOutside(subquery));
  }
}

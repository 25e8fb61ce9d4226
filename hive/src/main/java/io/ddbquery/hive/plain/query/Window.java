package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/** A call with OVER, such as row_number(), and how it divides and sorts the rows. */
public final class Window {
  public final SqlExpression call;

  /** Null where it is put together from several windows, or by CLUSTER BY. */
  private final @Nullable List<ASTNode> clauses;

  private Window(SqlExpression call, @Nullable List<ASTNode> clauses) {
    this.call = call;
    this.clauses = clauses;
  }

  public static List<Window> allOf(QueryBlock block) {
    List<Window> windows = new ArrayList<>();
    for (ASTNode node : block.ownNodes()) {
      if (SyntaxTrees.functionName(node).isPresent()) {
        SyntaxTrees.find(node, "TOK_WINDOWSPEC")
            .ifPresent(
                spec ->
                    windows.add(
                        new Window(
                            block.expression(node, QueryBlock.AFTER_JOINS),
                            clausesOf(block, spec, true))));
      }
    }
    return windows;
  }

  private static @Nullable List<ASTNode> clausesOf(
      QueryBlock block, ASTNode spec, boolean followsName) {
    Optional<ASTNode> own = SyntaxTrees.find(spec, "TOK_PARTITIONINGSPEC");
    ASTNode name = SyntaxTrees.find(spec, "Identifier").orElse(null);
    if (name == null) {
      return SyntaxTrees.contains(spec, "TOK_CLUSTERBY")
          ? null
          : own.map(SyntaxTrees::children).orElseGet(ArrayList::new);
    }
    for (ASTNode node : block.ownNodes()) {
      if (followsName
          && !own.isPresent()
          && is(node, "TOK_WINDOWDEF")
          && SyntaxTrees.name(child(node, 0)).equals(SyntaxTrees.name(name))) {
        return clausesOf(block, child(node, 1), false);
      }
    }
    return null;
  }

  /** If not, the two methods below tell nothing. */
  public boolean isUnderstood() {
    return clauses != null;
  }

  public List<SqlExpression> partitionKeys() {
    return Lists.map(
        clause("TOK_DISTRIBUTEBY").map(SyntaxTrees::children).orElseGet(ArrayList::new), call::at);
  }

  public Optional<ASTNode> order() {
    return clause("TOK_ORDERBY", "TOK_SORTBY");
  }

  private Optional<ASTNode> clause(String... kinds) {
    return clauses == null ? Optional.empty() : Lists.find(clauses, one -> is(one, kinds));
  }
}

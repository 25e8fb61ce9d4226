package io.ddbquery.hive.plain.session;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;
import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.runtime.TokenRewriteStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.OpParseContext;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Asks Hive for types, which a tree does not have yet when the hook sees it. Each question goes to
 * an analyzer of its own, and nothing is optimized or run.
 */
public final class TypeProbe {
  private interface Question<T> {
    T ask(SemanticAnalyzer analyzer) throws Exception;
  }

  private final HiveConf conf;
  private final Map<String, Table> overlayTables;

  public TypeProbe(HiveConf conf, Map<String, Table> overlayTables) {
    this.conf = conf;
    this.overlayTables = overlayTables;
  }

  public TypeInfo typeOf(ASTNode expression, RowResolver columns) {
    return ask(analyzer -> analyzer.genExprNodeDesc(expression, columns).getTypeInfo());
  }

  public List<FieldSchema> columnsOf(String query) {
    ASTNode tree = new SqlText(query, conf).tree;
    simplify(tree);
    return ask(
        analyzer -> {
          TableOverlay overlay = new TableOverlay(conf, overlayTables);
          try {
            return columnsOf(tree, analyzer);
          } finally {
            overlay.close();
          }
        });
  }

  /** Takes out what has no bearing on types, since only CBO can plan some of it. */
  private static void simplify(ASTNode tree) {
    for (ASTNode node : SyntaxTrees.all(tree)) {
      if (is(node, "TOK_INSERT")) {
        for (int i = node.getChildCount() - 1; i >= 0; i--) {
          if (is(
              SyntaxTrees.child(node, i),
              "TOK_WHERE",
              "TOK_HAVING",
              "TOK_QUALIFY",
              "TOK_ORDERBY")) {
            node.deleteChild(i);
          }
        }
      } else if (SyntaxTrees.isIntersectOrExcept(node)) {
        SyntaxTrees.setKind(node, "TOK_UNIONALL");
      } else if (SyntaxTrees.kind(node).endsWith("JOIN") && node.getChildCount() == 3) {
        // Without CBO, Hive 2.3 takes no date or timestamp literal in ON.
        for (ASTNode part : SyntaxTrees.all(SyntaxTrees.child(node, 2))) {
          if (is(part, "TOK_DATELITERAL", "TOK_TIMESTAMPLITERAL")) {
            SyntaxTrees.setKind(part, "StringLiteral");
          }
        }
      }
    }
  }

  private static List<FieldSchema> columnsOf(ASTNode tree, SemanticAnalyzer analyzer)
      throws ClassNotFoundException {
    Class<?> owner = SemanticAnalyzer.class;
    Object planner =
        Reflection.createHidden(
            Class.forName(owner.getName() + "$PlannerContext", true, owner.getClassLoader()));
    Reflection.callHidden(analyzer, "processPositionAlias", tree);
    Reflection.callHidden(analyzer, "genResolvedParseTree", tree, planner);
    Object sink = Reflection.callHidden(analyzer, "genOPTree", tree, planner);
    Map<?, ?> contexts = (Map<?, ?>) Reflection.read(owner, "opParseCtx", analyzer);
    RowResolver row = ((OpParseContext) requireNonNull(contexts.get(sink))).getRowResolver();
    List<FieldSchema> columns = new ArrayList<>();
    for (ColumnInfo column : Reflection.list(row, "getColumnInfos", ColumnInfo.class)) {
      String name = row.reverseLookup(column.getInternalName())[1];
      columns.add(new FieldSchema(name, column.getType().getTypeName(), null));
    }
    return columns;
  }

  private <T> T ask(Question<T> question) {
    HiveConf own = new HiveConf(conf);
    own.set("hive.mapred.mode", "nonstrict");
    own.setInt("hive.optimize.cte.materialize.threshold", -1);
    try {
      Context context = new Context(own);
      try {
        context.setHDFSCleanup(true);
        // Hive takes the text of a view's subquery from here, only to quote it in errors.
        context.setTokenRewriteStream(new TokenRewriteStream());
        SemanticAnalyzer analyzer =
            new SemanticAnalyzer(Reflection.createHidden(QueryState.class, own));
        analyzer.initCtx(context);
        analyzer.init(true);
        return question.ask(analyzer);
      } finally {
        context.clear();
        // The thread's one Hive object keeps the settings that it was last asked for with.
        Hive.get(conf);
      }
    } catch (Exception e) {
      Throwable cause = e.getCause() instanceof HiveException ? e.getCause() : e;
      throw new DdbQueryException(
          "Hive cannot tell the type of a value that this query compares with a source's key: "
              + cause.getMessage(),
          e);
    }
  }
}

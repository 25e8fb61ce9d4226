package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.hive.plain.session.RegisteredFunction;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;

/** Whether a part of a query gives the same rows each time that it is computed. */
public final class Repeatability {
  /** Their results follow the order in which rows happen to arrive. */
  private static final Pattern BY_ARRIVAL =
      Pattern.compile("row_number|ntile|lead|lag|first_value|last_value");

  /**
   * Any other aggregate, such as collect_list or a user's own, may follow that order too. See also
   * {@link FloatingSums}.
   */
  private static final Pattern IN_ANY_ORDER =
      Pattern.compile(
          "count|sum|avg|min|max|std\\w*|var\\w+|covar_\\w+|corr|regr_\\w+|approx_distinct"
              + "|percentile(_cont|_disc)?|(dense_|percent_)?rank|cume_dist");

  /** Hive fixes these for the whole query, though some of its versions call them random. */
  private static final Pattern FIXED_FOR_QUERY =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.generic\\.(Generic)?UDF"
              + "(Current\\w+|LoggedInUser|UnixTimeStamp)");

  private Repeatability() {}

  public static boolean of(FromItem item) {
    return item.isMaterialized()
        ? ofLateralViews(item)
        : item.withNested()
            .allMatch(
                inner ->
                    !inner.isSource()
                        && !inner.varies()
                        && !inner.hidesTables()
                        && of(inner.node)
                        && inner.branches.stream().noneMatch(FloatingSums::chooseRowsOf)
                        && (inner.body == null || of(inner.body)));
  }

  /** For an item's lateral views alone. */
  public static boolean ofLateralViews(FromItem item) {
    return item.hasStoredLateralViews()
        || SyntaxTrees.walk(item.node, node -> !node.equals(item.base)).stream()
            .filter(node -> SyntaxTrees.is(node, "TOK_SELECT"))
            .allMatch(Repeatability::of);
  }

  /** For a subquery whose one column gives keys. */
  public static boolean of(QueryBlock block) {
    return block.isMaterialized()
        || (givenItems(block) && block.allItems().allMatch(Repeatability::of));
  }

  /** The same, if its items give the same rows. */
  public static boolean givenItems(QueryBlock block) {
    return of(block.node) && !FloatingSums.chooseRowsOf(block) && !FloatingSums.affect(block, 0);
  }

  /** For an expression as text, such as a mask or a row filter. */
  public static boolean of(QueryBlock block, String expression) {
    return of(block.types.parse("SELECT 1 FROM masked WHERE " + expression).tree);
  }

  static boolean of(ASTNode tree) {
    return SyntaxTrees.all(tree).stream()
        .noneMatch(
            node ->
                SyntaxTrees.is(
                        node,
                        "TOK_LIMIT",
                        "TOK_TABLESPLITSAMPLE",
                        "TOK_TRANSFORM",
                        "TOK_WINDOWRANGE",
                        "TOK_PTBLFUNCTION")
                    || SyntaxTrees.functionName(node).filter(Repeatability::varies).isPresent());
  }

  private static boolean varies(String function) {
    if (BY_ARRIVAL.matcher(function).matches()) {
      return true;
    }
    FunctionInfo info = lookUp(function).orElse(null);
    if (info == null) {
      return false;
    }
    if (info.isGenericUDAF()) {
      return !info.isBuiltIn() || !IN_ANY_ORDER.matcher(function).matches();
    }
    if (info.isGenericUDF()) {
      return varies(info.getGenericUDF());
    }
    return Optional.ofNullable(info.getFunctionClass()).filter(Repeatability::varies).isPresent();
  }

  private static boolean varies(Class<?> tableFunction) {
    UDFType type = tableFunction.getAnnotation(UDFType.class);
    return tableFunction.getName().equals(RegisteredFunction.CLASS)
        || (type != null && (!type.deterministic() || type.stateful()));
  }

  private static boolean varies(GenericUDF function) {
    if (function instanceof GenericUDFMacro) {
      // Until it runs, a macro tells Hive that it is deterministic, whatever its body.
      return varies(((GenericUDFMacro) function).getBody());
    }
    return !FIXED_FOR_QUERY.matcher(function.getClass().getName()).matches()
        && !FunctionRegistry.isDeterministic(function);
  }

  private static boolean varies(ExprNodeDesc expression) {
    List<ExprNodeDesc> operands = expression.getChildren();
    return (expression instanceof ExprNodeGenericFuncDesc
            && varies(((ExprNodeGenericFuncDesc) expression).getGenericUDF()))
        || (operands != null && operands.stream().anyMatch(Repeatability::varies));
  }

  /** Whether a block's select list gives other than one row for each row of its input. */
  public static boolean regroups(QueryBlock block) {
    return block.selectList().stream()
        .flatMap(item -> SyntaxTrees.all(item).stream())
        .anyMatch(node -> is(node, "TOK_WINDOWSPEC") || regroups(node));
  }

  /** The block's calls of aggregate and table functions, those with OVER included. */
  public static List<SqlExpression> regroupingCalls(QueryBlock block) {
    return block.ownNodes().stream()
        .filter(Repeatability::regroups)
        .map(node -> block.expression(node, QueryBlock.AFTER_JOINS))
        .collect(Collectors.toList());
  }

  private static boolean regroups(ASTNode node) {
    return is(node, "TOK_TRANSFORM")
        || SyntaxTrees.functionName(node)
            .flatMap(Repeatability::lookUp)
            .filter(info -> info.isGenericUDAF() || info.isGenericUDTF())
            .isPresent();
  }

  static Optional<FunctionInfo> lookUp(String function) {
    try {
      // A cast's name is a token's, and Hive would ask the metastore for it.
      return function.startsWith("tok_")
          ? Optional.empty()
          : Optional.ofNullable(FunctionRegistry.getFunctionInfo(function));
    } catch (SemanticException e) {
      // Hive will refuse the query for it.
      return Optional.empty();
    }
  }
}

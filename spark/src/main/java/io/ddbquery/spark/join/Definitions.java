package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * What columns stand for, so that an expression over them can be written over what they are made
 * of.
 */
final class Definitions {
  /**
   * Steps that each use a column twice double its expression, so inlining has to stop somewhere.
   */
  private static final int MOST_NODES = 100;

  private final Map<ExprId, Expression> definitions = new HashMap<>();

  /** Of a projection or an aggregate. */
  static Definitions in(LogicalPlan plan) {
    Definitions definitions = new Definitions();
    definitions.addAliasesOf(plan);
    return definitions;
  }

  static boolean isLarge(Expression expression) {
    return size(expression) > MOST_NODES;
  }

  private static int size(Expression expression) {
    return 1 + PlanNodes.children(expression).stream().mapToInt(Definitions::size).sum();
  }

  /**
   * For a stack of projections, add the lowest first. A column that grows too large is left out.
   */
  void addAliasesOf(LogicalPlan plan) {
    Map<ExprId, Expression> added = new HashMap<>();
    for (Expression column : PlanNodes.expressions(plan)) {
      if (column instanceof Alias) {
        Expression written = ((Alias) column).child();
        Expression inlined = inline(written);
        if (size(inlined) <= size(written) + MOST_NODES) {
          added.put(((Alias) column).exprId(), inlined);
        }
      }
    }
    definitions.putAll(added);
  }

  void add(Attribute column, Expression definition) {
    definitions.put(column.exprId(), definition);
  }

  Expression inline(Expression expression) {
    return expression.transformUp(Scala.everywhere(this::definitionOf));
  }

  private Expression definitionOf(Expression part) {
    // A typed join wraps each side in a struct.
    if (part instanceof GetStructField
        && ((GetStructField) part).child() instanceof CreateNamedStruct) {
      GetStructField field = (GetStructField) part;
      return Reflection.list(field.child(), "valExprs", Expression.class).get(field.ordinal());
    }
    return part instanceof Attribute
        ? definitions.getOrDefault(((Attribute) part).exprId(), part)
        : part;
  }

  List<Expression> inline(List<? extends Expression> expressions) {
    return Lists.map(expressions, this::inline);
  }
}

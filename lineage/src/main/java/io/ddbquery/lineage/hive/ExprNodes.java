package io.ddbquery.lineage.hive;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.lineage.record.Origins;
import io.ddbquery.lineage.trace.Columns;
import io.ddbquery.lineage.trace.Node;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.jspecify.annotations.Nullable;

/** Traces Hive's expressions over the columns of their input. */
final class ExprNodes {
  private ExprNodes() {}

  static Origins trace(ExprNodeDesc expression, Columns input) {
    if (expression instanceof ExprNodeColumnDesc) {
      return input.get(Texts.lower(((ExprNodeColumnDesc) expression).getColumn()));
    }
    return trace(expression.getChildren(), input).transformed();
  }

  static Origins trace(@Nullable List<ExprNodeDesc> expressions, Columns input) {
    return expressions == null
        ? Origins.NONE
        : Origins.union(expressions, (ExprNodeDesc one) -> trace(one, input));
  }

  /** The expressions that a getter of a descriptor gives. */
  static List<ExprNodeDesc> of(Node descriptor, String getter) {
    return Lists.map(descriptor.list(getter), node -> (ExprNodeDesc) node.object());
  }

  /** The parts of an AND, without those by which Tez skips rows that a join would drop. */
  static List<ExprNodeDesc> conjuncts(ExprNodeDesc predicate) {
    if (calls(predicate, GenericUDFOPAnd.class)) {
      return Lists.flatMap(predicate.getChildren(), part -> conjuncts(part));
    }
    return isDynamic(predicate) ? Collections.emptyList() : Collections.singletonList(predicate);
  }

  static boolean isNotNullTest(ExprNodeDesc predicate) {
    return calls(predicate, GenericUDFOPNotNull.class);
  }

  private static boolean isDynamic(ExprNodeDesc expression) {
    return expression instanceof ExprNodeDynamicValueDesc
        || expression instanceof ExprNodeDynamicListDesc
        || (expression.getChildren() != null
            && expression.getChildren().stream().anyMatch(ExprNodes::isDynamic));
  }

  private static boolean calls(ExprNodeDesc expression, Class<?> function) {
    return expression instanceof ExprNodeGenericFuncDesc
        && function.isInstance(((ExprNodeGenericFuncDesc) expression).getGenericUDF());
  }
}

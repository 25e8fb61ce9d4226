package io.ddbquery.lineage.spark;

import io.ddbquery.core.Lists;
import io.ddbquery.lineage.record.How;
import io.ddbquery.lineage.record.Origins;
import io.ddbquery.lineage.trace.Columns;
import io.ddbquery.lineage.trace.Node;
import io.ddbquery.lineage.trace.Relation;
import java.util.List;
import java.util.Optional;

/** Traces Spark's expressions over the rows of their input. */
final class Expressions {
  private final Plans plans;
  private final Relation input;

  /** The columns of the queries around a subquery. */
  private final Columns outer;

  Expressions(Plans plans, Relation input, Columns outer) {
    this.plans = plans;
    this.input = input;
    this.outer = outer;
  }

  static String keyOf(Node named) {
    return named.text("exprId", "id");
  }

  static List<String> keysOf(List<Node> named) {
    return Lists.map(named, Expressions::keyOf);
  }

  Origins trace(List<Node> expressions) {
    return Origins.union(expressions, (Node one) -> trace(one));
  }

  Origins trace(Optional<Node> expression) {
    return expression.map(one -> trace(one)).orElse(Origins.NONE);
  }

  Origins trace(Node expression) {
    if (expression.is("AttributeReference")) {
      return input.columns.get(keyOf(expression));
    } else if (expression.is("Literal")) {
      plans.names().noteLiteral(expression);
    } else if (expression.is("BoundReference")) {
      // The object that a typed Dataset's own code has made.
      return input.columns.all().transformed();
    } else if (expression.is("OuterReference")) {
      return outer.get(keyOf(expression));
    } else if (expression.is("AggregateExpression")) {
      return input
          .aggregate(trace(expression.get("aggregateFunction")))
          .and(trace(expression.find("filter")).usedAs(How.FILTER));
    } else if (expression.is("WindowExpression")) {
      return input
          .aggregate(trace(expression.get("windowFunction")))
          .and(trace(expression.get("windowSpec")).usedAs(How.GROUPBY));
    } else if (expression.is("SubqueryExpression")) {
      Relation rows = subquery(expression);
      return (expression.is("Exists") ? rows.rows : rows.columns.all()).and(rows.conditions);
    }
    Origins arguments = trace(expression.list("children"));
    return keepsValue(expression) ? arguments : arguments.transformed();
  }

  /** Spark casts each column of a view or an insert, also to the type that it has. */
  private static boolean keepsValue(Node expression) {
    return expression.is("Alias")
        || (expression.is("Cast")
            && expression
                .text("dataType", "sql")
                .equals(expression.text("child", "dataType", "sql")));
  }

  Relation subquery(Node expression) {
    Columns scope = new Columns();
    scope.addAll(input.columns);
    scope.addAll(outer);
    return plans.trace(expression.get("plan"), scope);
  }
}

package io.ddbquery.spark.call;

import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.Rewrite;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.run.LinkageGuard;
import java.util.Collections;
import java.util.List;
import org.apache.spark.package$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedGenerator;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;
import scala.Option;
import scala.Tuple3;
import scala.collection.Seq;

/** Turns {@code FROM ddb_query(...)} into an ordinary call of the registered function. */
public final class TableSyntax extends Rewrite {
  private static final String NAME = CallPlanning.FUNCTION_NAME;
  private static final String DEFAULT_DATABASE = "default";
  private static final String USAGE =
      "_FUNC_('db.source', key [, sort key]) - Looks up DynamoDB items by key, many at a time.";

  /**
   * Spark 4.3 would let a table function of our name hide the registered one, so Spark 4 gets a
   * rule. But with Hive support, early releases of 4.0 and 4.1 take such a rule and never run it,
   * so those lines get the table function too.
   */
  public static void addTo(SparkSessionExtensions extensions) {
    String version = package$.MODULE$.SPARK_VERSION();
    if (version.startsWith("3.")) {
      extensions.injectPostHocResolutionRule(session -> LinkageGuard.rule(CorrelatedCalls::new));
    } else {
      Function1<SparkSession, Rule<LogicalPlan>> rule =
          session -> LinkageGuard.rule(() -> new TableSyntax());
      Reflection.call(extensions, "injectHintResolutionRule", rule);
    }
    if (version.matches("(3|4\\.[01])\\..*")) {
      addTableFunction(extensions);
      extensions.injectPostHocResolutionRule(
          session -> LinkageGuard.rule(() -> new TemporaryFunctions(session)));
    }
  }

  private static void addTableFunction(SparkSessionExtensions extensions) {
    FunctionIdentifier name = new FunctionIdentifier(NAME);
    ExpressionInfo info =
        new ExpressionInfo(
            CallPlanning.FUNCTION_CLASS, null, NAME, USAGE, "", "", "", "", "", "", "");
    Function1<Seq<Expression>, LogicalPlan> builder =
        arguments -> call(unqualified(), Reflection.elements(arguments, Expression.class));
    extensions.injectTableFunction(new Tuple3<>(name, info, builder));
    // Or it would count as temporary, and no permanent view could use it.
    TableFunctionRegistry.builtin().registerFunction(name, info, builder);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan operator) {
    if (!(operator instanceof UnresolvedTableValuedFunction)) {
      return operator;
    }
    List<String> name = Reflection.list(operator, "name", String.class);
    Collections.reverse(name);
    if (name.size() > 3 || !name.get(0).equalsIgnoreCase(NAME)) {
      return operator;
    }
    return call(
        name.size() == 1
            ? unqualified()
            : new FunctionIdentifier(
                NAME,
                Option.apply(name.get(1)),
                Option.apply(name.size() > 2 ? name.get(2) : null)),
        Reflection.list(operator, "functionArgs", Expression.class));
  }

  /** A temporary function, else the current database's, else that of the database default. */
  private static FunctionIdentifier unqualified() {
    SessionCatalog catalog = SparkSession.active().sessionState().catalog();
    if (catalog.lookupBuiltinOrTempFunction(NAME).isDefined()) {
      return new FunctionIdentifier(NAME);
    }
    String current = catalog.getCurrentDatabase();
    FunctionIdentifier near = new FunctionIdentifier(NAME, Option.apply(current));
    return current.equals(DEFAULT_DATABASE) || catalog.functionExists(near)
        ? near
        : new FunctionIdentifier(NAME, Option.apply(DEFAULT_DATABASE));
  }

  private static LogicalPlan call(FunctionIdentifier function, List<Expression> arguments) {
    Seq<Object> none = Scala.seq(Collections.emptyList());
    return Reflection.create(
        Generate.class,
        Reflection.create(UnresolvedGenerator.class, function, Scala.seq(arguments)),
        none,
        false,
        Option.empty(),
        none,
        new OneRowRelation());
  }
}

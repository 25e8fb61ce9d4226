package io.ddbquery.spark.call;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.Rewrite;
import io.ddbquery.spark.catalyst.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.CreateFunctionCommand;
import org.apache.spark.sql.execution.command.DropFunctionCommand;

/**
 * Up to Spark 4.1, our table function has the name ddb_query in every session. This keeps it from
 * counting as the temporary function that a user creates or drops under that name.
 */
final class TemporaryFunctions extends Rewrite {
  private final SparkSession session;

  TemporaryFunctions(SparkSession session) {
    this.session = session;
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan operator) {
    if (operator instanceof CreateFunctionCommand) {
      CreateFunctionCommand create = (CreateFunctionCommand) operator;
      if (create.isTemp() && isOnlyOurs(create.identifier())) {
        return Scala.create(
            CreateFunctionCommand.class,
            create.identifier(),
            create.className(),
            Reflection.require(create, "resources"),
            true,
            false,
            true);
      }
    }
    if (operator instanceof DropFunctionCommand) {
      DropFunctionCommand drop = (DropFunctionCommand) operator;
      if (drop.isTemp() && isOnlyOurs(drop.identifier())) {
        if (!drop.ifExists()) {
          throw new DdbQueryException(
              "there is no temporary function "
                  + CallPlanning.FUNCTION_NAME
                  + " to drop. Add IF EXISTS.");
        }
        return Scala.create(LocalRelation.class, Scala.none(), Scala.none(), false);
      }
    }
    return operator;
  }

  private boolean isOnlyOurs(FunctionIdentifier function) {
    return function.funcName().equalsIgnoreCase(CallPlanning.FUNCTION_NAME)
        && !session.sessionState().functionRegistry().functionExists(function);
  }
}

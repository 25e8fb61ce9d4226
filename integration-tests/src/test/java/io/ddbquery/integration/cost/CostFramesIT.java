package io.ddbquery.integration.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.cases.SparkApplication;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.engine.EngineKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cost line and the total, where a Spark application does what a SQL session cannot. */
@MatrixOnly
class CostFramesIT {
  @TestFactory
  Stream<DynamicTest> everyWayToRunAQueryHasACostLine() {
    return Selection.among(EngineKind.SPARK3, EngineKind.SPARK4).stream()
        .map(kind -> dynamicTest(kind.toString(), () -> check(kind)));
  }

  private static void check(EngineKind kind) {
    Commands.Outcome application = SparkApplication.withExtension("cost/CostFrames.java", kind);
    String errors = application.err().replaceAll("(?m)^.* INFO .*\\R", "");
    assertThat(application.status()).as(application.out() + errors).isZero();
    // Four tasks read half a unit each, so a sum of rounded figures would be 4.
    for (String way : List.of("rdd", "foreachPartition", "collect", "client")) {
      assertThat(application.out())
          .containsPattern(
              "(?m)^"
                  + way
                  + ": ddb_query: cost of table customers: .* 2 read units, .*"
                  + "\\(user .+, query local-\\d+/.+\\)$");
    }
    assertThat(application.out())
        .contains(
            "toLocalIterator: ddb_query: cost of table customers", "two uses in an rdd: true");
  }
}

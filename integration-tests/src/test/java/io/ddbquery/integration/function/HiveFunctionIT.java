package io.ddbquery.integration.function;

import io.ddbquery.integration.cases.CaseSuite;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.oracle.OracleChecks;
import io.ddbquery.integration.oracle.Syntax;
import io.ddbquery.integration.safety.BudgetChecks;
import io.ddbquery.integration.safety.LongLifeChecks;
import io.ddbquery.integration.safety.MixedFaultChecks;
import io.ddbquery.sandbox.engine.EngineKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The built ddb-query.jar on each Hive. */
class HiveFunctionIT {
  @TestFactory
  Stream<DynamicNode> cases() {
    return Selection.engines().stream()
        .filter(kind -> !kind.isSpark())
        .map(HiveFunctionIT::suite)
        .map(CaseSuite::tests);
  }

  private static CaseSuite suite(EngineKind kind) {
    CaseSuite suite =
        new CaseSuite("", Matrix.spec(kind))
            .files(kind == EngineKind.HIVE4 ? new String[] {"function"} : Matrix.PER_ENGINE)
            .files("pipeline")
            .checks(FastPathChecks.on(kind))
            .checks(OracleChecks.on(kind, "", Syntax.CALL));
    // Faults, budgets and memory are the pipeline's own matter, so the Hives share them out.
    if (kind == EngineKind.HIVE4) {
      suite
          .files("hive", "slow/visibility")
          .checks(MixedFaultChecks.all())
          .checks(BudgetChecks.onHive())
          .checks(LongLifeChecks.all());
    } else if (kind == EngineKind.HIVE3) {
      suite.files("hive/filters", "slow");
    }
    return Matrix.finish(suite).quickPass("long-form", "pipeline");
  }
}

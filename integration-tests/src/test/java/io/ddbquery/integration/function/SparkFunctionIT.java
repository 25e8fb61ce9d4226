package io.ddbquery.integration.function;

import io.ddbquery.integration.cases.CaseSuite;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.manual.ManualChecks;
import io.ddbquery.integration.oracle.OracleChecks;
import io.ddbquery.integration.oracle.Syntax;
import io.ddbquery.integration.spark.ShapeChecks;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The built ddb-query.jar on each Spark, alone and with the extension. */
class SparkFunctionIT {
  @TestFactory
  Stream<DynamicNode> cases() {
    return Selection.engines().stream()
        .filter(EngineKind::isSpark)
        .flatMap(SparkFunctionIT::suites)
        .map(CaseSuite::tests);
  }

  private static Stream<CaseSuite> suites(EngineKind kind) {
    EngineSpec spec = Matrix.spec(kind).setting("spark.sql.session.timeZone", "UTC");
    boolean runsAll = kind == EngineKind.SPARK3;
    CaseSuite extended =
        new CaseSuite("extended", spec.sparkExtension())
            .files(runsAll ? new String[] {"function"} : Matrix.PER_ENGINE)
            .files("spark/any-spark", "spark/extension", "spark/plain", "plain", "pipeline")
            .checks(ManualChecks.all())
            .checks(ShapeChecks.all())
            .checks(FastPathChecks.on(kind))
            .checks(runsAll ? OracleChecks.on(kind, "extended", Syntax.CALL) : List.of())
            .checks(OracleChecks.on(kind, "extended", Syntax.JOIN));
    Matrix.finish(extended).quickPass("short-form", "joins");
    CaseSuite alone =
        new CaseSuite("alone", spec)
            .files(Matrix.PER_ENGINE)
            .files("spark/any-spark", "spark/alone")
            .checks(runsAll ? OracleChecks.on(kind, "alone", Syntax.CALL) : List.of());
    return Selection.isThorough() ? Stream.of(Matrix.finish(alone), extended) : Stream.of(extended);
  }
}

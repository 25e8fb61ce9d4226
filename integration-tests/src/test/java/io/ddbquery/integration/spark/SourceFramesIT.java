package io.ddbquery.integration.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.cases.SparkApplication;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.engine.EngineKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Plain SQL where a SQL session cannot reach: DataFrames, a stream, and the connector's tables. */
@MatrixOnly
class SourceFramesIT {
  @TestFactory
  Stream<DynamicTest> anApplicationReadsSourcesAsTables() {
    return Selection.among(EngineKind.SPARK3, EngineKind.SPARK4).stream()
        .map(kind -> dynamicTest(kind.toString(), () -> check(kind)));
  }

  private static void check(EngineKind kind) {
    Commands.Outcome application =
        SparkApplication.withExtension(
            "spark/SourceFrames.java", kind, Project.functionJar().toUri().toString());
    assertThat(application.status()).as(application.out() + application.err()).isZero();
    assertThat(application.out())
        .as(kind.toString())
        .isEqualTo(
            """
            no function: [c1,Ada]
            join: [c1,1,Ada][c2,2,Bo]
            anti: [3,x]
            typed: [[1,c1],[c1,Ada]][[2,c2],[c2,Bo]][[3,x],null]
            isin: [c2,Bo]
            preview: true
            counted: 2 false
            no columns: true
            filtered: [c2,Bo]
            filled: [c1,1,Ada][c2,2,Bo]
            deduplicated: [c1,1,1][c2,2,1]
            append: ddb_query: cannot write to default.people: it describes a DynamoDB table
            overwrite: ddb_query: cannot write to default.people: it describes a DynamoDB table
            first batch: [1,Ada,1][2,Bo,1][3,null,null]
            second batch: [1,Ada,1][1,Eda,1]
            installed by key: [c2,2,Bo]
            installed whole: [file,File]
            absent by key: [c2,2,Bo]
            absent whole: ddb_query: default.absent is read by key
            installed misspelt: ddb_query: source default.installed has the unknown setting dynamodb.query.were
            absent altered: ddb_query: Spark needs the DynamoDB connector to change default.absent
            absent written: ddb_query: Spark needs the DynamoDB connector to write to default.absent
            absent turned off: ddb_query: Spark needs the DynamoDB connector to read default.absent
            """);
  }
}

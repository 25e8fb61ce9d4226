package io.ddbquery.integration.laterhives;

import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.integration.cases.CaseFile;
import io.ddbquery.integration.cases.CaseSuite;
import io.ddbquery.integration.cases.Check;
import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.integration.oracle.OracleChecks;
import io.ddbquery.integration.oracle.Syntax;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * What Hive 4.1 and 4.2 could break: they fail a statement where 4.0 plans it again without CBO,
 * and we reach into their operators and their parser. They run whenever Hive 4.0 is selected.
 */
@MatrixOnly
class LaterHivesIT {
  @TestFactory
  Stream<DynamicNode> cases() {
    return Selection.among(EngineKind.HIVE4).stream()
        .flatMap(selected -> Stream.of(EngineKind.HIVE41, EngineKind.HIVE42))
        .map(
            kind ->
                // Cases count keys, and a second copy of a late request would add to them.
                new CaseSuite("", EngineSpec.of(kind).setting("dynamodb.query.hedging", "false"))
                    .checks(List.of(new Check("engine", "its version", LaterHivesIT::identify)))
                    .checks(calls(kind))
                    .checks(plainSql(kind).stream().map(LaterHivesIT::withHook).toList())
                    .tests());
  }

  /** The class path also has jars of Hive 4.0, which must not be the ones that plan. */
  private static void identify(Stage stage) {
    String version = stage.engine().kind().title().replace("Hive ", "");
    assertThat(stage.engine().sql("select version()").lines().get(0)).startsWith(version);
    assertThat(stage.engine().sql("set hive.cbo.fallback.strategy").lines())
        .containsExactly("hive.cbo.fallback.strategy=NEVER");
  }

  private static List<Check> calls(EngineKind kind) {
    List<Check> checks = new ArrayList<>();
    checks.addAll(
        named(
            casesOf("function/long-form", kind),
            "null and empty keys match nothing",
            "open range on the sort key",
            "dates and timestamps",
            "array of string maps",
            "mismatch names the item"));
    checks.addAll(
        named(casesOf("hive/among-sql", kind), "setup", "no FROM", "the long form in a view"));
    checks.addAll(
        named(
            casesOf("pipeline/pipeline", kind),
            "each result sits beside its own row",
            "on Tez",
            "input ends on a fetch boundary: 1063 rows, 1 a fetch, select"));
    checks.addAll(
        named(
            casesOf("hive/filters", kind),
            "setup",
            "on both sides",
            "on a name that both sides have",
            "in a chain",
            "outside a view, in MapReduce and on Tez"));
    return checks;
  }

  private static List<Check> plainSql(EngineKind kind) {
    List<Check> checks = new ArrayList<>();
    // CBO fails on what the hook makes of these.
    checks.addAll(
        named(
            casesOf("hive-joins/columns", kind),
            "setup",
            "a column pattern with its table's alias",
            "a pattern over a join keeps the order of the tables"));
    checks.addAll(
        named(
            casesOf("hive-joins/shapes", kind),
            "setup",
            "a join in the stream is a fetch, with only the key's range read",
            "on Tez, and without CBO",
            "the registrar's view, also under a view of one's own",
            "a preview, and a scan on request"));
    checks.addAll(
        named(
            OracleChecks.on(kind, "", Syntax.JOIN), "setup", "ways to give a key", "first items"));
    return checks;
  }

  /** Turns the hook on for one session, as the manual says. The calls run without its jar. */
  private static Check withHook(Check check) {
    return new Check(
        check.group(),
        check.name(),
        stage -> {
          stage.engine().sql("add jar " + Project.hookJar());
          stage.engine().sql("set hive.semantic.analyzer.hook=io.ddbquery.hook.LookupJoinHook");
          check.body().accept(stage);
        });
  }

  private static List<Check> casesOf(String file, EngineKind kind) {
    return CaseFile.named(file).get(0).checksFor(kind);
  }

  /** A name that matches nothing fails, so that a renamed case is not dropped unnoticed. */
  private static List<Check> named(List<Check> checks, String... names) {
    assertThat(checks).map(Check::name).contains(names);
    return checks.stream().filter(check -> List.of(names).contains(check.name())).toList();
  }
}

package io.ddbquery.integration.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.integration.cases.Check;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Project;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;

/** For a suite with the hook or the extension. The DynamoDB tables are those of the sandbox. */
public final class ManualChecks {
  private static final String PAGE = "docs/getting-started.md";

  private ManualChecks() {}

  public static List<Check> all() {
    return List.of(
        new Check("manual", "setup: getting started", ManualChecks::gettingStarted),
        new Check("manual", "the README", stage -> queries(stage, "README.md")),
        new Check("manual", "the archive's README", ManualChecks::archiveReadme));
  }

  /** Writing to DynamoDB takes the connector, which is in no public repository. */
  private static void gettingStarted(Stage stage) throws IOException {
    stage.emulator().load(Project.file("sandbox/shop/tables"));
    String skipped = "Write results back|" + (stage.engine().kind().isSpark() ? "Hive" : "PySpark");
    List<String> rows = List.of();
    List<String> shown = List.of();
    for (Block block : Block.allIn(PAGE)) {
      if (!block.heading().matches(skipped)) {
        switch (block.language()) {
          case "sh" -> block.registrarCommands().forEach(command -> shell(stage, command));
          case "sql" -> {
            for (String statement : block.statements()) {
              rows = stage.engine().sql(local(stage, statement)).lines();
            }
          }
          case "text" -> shown = block.text().lines().toList();
          default -> {}
        }
      }
    }
    assertThat(rows).isNotEmpty().containsExactlyInAnyOrderElementsOf(shown);
    // The README's examples also use this one.
    shell(stage, "bin/ddb-registrar source add shop.events --table Events --catalog glue");
  }

  private static void archiveReadme(Stage stage) throws IOException {
    assertThat(Block.allIn("release/README.md").stream().flatMap(Block::registrarCommands))
        .isNotEmpty()
        .isSubsetOf(Block.allIn(PAGE).stream().flatMap(Block::registrarCommands).toList());
    queries(stage, "release/README.md");
  }

  /** Each query must find an item, and none may scan. */
  private static void queries(Stage stage, String page) throws IOException {
    List<String> queries =
        Block.allIn(page).stream()
            .filter(block -> block.language().equals("sql"))
            .flatMap(block -> block.statements().stream())
            .filter(statement -> !statement.startsWith("CREATE FUNCTION"))
            .toList();
    assertThat(queries).isNotEmpty();
    for (String query : queries) {
      stage.emulator().weather("");
      assertThat(stage.engine().sql(local(stage, query)).lines()).as(query).isNotEmpty();
      assertThat(stage.emulator().stats().get("items")).as(query).isPositive();
      assertThat(stage.emulator().stats().get("Scan")).as(query).isZero();
    }
  }

  private static void shell(Stage stage, String command) {
    Commands.Outcome outcome = Commands.run(List.of("sh", "-c", local(stage, command)));
    assertThat(outcome.status()).as("%s%n%s%s", command, outcome.out(), outcome.err()).isZero();
  }

  /**
   * Puts this engine's catalog and the built jars in the place of AWS and of the archive. Other
   * cases have a database shop of their own.
   */
  private static String local(Stage stage, String text) {
    return stage.expand(
        text.replaceAll("\\bshop\\b", "manual_shop")
            .replace("--catalog glue", "--catalog ${METASTORE} --conf dynamodb.endpoint=${AWS}")
            .replaceAll("s3://\\S+\\.jar", Matcher.quoteReplacement("${JAR}"))
            .replace("lib/ddb-query.jar", Project.functionJar().toString())
            .replace("/path/to/ddb-query-hook.jar", Project.hookJar().toString()));
  }
}

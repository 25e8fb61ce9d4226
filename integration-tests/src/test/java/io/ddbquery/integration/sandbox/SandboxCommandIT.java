package io.ddbquery.integration.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Commands.Outcome;
import io.ddbquery.sandbox.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** bin/sandbox, run as a user runs it, from another folder. */
@MatrixOnly
class SandboxCommandIT {
  @TempDir Path folder;

  private ProcessBuilder sandbox(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Project.file("bin/sandbox").toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  @Test
  void theDemoPrintsJoinedRowsAndNoLog() {
    Outcome demo = Commands.run(sandbox(), "");
    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.out().replaceAll(" +", " "))
        .containsSubsequence(
            "LEFT JOIN shop.customers c ON c.id = o.cust",
            "│ 1001 │ 42.50 │ Alder Books │ gold │ Lisbon │",
            "│ 1003 │ 7.25 │ NULL │ NULL │ NULL │",
            "4 keys read in 1 BatchGetItem request",
            "│ 1004 │ c1 │ 9 │ refund │ 2025-02-20 │",
            "│ 1001 │ priority │ 2025-02-18 │ 31 │ Damaged parcel │",
            "named_struct",
            "│ 1002 │ buy │ 27.35 │");
    assertThat(demo.out() + demo.err()).doesNotContain("WARN", "SLF4J", "Exception", "\033");
  }

  @Test
  void runsOwnTablesAndScriptsThenAShellThatOutlivesAnError() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("my tables")).resolve("Pets.JSON"),
        """
        \uFEFF{"TableName": "Pets", "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],\r
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],\r
        "Items": [{"id": {"S": "a;b"}, "kind": {"S": "émeu"}}]}\r
        """);
    Files.writeString(
        folder.resolve("setup.sql"),
        """
        \uFEFF-- the pets' source\r
        CREATE TABLE use_ddb_query (id string, kind string) STORED AS TEXTFILE;\r
        CREATE VIEW own_pets TBLPROPERTIES ('dynamodb.table.name' = 'Pets')\r
        AS SELECT id, kind FROM use_ddb_query;\r
        DROP TABLE use_ddb_query;\r
        """);
    Files.writeString(
        folder.resolve("zoo.yaml"),
        """
        function: {jar: "nowhere://bucket/ddb-query.jar", upload: missing.jar}
        databases:
          zoo:
            sources:
              pets: {table: "${table}", columns: {id: string, species: {type: string, attribute: kind}}}
        """);
    Outcome outcome =
        Commands.run(
            sandbox(
                "--engine=spark3",
                "--apply=zoo.yaml",
                "--var=table=Pets",
                "--load=my tables",
                "-f",
                "setup.sql",
                "-e",
                "SELECT ddb_query('default.own_pets', 'a;b'); SELECT ddb_query('SELECT species FROM"
                    + " zoo.pets', 'a;b')",
                "--shell"),
            "SELECT ddb_query('SELECT knid FROM default.own_pets', 'a');\n"
                + "SELEC 1;\n"
                + "SELECT 6 *\n"
                + "7;\n"
                + "quit\n");
    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(outcome.out())
        .containsSubsequence("│ a;b │ émeu │", "│ species │", "│ émeu ", " 42 │");
    assertThat(outcome.err().lines())
        .filteredOn(line -> line.contains("knid"))
        .singleElement()
        .asString()
        .startsWith("ddb_query: ");
    assertThat(outcome.err()).contains("Syntax error at or near 'SELEC'");
  }

  @Test
  void aFailedStatementEndsAScriptAndNamesItsLine() throws IOException {
    Files.writeString(folder.resolve("a.sql"), "\n\nSELECT nope FROM orders;\nSELECT 'later';");
    Outcome outcome = Commands.run(sandbox("--engine", "hive2", "-f", "a.sql"), "");
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err().lines()).last().asString().startsWith("a.sql:3: ").contains("nope");
    assertThat(outcome.out()).doesNotContain("later");
  }

  @Test
  void aSignalLeavesNoProcessAndNoFile() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder builder = sandbox("--shell").redirectErrorStream(true);
    builder.environment().put("JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    Process process = builder.start();
    BufferedReader output = process.inputReader(UTF_8);
    assertThat(output.lines().anyMatch(line -> line.startsWith("End each"))).isTrue();
    List<ProcessHandle> children = process.children().toList();
    assertThat(children).hasSizeGreaterThanOrEqualTo(2);
    assertThat(temporary).isNotEmptyDirectory();

    process.toHandle().destroy();
    assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(output.lines()).isEmpty();
    assertThat(children).noneMatch(ProcessHandle::isAlive);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void mistakesGetOneLineBeforeAnythingStarts() {
    assertOneLine(
        sandbox("--engine", "hive5"), 2, "hive2, hive3, hive4, hive41, hive42, spark3, spark4");
    assertOneLine(sandbox("--shel"), 2, "--shel");
    assertOneLine(sandbox("-f", "missing.sql"), 1, "missing.sql");
    assertOneLine(sandbox("--apply", "missing.yaml"), 1, "missing.yaml");
    assertOneLine(sandbox("-e", "-- nothing"), 1, "no SQL");

    ProcessBuilder noJdk8 = sandbox("--engine", "hive3");
    noJdk8.environment().remove("JAVA8_HOME");
    assertOneLine(noJdk8, 1, "Install JDK 8");
    ProcessBuilder noJdk = sandbox();
    noJdk.environment().put("JAVA_HOME", folder.toString());
    assertOneLine(noJdk, 1, "Install JDK 17");
  }

  @Test
  void helpPrintsTheUsage() {
    Outcome help = Commands.run(sandbox("--help"), "");
    assertThat(help.status()).isZero();
    assertThat(help.out()).startsWith("Usage: bin/sandbox");
  }

  private static void assertOneLine(ProcessBuilder command, int status, String words) {
    Outcome outcome = Commands.run(command, "");
    assertThat(outcome.err().lines()).singleElement().asString().contains(words);
    assertThat(outcome.status()).isEqualTo(status);
  }
}

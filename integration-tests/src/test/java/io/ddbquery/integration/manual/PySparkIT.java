package io.ddbquery.integration.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.Scratch;
import io.ddbquery.sandbox.emulator.Emulator;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import io.ddbquery.sandbox.engine.Metastore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Follows the manual in the unpacked release archive, with Apache's own PySpark. The shell is
 * started by the page's command, and the page's Python is typed into it unchanged.
 */
@MatrixOnly
class PySparkIT {
  private static final String FIRST_PAGE = "docs/getting-started.md";
  private static final String RELEASE = "ddb-query-" + System.getProperty("project.version");

  /** The interactive shell would carry on after an error. */
  private static final String STOP_AT_AN_ERROR =
      """
      import os, subprocess, sys, traceback
      sys.excepthook = lambda *error: (traceback.print_exception(*error), os._exit(1))
      """;

  /** Prints each error as the shell would end its traceback, on one line. */
  private static final String MISTAKES =
      """
      def attempt(name, action):
          try:
              action()
          except Exception as error:
              print(name, type(error).__name__, repr(str(error)))

      attempt("no key:", lambda: spark.table("shop.customers").count())
      attempt("no column:", lambda: spark.sql("SELECT ddb_query('SELECT nme FROM shop.customers', 'c1')"))
      """;

  @TestFactory
  Stream<DynamicTest> theManualsPythonRuns() {
    return Selection.among(EngineKind.SPARK4).stream()
        .map(kind -> dynamicTest("pyspark", PySparkIT::followTheManual));
  }

  private static void followTheManual() throws IOException {
    Path programs = programs();
    // Spark's own client of the metastore is that of Hive 2.3.
    try (Scratch scratch = new Scratch();
        Emulator emulator = Emulator.start();
        Metastore metastore = EngineSpec.of(EngineKind.HIVE2).startMetastore()) {
      emulator.load(Project.file("sandbox/shop/tables/Customers.json"), orderCounts(scratch));
      String archive = Project.built("release/target/" + RELEASE + ".tar.gz").toString();
      Commands.follow(List.of("tar", "-xzf", archive), scratch.path(), line -> {});

      Commands.Outcome shell =
          Commands.run(
              pyspark(programs, scratch, emulator, metastore), typed(scratch, emulator, metastore));

      assertThat(shell.status()).as("%s%n%s", shell.out(), shell.err()).isZero();
      requireResults(shell.out());
      requireShortError(shell.out(), "no key:", "shop.customers", "dynamodb.query.scan");
      requireShortError(shell.out(), "no column:", "nme", "name");
      assertThat(written(emulator))
          .containsExactlyInAnyOrder("c1 Alder Books 1", "c3 Cedar Cycles 1");
    }
  }

  private static Path programs() {
    Path programs = Path.of(System.getenv().getOrDefault("PYSPARK_ENV", ""), "bin");
    if (!programs.isAbsolute() || !Files.isExecutable(programs.resolve("pyspark"))) {
      throw new AssertionError(
          "Set PYSPARK_ENV to the absolute path of a Python environment that has pyspark and boto3."
              + " .ci/run makes one.");
    }
    return programs;
  }

  private static Path orderCounts(Scratch scratch) {
    return scratch.write(
        "OrderCounts.json",
        """
        {"TableName": "OrderCounts",
         "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
         "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],
         "Items": []}
        """);
  }

  /** The page's command, with what a cluster would have in its defaults. */
  private static ProcessBuilder pyspark(
      Path programs, Scratch scratch, Emulator emulator, Metastore metastore) throws IOException {
    List<String> commands =
        Block.allIn(FIRST_PAGE).stream()
            .map(Block::text)
            .filter(text -> text.startsWith("pyspark "))
            .toList();
    assertThat(commands).hasSize(1);
    Path defaults =
        scratch.write(
            "conf/spark-defaults.conf",
            """
            spark.master local[1]
            spark.driver.bindAddress 127.0.0.1
            spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir=%s
            spark.ui.enabled false
            spark.sql.shuffle.partitions 1
            spark.hadoop.hive.exec.scratchdir %<s/hive
            spark.hadoop.hive.metastore.uris %s
            spark.hadoop.dynamodb.endpoint %s
            """
                .formatted(scratch.path(), metastore.uri(), emulator.endpoint()));
    ProcessBuilder builder = Commands.isolated(List.of("sh", "-c", commands.get(0)));
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> name.matches("PYSPARK_.*|PYTHON.*"));
    variables.put("PATH", programs + File.pathSeparator + variables.get("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("SPARK_CONF_DIR", defaults.getParent().toString());
    variables.put("PYSPARK_DRIVER_PYTHON_OPTS", "-i -u");
    // For boto3.
    variables.put("AWS_ENDPOINT_URL", emulator.endpoint());
    variables.put("AWS_CONFIG_FILE", scratch.write("aws-config", "").toString());
    return builder.directory(scratch.path().resolve(RELEASE).toFile());
  }

  private static String typed(Scratch scratch, Emulator emulator, Metastore metastore)
      throws IOException {
    String catalog =
        "--catalog %s --conf dynamodb.endpoint=%s".formatted(metastore.uri(), emulator.endpoint());
    String bucket = scratch.path().resolve("bucket").toUri() + "/";
    StringBuilder typed = new StringBuilder(STOP_AT_AN_ERROR);
    for (Block block : Block.allIn(FIRST_PAGE)) {
      switch (block.language()) {
        case "sql" -> {
          if (!block.heading().matches("Hive|Write results back")) {
            block.statements().forEach(sql -> typed.append(call("spark.sql(%s).show()", sql)));
          }
        }
        case "sh" ->
            block
                .registrarCommands()
                .map(line -> line.replace("--catalog glue", catalog))
                .map(line -> line.replace("s3://my-bucket/", bucket))
                .forEach(line -> typed.append(call("subprocess.check_call(%s, shell=True)", line)));
        case "python" -> typed.append(block.text()).append('\n');
        default -> {}
      }
    }
    return typed
        + Block.allIn("docs/spark.md").stream()
            .filter(block -> block.language().equals("python"))
            .map(block -> block.text() + "\n")
            .collect(joining())
        + MISTAKES;
  }

  /** A string of JSON is one of Python too. */
  private static String call(String python, String argument) {
    return python.replace("%s", new TextNode(argument).toString()) + "\n";
  }

  private static void requireResults(String printed) {
    List<String> lines = printed.lines().map(line -> line.replaceAll(" *\\| *", "|")).toList();
    // Once from SQL, and once from DataFrames.
    for (String row :
        List.of("|1001|Alder Books|1250|", "|1002|Cedar Cycles|15|", "|1003|NULL|NULL|")) {
      assertThat(lines).as(printed).filteredOn(row::equals).hasSize(2);
    }
    // The page on Spark has a join, a lookup of two keys, and a preview.
    assertThat(lines)
        .filteredOn(line -> line.startsWith("|1001|c1|"))
        .singleElement()
        .asString()
        .contains("Alder Books");
    assertThat(lines)
        .filteredOn(line -> line.startsWith("[Row("))
        .singleElement()
        .asString()
        .contains("Alder Books", "Birch")
        .doesNotContain("Cedar");
    assertThat(lines)
        .filteredOn(line -> line.matches("\\|c\\d\\|.*"))
        .map(line -> line.substring(1, 3))
        .containsExactlyInAnyOrder("c1", "c2");
  }

  private static void requireShortError(String printed, String name, String... words) {
    assertThat(printed.lines())
        .as(printed)
        .filteredOn(line -> line.startsWith(name))
        .singleElement()
        .asString()
        .startsWith(name + " AnalysisException ")
        .contains(words)
        .doesNotContain("\\tat ")
        .hasSizeLessThan(1000);
  }

  private static Stream<String> written(Emulator emulator) {
    JsonNode scan = new ObjectMapper().createObjectNode().put("TableName", "OrderCounts");
    return StreamSupport.stream(emulator.call("Scan", scan).path("Items").spliterator(), false)
        .map(
            item ->
                Stream.of("/id/S", "/name/S", "/orders/N")
                    .map(path -> item.at(path).asText())
                    .collect(joining(" ")));
  }
}

package io.ddbquery.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ddbquery.integration.cases.Eventually;
import io.ddbquery.integration.cases.MatrixOnly;
import io.ddbquery.integration.yarn.Beeline.Answer;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Commands.Outcome;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.emulator.Emulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;

/** An admin installs the release archive on a cluster, and an analyst queries in Beeline. */
@MatrixOnly
@Timeout(value = 300, threadMode = ThreadMode.SEPARATE_THREAD)
class YarnIT {
  private static final String RELEASE = "ddb-query-" + System.getProperty("project.version");
  private static final int KEYS = 4000;
  private static final int FILES = 4;

  /** The count and the sum of the keys that exist: those that do not end in 9. */
  private static final String ALL_FOUND =
      KEYS / 10 * 9 + " | " + IntStream.range(0, KEYS).filter(n -> n % 10 != 9).sum();

  @TempDir static Path folder;
  @AutoClose private static PrivateNetwork network;
  @AutoClose private static Emulator dynamoDb;
  @AutoClose private static Cluster cluster;
  @AutoClose private static Beeline beeline;

  @BeforeAll
  @Timeout(value = 900, threadMode = ThreadMode.SEPARATE_THREAD)
  static void install() throws IOException {
    Path archive = Project.built("release/target/" + RELEASE + ".tar.gz");
    succeed(List.of("tar", "-xzf", archive.toString(), "-C", folder.toString()));
    Path lib = folder.resolve(RELEASE + "/lib");
    network = new PrivateNetwork();
    dynamoDb = Emulator.start(network.command());
    dynamoDb.scanSize(KEYS);
    cluster = new Cluster(network, lib.resolve("ddb-query-hook.jar"), dynamoDb.endpoint());
    beeline = cluster.beeline();

    beeline.rows("dfs -put " + lib.resolve("ddb-query.jar") + " /ddb-query.jar");
    beeline.rows(
        "create database shared with dbproperties ('dynamodb.query.ledger.table'='ledger')");
    registrar("register --jar " + Cluster.HDFS + "/ddb-query.jar");
    registrar("ledger create ledger");
    registrar("source add default.kv --table gen_kv");
    registrar("source add shared.kv --table gen_kv");
    beeline.rows("reload function");

    beeline.rows("create table wanted (n bigint)");
    Path keys = Files.createDirectory(folder.resolve("keys"));
    for (int file = 0; file < FILES; file++) {
      IntStream numbers = IntStream.range(file * KEYS / FILES, (file + 1) * KEYS / FILES);
      Files.write(keys.resolve("part" + file), numbers.mapToObj(Integer::toString).toList());
    }
    beeline.rows("load data local inpath '" + keys + "' into table wanted");
  }

  @BeforeEach
  void clearCounters() {
    dynamoDb.weather("");
  }

  @Test
  void aCallIsBatchedInEachTaskAndItsCostIsShown() {
    Answer answer = beeline.run(call("default.kv")).succeeded();

    assertThat(answer.rows()).containsExactly(ALL_FOUND);
    assertThat(seen("keys")).isEqualTo(KEYS);
    assertThat(seen("requests")).isLessThan(KEYS / 10.0);
    assertThat(unitsShown(answer.messages())).isEqualTo(seen("units"));
  }

  @Test
  void aJoinInTheStreamWritesToHdfs() {
    beeline.rows(
        "create table found stored as orc as"
            + " select d.n from wanted k join kv d on d.id = concat('k', k.n)");

    assertThat(seen("keys")).isEqualTo(KEYS);
    assertThat(beeline.rows("select count(*), sum(n) from found where n >= 0"))
        .containsExactly(ALL_FOUND);
  }

  /** Every task has all ten keys. The limit makes the hook store that side in HDFS. */
  @Test
  void aJoinBackLooksEachKeyUpOnce() {
    String query =
        "select count(*), sum(k.n % 10) from (select n from wanted limit 5000) k"
            + " where exists (select 1 from kv d where d.id = concat('k', k.n % 10))";

    assertThat(beeline.rows(query)).containsExactly(KEYS / 10 * 9 + " | " + KEYS / 10 * 36);
    assertThat(seen("keys")).isEqualTo(10);
  }

  @Test
  void aJoinOnEveryKeyScansInSeveralTasks() {
    beeline.rows(
        "create database scanned with dbproperties"
            + " ('dynamodb.query.scan'='cheaper', 'dynamodb.query.tasks'='3')");
    registrar("source add scanned.kv --table gen_kv");
    String query =
        "select count(*), sum(d.n) from wanted k join scanned.kv d on d.id = concat('k', k.n)";

    Answer answer = beeline.run(query).succeeded();
    assertThat(answer.rows()).containsExactly(ALL_FOUND);
    assertThat(answer.messages()).as("the tasks' progress").contains(": 3/3");
    assertThat(seen("keys")).isZero();
    assertThat(seen("units")).isLessThan(100);
  }

  /** One task has 500 units to spend, and the others none. An even split would fail it. */
  @Test
  void tasksShareATotalThroughTheLedger() {
    String capped = "shared.kv OPTIONS (dynamodb.query.max.total.read.units = 900)";

    assertThat(beeline.rows(call(capped) + " where k.n < 1000")).containsExactly("900 | 449100");
    dynamoDb.weather("");
    assertThat(beeline.run(call(capped)).error()).contains("dynamodb.query.max.total.read.units");
    assertThat(seen("units")).isBetween(500.0, 1000.0);
    assertThat(seen("UpdateItem")).isPositive();
  }

  @Test
  void aKilledContainerLosesAndRepeatsNoRow() throws Exception {
    beeline.type(call("default.kv OPTIONS (dynamodb.query.max.read.units = 400)"));
    assertThat(Eventually.holds(() -> seen("keys") >= 200)).isTrue();
    assertThat(cluster.containers()).isNotEmpty().allMatch(ProcessHandle::destroyForcibly);

    assertThat(beeline.await().succeeded().rows()).containsExactly(ALL_FOUND);
    assertThat(seen("keys")).as("some were read again").isGreaterThan(KEYS);
  }

  @Test
  void aTasksErrorReachesTheUser() {
    dynamoDb.weather("fault=deny");

    String error = beeline.run(call("default.kv")).error();
    assertThat(error.indexOf("ddb_query: ")).as(error).isBetween(0, 1000);
    assertThat(error).contains("gen_kv", "dynamodb:");
  }

  @Test
  void aCancelledQueryStopsReading() throws Exception {
    beeline.type(call("default.kv OPTIONS (dynamodb.query.max.read.units = 40)"));
    assertThat(Eventually.holds(() -> seen("keys") >= 100)).isTrue();
    beeline.pressControlC();
    assertThat(beeline.await().rows()).isEmpty();

    // This needs the containers, so it ends only after the cancelled tasks have.
    assertThat(beeline.rows("select count(*) from wanted where n >= 0")).containsExactly("" + KEYS);
    assertThat(seen("keys")).isLessThan(KEYS / 4.0);
    assertThat(unitsShown(cluster.log())).isCloseTo(seen("units"), within(200.0));
  }

  private static String call(String source) {
    return "select count(*), sum(d.n) from wanted k"
        + " lateral view ddb_query('%s', concat('k', k.n)) d".formatted(source);
  }

  private static double seen(String counter) {
    return dynamoDb.stats().get(counter);
  }

  /** In the last cost line. */
  private static double unitsShown(String text) {
    Matcher line =
        Pattern.compile("(?s).*cost of table gen_kv: .*? (\\d+) read units").matcher(text);
    assertThat(line.lookingAt()).as(text).isTrue();
    return Double.parseDouble(line.group(1));
  }

  private static void registrar(String words) {
    List<String> command =
        new ArrayList<>(network.command(folder.resolve(RELEASE + "/bin/ddb-registrar")));
    command.addAll(List.of(words.split(" ")));
    command.addAll(
        List.of(
            "--catalog", Cluster.METASTORE, "--conf", "dynamodb.endpoint=" + dynamoDb.endpoint()));
    succeed(command);
  }

  private static void succeed(List<String> command) {
    Outcome outcome = Commands.run(command);
    assertThat(outcome.status()).as("%s: %s", command, outcome).isZero();
  }
}

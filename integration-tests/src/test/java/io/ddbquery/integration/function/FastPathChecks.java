package io.ddbquery.integration.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.integration.cases.Check;
import io.ddbquery.integration.cases.RowLists;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.sandbox.emulator.Stats;
import io.ddbquery.sandbox.engine.Engine;
import io.ddbquery.sandbox.engine.EngineKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The fast path gives the rows that one lookup at a time gives. -Dseed=N draws other trials. */
public final class FastPathChecks {
  private static final String GROUP = "fast-path";
  private static final long SEED = Long.getLong("seed", 1);
  private static final List<String> ONE_AT_A_TIME =
      List.of("pipelining=false", "batch.size=1", "cache.mb=0");

  private FastPathChecks() {}

  /** Each plan meets each format, and each of its shapes. On Spark, this needs the extension. */
  public static List<Check> on(EngineKind kind) {
    RandomGenerator random = new SplittableRandom(SEED * 31 + kind.ordinal());
    List<InputTable> inputs =
        InputTable.FORMATS.stream()
            .filter(format -> !kind.isSpark() || !format.equals("avro"))
            .map(format -> InputTable.random(format, random))
            .toList();
    List<Check> checks = new ArrayList<>();
    checks.add(new Check(GROUP, "setup", stage -> setUp(stage.engine(), inputs)));

    int turn = random.nextInt(inputs.size());
    for (Plan plan : Plan.of(kind)) {
      for (Shape shape : shapes(kind, plan)) {
        Trial trial = Trial.random(plan, shape, inputs.get(turn++ % inputs.size()), random);
        checks.add(new Check(GROUP, trial.name(), trial::run));
      }
    }
    if (!kind.isSpark()) {
      checks.add(new Check(GROUP, "a fetch task loses no row at any size", FastPathChecks::sweep));
    }
    return checks;
  }

  private static List<Shape> shapes(EngineKind kind, Plan plan) {
    List<Shape> all = List.of(Shape.values());
    if (plan == Plan.FETCH) {
      // The others need a job.
      return all.stream().filter(shape -> !shape.isUnordered()).toList();
    }
    // Serializing has nothing to do with the shape, and MapReduce has the same operators on each
    // Hive.
    boolean few =
        plan == Plan.SERIALIZED_IN_TASKS || (plan == Plan.MAPREDUCE && kind != EngineKind.HIVE4);

    return few ? all.subList(0, InputTable.FORMATS.size()) : all;
  }

  private static void setUp(Engine engine, List<InputTable> inputs) {
    String source =
        "create table equal.%s (id string, seq int, n bigint, v string) stored as textfile"
            + " tblproperties ('dynamodb.table.name'='gen_%<s')";
    engine.sql("create database equal");
    engine.sql(source.formatted("kv"));
    engine.sql(source.formatted("events"));
    inputs.forEach(input -> input.create(engine));
  }

  /** The table itself ends at each boundary: with a WHERE, later rows would flush the window. */
  private static void sweep(Stage stage) throws IOException {
    Engine engine = stage.engine();
    Path folder = Files.createDirectory(engine.folder().resolve("sweep"));
    engine.sql("create external table equal.sweep (n int) location '" + folder + "'");
    Plan.FETCH.applyTo(engine);
    for (int size : Boundaries.between(0, 4100)) {
      List<Integer> numbers = IntStream.range(0, size).boxed().toList();
      Files.writeString(
          folder.resolve("rows"), numbers.stream().map(n -> n + "\n").collect(joining()));
      List<String> found =
          engine
              .sql(
                  "select s.n, d.n from equal.sweep s"
                      + " lateral view outer ddb_query('equal.kv', concat('k', s.n)) d")
              .lines();
      RowLists.requireEqual(
          numbers.stream().map(n -> n + " | " + (n % 10 == 9 ? "NULL" : n)).toList(), found);
    }
  }

  private record Trial(
      Plan plan, Shape shape, InputTable input, List<String> settings, String weather) {

    static Trial random(Plan plan, Shape shape, InputTable input, RandomGenerator random) {
      List<String> settings =
          List.of(
              "pipelining=true",
              "batch.size=" + oneOf(random, 1, 7, 100, 100),
              "concurrency=" + oneOf(random, 4, 16, 64),
              "cache.mb=" + oneOf(random, 0, 32),
              "buffer.mb=" + oneOf(random, 1, 64));
      String weather =
          "seed=%d jitter=%d fault=unprocessed,drop,cut rate=0.0%d"
              .formatted(random.nextInt(1000), oneOf(random, 2, 8), oneOf(random, 0, 0, 2));
      return new Trial(plan, shape, input, settings, weather);
    }

    private static int oneOf(RandomGenerator random, int... choices) {
      return choices[random.nextInt(choices.length)];
    }

    String name() {
      return "%s %s on %d rows of %s"
          .formatted(plan, shape, input.rows(), input.format())
          .toLowerCase(Locale.ROOT);
    }

    void run(Stage stage) {
      plan.applyTo(stage.engine());
      List<String> wanted = rows(stage.engine(), ONE_AT_A_TIME);
      assertThat(wanted).as("the rows of one lookup at a time").hasSizeGreaterThan(20);

      stage.emulator().weather(weather);
      List<String> found = rows(stage.engine(), settings);
      try {
        if (shape.isUnordered()) {
          RowLists.requireEqualInAnyOrder(wanted, found);
        } else {
          RowLists.requireEqual(wanted, found);
        }
      } catch (AssertionError difference) {
        throw new AssertionError("seed " + SEED + ", " + this + ": " + difference.getMessage());
      }
      Stats stats = stage.emulator().stats();
      boolean overlapped = stats.get("inFlight") > 1 || stats.get("keys") > stats.get("requests");
      assertThat(overlapped || !shape.isPipelinedIn(plan))
          .as("the fast path was taken: %s, %s", this, stats)
          .isTrue();
    }

    private List<String> rows(Engine engine, List<String> chosen) {
      chosen.forEach(setting -> engine.sql("set dynamodb.query." + setting));
      return engine.sql(shape.over(input)).lines();
    }
  }
}

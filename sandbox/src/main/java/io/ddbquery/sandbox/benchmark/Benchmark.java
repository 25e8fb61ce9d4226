package io.ddbquery.sandbox.benchmark;

import io.ddbquery.sandbox.emulator.Emulator;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line, and the order of the measurements. */
@Command(
    name = "bin/benchmark",
    sortOptions = false,
    description = "Times ddb_query on real engines. docs/performance.md explains the figures.")
public final class Benchmark implements Callable<Integer> {
  private static final int USUAL_DELAY = 5;

  /** What is measured. All but the first run plain SQL. */
  private enum Suite {
    CALLS,
    JOINS,
    SWEEP,
    SCAN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--suite",
      paramLabel = "NAME",
      description = {
        "calls: the workloads, against three references. This is the default.",
        "joins: as-of and index joins in plain SQL, against calls.",
        "sweep: lookups, a scan and our choice, for more and more keys.",
        "scan: our scan, against the reference scan."
      })
  private Suite suite = Suite.CALLS;

  @Option(
      names = "--engine",
      split = ",",
      paramLabel = "NAME",
      description =
          "Of ${COMPLETION-CANDIDATES}. Default: hive4,spark3. Spark runs with the extension.")
  private List<EngineKind> engines = List.of(EngineKind.HIVE4, EngineKind.SPARK3);

  @Option(
      names = "--workload",
      split = ",",
      paramLabel = "NAME",
      description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Workload> workloads = List.of(Workload.values());

  @Option(
      names = "--percent",
      split = ",",
      paramLabel = "N",
      description = "The shares of a table's keys in the sweep. Default: 0.1,1,10,50,100.")
  private List<Double> percents = Sweep.PERCENTS;

  @Option(
      names = "--delay",
      split = ",",
      paramLabel = "MS",
      description = "The server's delay for each request. Default: 5.")
  private List<Integer> delays = List.of(USUAL_DELAY);

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed rounds after one warm-up; the median counts. Default: 3.")
  private int rounds = 3;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies the size of inputs and tables. Default: 1.")
  private double scale = 1;

  @Option(names = "--tls", description = "Lookups reach the server over TLS, as they reach AWS.")
  private boolean tls;

  @Option(names = "--growth", description = "Also times ten rows, and ten times the rows, at 5 ms.")
  private boolean growth;

  @Option(
      names = "--chart",
      paramLabel = "FILE",
      description = "Draws an SVG of the calls at the middle delay, or of the last engine's sweep.")
  private @Nullable Path chart;

  @Option(
      names = "--jvm-flag",
      paramLabel = "FLAG",
      description =
          "For the engine, as in -XX:StartFlightRecording=duration=60s,filename=/tmp/run.jfr")
  private List<String> jvmFlags = List.of();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  @SuppressWarnings("UnusedVariable")
  private boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println("benchmark: " + failure.getMessage());
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rounds < 1
        || !(scale >= 0.01 && scale <= 100)
        || delays.stream().anyMatch(ms -> ms < 0 || ms > 1000)) {
      System.err.println(
          "benchmark: use 1 or more rounds, a scale of 0.01 to 100, and delays of 0 to 1000.");
      return CommandLine.ExitCode.USAGE;
    }
    if (!percents.stream().allMatch(percent -> percent >= 0.1 && percent <= 100)) {
      System.err.println("benchmark: use a --percent of 0.1 to 100.");
      return CommandLine.ExitCode.USAGE;
    }
    if (suite != Suite.CALLS
        && (growth || delays.size() > 1 || (chart != null && suite != Suite.SWEEP))) {
      System.err.println(
          "benchmark: only the suite calls takes --growth or several delays, and only calls and"
              + " sweep take --chart.");
      return CommandLine.ExitCode.USAGE;
    }
    List<RaceResult> results = new ArrayList<>();
    try (Emulator emulator = Emulator.start()) {
      for (EngineKind kind : engines) {
        System.err.println("Starting " + kind.title());
        try (Track track = new Track(spec(kind, emulator), emulator, rounds)) {
          if (suite == Suite.CALLS) {
            results.addAll(measure(kind, track));
          } else {
            System.out.println("\n" + kind.title() + "\n\n" + measurePlainSql(track) + "\n");
          }
        }
      }
    }
    if (chart != null && suite == Suite.CALLS) {
      int middle = delays.get(delays.size() / 2);
      Files.writeString(
          chart, Chart.of(results.stream().filter(r -> r.delayMillis() == middle).toList()));
    }
    return 0;
  }

  private List<RaceResult> measure(EngineKind kind, Track track) throws InterruptedException {
    List<RaceResult> results = new ArrayList<>();
    for (Workload workload : workloads) {
      for (int delay : delays) {
        System.err.println("  " + workload + " at " + delay + " ms");
        track.delay(delay);
        results.add(track.compare(workload, scale));
      }
    }
    System.out.println("\n" + kind.title() + "\n\n" + Figures.of(results) + "\n");
    if (growth) {
      System.err.println("  growth");
      track.delay(USUAL_DELAY);
      System.out.println(Growth.measure(track, scale) + "\n");
    }
    return results;
  }

  private String measurePlainSql(Track track) throws IOException, InterruptedException {
    track.delay(delays.get(0));
    if (suite != Suite.SWEEP) {
      return suite == Suite.JOINS
          ? PlainJoins.measure(track, scale)
          : WholeTable.measure(track, scale);
    }
    List<SweepPoint> points = Sweep.measure(track, scale, percents.stream().sorted().toList());
    if (chart != null) {
      Files.writeString(chart, SweepChart.of(track.engine().kind(), points));
    }
    return Sweep.table(points);
  }

  /** Each file of an input is read by a task of its own, on Tez where the Hive has it. */
  private static EngineSpec withPlainSql(EngineSpec hive) {
    return hive.lookupJoinHook()
        .setting("hive.execution.engine", hive.kind().hasTez() ? "tez" : "mr")
        .setting("hive.input.format", "org.apache.hadoop.hive.ql.io.HiveInputFormat")
        .setting("mapreduce.input.fileinputformat.split.minsize", Long.toString(1L << 40))
        .setting("tez.grouping.min-size", "1")
        .setting("tez.grouping.max-size", "1");
  }

  private EngineSpec spec(EngineKind kind, Emulator emulator) {
    EngineSpec spec = EngineSpec.of(kind).fullSpeed().jvmFlag("-Xms2g").jvmFlag("-Xmn700m");
    if (kind.isSpark()) {
      spec = spec.sparkExtension();
    } else if (suite != Suite.CALLS) {
      spec = withPlainSql(spec);
    }
    List<String> flags = new ArrayList<>(jvmFlags);
    if (tls) {
      Emulator.Secured secured = emulator.serveTls();
      spec = spec.setting("dynamodb.endpoint", secured.endpoint());
      flags.addAll(secured.jvmFlags());
    }
    for (String flag : flags) {
      spec = spec.jvmFlag(flag);
    }
    return spec;
  }
}

package io.ddbquery.integration.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.engine.Artifacts;
import io.ddbquery.sandbox.engine.EngineKind;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * We compile against one Hive and one Spark, and a member that another version lacks fails only on
 * the line that uses it. What is reached by reflection is not seen here.
 */
class LinkageIT {
  private static final List<String> MODULES =
      List.of("catalog", "hive", "spark-common", "function", "metastore-hook", "spark", "lineage");

  /** The packages, below io.ddbquery, that run inside each engine. */
  private static final String IN_HIVE =
      "DdbQuery|function\\.(?!spark)|hive\\.|hook\\.|catalog\\.(failure|guard|session|store)\\.";

  private static final String LINEAGE_IN_HIVE = "|lineage\\.(?![sS]park)";
  private static final String IN_SPARK =
      "DdbQuery|function\\.(?!hive)|spark\\.|lineage\\.(?![hH]ive)|catalog\\.(guard|session)\\.";

  /** Uses of what Hive 2.3 lacks, which is also Spark's Hive, on lines that it never reaches. */
  private static final Pattern GUARDED =
      Pattern.compile(
          String.join(
              "|",
              // Only after a failure that Hive 4 alone has.
              ".*\\.ClientCatalog needs .*\\.HiveMetaStoreClient\\.<init>.*",
              // Only for a value of that type.
              ".*\\.ScalarReader(\\$\\d+)? needs .*\\.(TimestampTZ|TIMESTAMPLOCALTZ: .*)",
              // Only for an event of that type.
              ".*\\.ValidateListener needs .*\\.PreAlterDatabaseEvent",
              // Only once reflection has found it.
              ".* needs .*\\.LogUtils\\.registerLoggingContext.*"));

  private static JavaClasses ours;

  record Version(String name, String packages, Supplier<List<Path>> jars) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Version> versions() {
    Artifacts hive =
        withoutDependencies(
            "org.apache.hive:hive-exec:2.3.0",
            "org.apache.hive:hive-metastore:2.3.0",
            "org.apache.hadoop:hadoop-common:2.7.3",
            "org.apache.hadoop:hadoop-mapreduce-client-core:2.7.3",
            "org.antlr:antlr-runtime:3.5.2");
    Artifacts spark = Artifacts.of("org.apache.spark:spark-hive_2.12:3.5.0");
    List<Version> versions = new ArrayList<>();
    versions.add(new Version("Hive 2.3.0", IN_HIVE, hive::resolve));
    versions.add(new Version("Spark 3.5.0", IN_SPARK, spark::resolve));
    Selection.engines().forEach(kind -> versions.add(version(kind)));
    if (Selection.isThorough()) {
      versions.addAll(List.of(version(EngineKind.HIVE41), version(EngineKind.HIVE42)));
      versions.addAll(List.of(otherSpark4("4.0.0"), otherSpark4("4.3.0")));
    }
    return versions.stream();
  }

  private static Version version(EngineKind kind) {
    return new Version(kind.title(), packagesIn(kind), kind::classPath);
  }

  /**
   * Only Spark's own jars are fetched. The libraries are those of the Spark 4 that the tests run.
   */
  private static Version otherSpark4(String version) {
    Artifacts own =
        withoutDependencies(
            Stream.of("common-utils", "unsafe", "core", "sql-api", "catalyst", "sql", "hive")
                .map(part -> "org.apache.spark:spark-%s_2.13:%s".formatted(part, version))
                .toArray(String[]::new));
    return new Version(
        "Spark " + version,
        IN_SPARK,
        () ->
            Stream.concat(
                    own.resolve().stream(),
                    EngineKind.SPARK4.classPath().stream()
                        .filter(jar -> !jar.getFileName().toString().startsWith("spark-")))
                .toList());
  }

  private static Artifacts withoutDependencies(String... coordinates) {
    return new Artifacts(List.of(coordinates), List.of("*:*"));
  }

  private static String packagesIn(EngineKind kind) {
    return kind.isSpark() ? IN_SPARK : IN_HIVE + (kind == EngineKind.HIVE2 ? "" : LINEAGE_IN_HIVE);
  }

  private static Stream<Path> folders() {
    return MODULES.stream().map(module -> Project.built(module + "/target/classes"));
  }

  @BeforeAll
  static void readOurClasses() throws IOException {
    List<URL> locations = new ArrayList<>();
    for (Path folder : folders().toList()) {
      locations.add(folder.toUri().toURL());
    }
    ours = EngineClasses.read(locations);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("versions")
  void everyClassAndMemberThatWeLinkIsThere(Version version) throws IOException {
    List<JavaClass> users =
        ours.stream()
            .filter(type -> type.getName().matches("io\\.ddbquery\\.(" + version.packages + ").*"))
            .toList();
    assertThat(users).hasSizeGreaterThan(100);
    List<String> missing = new ArrayList<>();
    try (EngineClasses engine = new EngineClasses(version.jars.get(), ours)) {
      for (JavaClass user : users) {
        engine.missingFor(user).forEach(what -> missing.add(user.getName() + " needs " + what));
      }
    }
    missing.removeIf(GUARDED.asMatchPredicate());
    assertThat(missing).withFailMessage(() -> String.join("\n", missing)).isEmpty();
  }
}

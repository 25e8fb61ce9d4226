package io.ddbquery.integration.cases;

import static java.util.stream.Collectors.joining;

import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.Scratch;
import io.ddbquery.sandbox.emulator.Emulator;
import io.ddbquery.sandbox.engine.EngineKind;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A user's program of one file, compiled against a Spark and run in local mode.
 *
 * @param source its path under src/test
 * @param jar one of ours, for its class path
 * @param settings each as name=value, without "spark."
 */
public record SparkApplication(String source, Path jar, List<String> settings) {
  private static final List<String> LOCAL =
      List.of(
          "master=local[1]",
          "ui.enabled=false",
          "driver.bindAddress=127.0.0.1",
          "sql.shuffle.partitions=1");

  /** Runs a program with the extension, an empty metastore and the table customers. */
  public static Commands.Outcome withExtension(
      String source, EngineKind kind, String... arguments) {
    try (Scratch scratch = new Scratch();
        Emulator emulator = Emulator.start()) {
      emulator.load(Project.file("integration-tests/src/test/tables/customers.json"));
      List<String> settings =
          List.of(
              "sql.extensions=io.ddbquery.spark.DdbQueryExtensions",
              "hadoop.dynamodb.endpoint=" + emulator.endpoint(),
              "hadoop.javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true",
              "hadoop.hive.exec.scratchdir=" + scratch.path().resolve("hive"));
      return new SparkApplication(source, Project.sparkJar(), settings)
          .run(kind, scratch.path(), arguments);
    }
  }

  /** The folder takes its classes, and is its working directory. */
  public Commands.Outcome run(EngineKind kind, Path folder, String... arguments) {
    String classPath =
        Stream.concat(kind.classPath().stream(), Stream.of(jar, folder))
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
    Path file = Project.file("integration-tests/src/test/" + source);
    JdkTools.run(
        "javac", List.of("-proc:none", "-cp", classPath, "-d", folder.toString(), file.toString()));

    List<String> command = new ArrayList<>(List.of(kind.javaHome().resolve("bin/java").toString()));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    Stream.of("java.lang.invoke", "java.net", "java.nio", "sun.nio.ch", "sun.util.calendar")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    Stream.of(LOCAL, List.of("local.dir=" + folder), settings)
        .flatMap(List::stream)
        .forEach(setting -> command.add("-Dspark." + setting));
    command.add(file.getFileName().toString().replace(".java", ""));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = Commands.isolated(command).directory(folder.toFile());
    builder.environment().put("CLASSPATH", classPath);
    return Commands.run(builder, "");
  }
}

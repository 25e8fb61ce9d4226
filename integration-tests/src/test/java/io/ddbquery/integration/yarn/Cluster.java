package io.ddbquery.integration.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.ddbquery.integration.cases.JdkTools;
import io.ddbquery.sandbox.Child;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.SandboxException;
import io.ddbquery.sandbox.Scratch;
import io.ddbquery.sandbox.engine.Artifacts;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.SiteSettings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Hive 3.1 on Tez on YARN, with HDFS. As on a real cluster, only HiveServer2 has the hook's jar.
 */
final class Cluster implements AutoCloseable {
  static final String METASTORE = "thrift://localhost:9083";
  static final String HDFS = "hdfs://localhost:8020";

  /** HiveServer2's operation log takes what the root logger gets at INFO. */
  private static final String LOGGING =
      """
      appender.err.type = Console
      appender.err.name = err
      appender.err.target = SYSTEM_ERR
      rootLogger.level = WARN
      rootLogger.appenderRef.err.ref = err
      logger.console.name = SessionState
      logger.console.level = INFO
      """;

  private final Path javaHome = EngineKind.HIVE3.javaHome();
  private final String libraries =
      Artifacts.listedIn("yarn").resolve().stream()
          .map(Path::toString)
          .collect(joining(File.pathSeparator));
  private final PrivateNetwork network;
  private final Child daemons;

  Cluster(PrivateNetwork network, Path hookJar, String dynamoDb) throws IOException {
    this.network = network;
    Scratch scratch = new Scratch();
    Path conf = scratch.write("conf/log4j2.properties", LOGGING).getParent();
    Map<String, String> site = SiteSettings.read("yarn", scratch.path());
    site.put("yarn.application.classpath", conf + File.pathSeparator + libraries);
    site.put("dynamodb.endpoint", dynamoDb);
    for (String name : List.of("core", "hdfs", "yarn", "mapred", "tez", "hive")) {
      scratch.write("conf/" + name + "-site.xml", SiteSettings.xml(site));
    }

    // HDFS does not start without folders for its web pages, which its jars lack.
    for (String pages : List.of("hdfs", "datanode", "static")) {
      scratch.write("conf/webapps/" + pages + "/index.html", "");
    }

    String source = Project.file("integration-tests/src/test/yarn/Daemons.java").toString();
    JdkTools.run(
        "javac",
        List.of("--release=8", "-proc:none", "-nowarn", "-d", "" + conf, "-cp", libraries, source));
    String classPath = String.join(File.pathSeparator, "" + conf, libraries, "" + hookJar);
    daemons = startJava(scratch, classPath, "Daemons");
    if (new BufferedReader(new InputStreamReader(daemons.stdout(), UTF_8))
        .lines()
        .noneMatch("ready"::equals)) {
      String log = daemons.logTail();
      daemons.close();
      throw new SandboxException("the cluster did not start:\n" + log);
    }
  }

  /** Opens a session. */
  Beeline beeline() {
    return new Beeline(
        startJava(
            new Scratch(),
            libraries,
            "-Djline.terminal=none org.apache.hive.beeline.BeeLine -u jdbc:hive2://localhost:10000"
                + " -n analyst --showHeader=false --maxWidth=4000"));
  }

  /** The JVMs that run Tez's tasks. */
  List<ProcessHandle> containers() {
    return ProcessHandle.of(daemons.pid())
        .orElseThrow()
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .filter(process -> process.info().commandLine().orElse("").contains("TezChild"))
        .toList();
  }

  /** HiveServer2's own log, with the warnings of the other daemons. */
  String log() {
    return daemons.logFrom(0);
  }

  private Child startJava(Scratch scratch, String classPath, String words) {
    List<String> command =
        new ArrayList<>(
            network.command(
                // A build in the background ignores Ctrl-C, and Beeline would inherit that.
                "env",
                "--default-signal=INT",
                javaHome.resolve("bin/java"),
                "-Xmx1500m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + scratch.path(),
                "-Duser.home=" + scratch.path()));
    command.addAll(List.of(words.split(" ")));
    return new Child(command, Map.of("CLASSPATH", classPath, "JAVA_HOME", "" + javaHome), scratch);
  }

  @Override
  public void close() {
    daemons.close();
  }
}

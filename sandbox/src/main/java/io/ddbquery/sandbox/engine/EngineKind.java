package io.ddbquery.sandbox.engine;

import io.ddbquery.sandbox.SandboxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The engines that the sandbox runs. Each has a list of artifacts in sandbox/engines. */
public enum EngineKind {
  HIVE2("Hive 2.3"),
  HIVE3("Hive 3.1"),
  HIVE4("Hive 4.0"),
  HIVE41("Hive 4.1"),
  HIVE42("Hive 4.2"),
  SPARK3("Spark 3.5"),
  SPARK4("Spark 4.1");

  private final String title;

  EngineKind(String title) {
    this.title = title;
  }

  public static EngineKind named(String name) {
    for (EngineKind kind : values()) {
      if (kind.toString().equalsIgnoreCase(name.strip())) {
        return kind;
      }
    }
    throw new SandboxException(
        "there is no engine \"" + name + "\". Use one of " + Arrays.toString(values()) + ".");
  }

  public String title() {
    return title;
  }

  public boolean isSpark() {
    return this == SPARK3 || this == SPARK4;
  }

  /** Whether this is Hive 4.0 or later. */
  public boolean isHive4() {
    return this == HIVE4 || this == HIVE41 || this == HIVE42;
  }

  public boolean hasTez() {
    return this == HIVE3 || isHive4();
  }

  /** The JDK that it runs on. */
  public Path javaHome() {
    return switch (this) {
      case HIVE3 -> jdk(8);
      case HIVE42 -> jdk(21);
      default -> Path.of(System.getProperty("java.home"));
    };
  }

  private Path jdk(int version) {
    String variable = "JAVA" + version + "_HOME";
    String home = System.getenv().getOrDefault(variable, "");
    if (home.isEmpty() || !Files.isExecutable(Path.of(home, "bin", "java"))) {
      throw new SandboxException(
          "%s runs on Java %d. Install JDK %d and set %s to its folder."
              .formatted(title, version, version, variable));
    }
    return Path.of(home).toAbsolutePath();
  }

  /** The engine's jars, downloaded on first use. */
  public List<Path> classPath() {
    return classPath(file -> {});
  }

  /** The same, telling the name of each file that is downloaded. */
  public List<Path> classPath(Consumer<String> downloads) {
    return Artifacts.listedIn(toString()).resolve(downloads);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

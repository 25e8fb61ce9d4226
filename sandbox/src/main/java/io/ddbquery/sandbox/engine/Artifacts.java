package io.ddbquery.sandbox.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;

import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Downloads;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Maven artifacts that are fetched when first needed, so that building the project fetches no
 * engine. Coordinates are {@code group:artifact:version[:type:classifier]}.
 */
public record Artifacts(List<String> coordinates, List<String> exclusions) {
  private static final List<String> TAGS =
      List.of("groupId", "artifactId", "version", "type", "classifier");
  private static final Pattern DOWNLOADED = Pattern.compile("Downloaded from .*/(\\S+)");

  public static Artifacts of(String... coordinates) {
    return new Artifacts(List.of(coordinates), List.of());
  }

  /** Reads sandbox/engines/NAME.txt: an artifact a line, and "without" before an exclusion. */
  public static Artifacts listedIn(String name) {
    List<String> coordinates = new ArrayList<>();
    List<String> exclusions = new ArrayList<>();
    try {
      for (String line : Files.readAllLines(Project.file("sandbox/engines/" + name + ".txt"))) {
        if (line.startsWith("without ")) {
          exclusions.add(line.substring("without ".length()));
        } else if (line.startsWith("include ")) {
          Artifacts included = listedIn(line.substring("include ".length()));
          coordinates.addAll(included.coordinates());
          exclusions.addAll(included.exclusions());
        } else if (!line.isBlank() && !line.startsWith("#")) {
          coordinates.add(line);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return new Artifacts(coordinates, exclusions);
  }

  public List<Path> resolve() {
    return resolve(file -> {});
  }

  /** Their files in the local repository, dependencies included. The answer is remembered. */
  public List<Path> resolve(Consumer<String> downloads) {
    String pom = pom();
    Path remembered = cache().resolve(UUID.nameUUIDFromBytes(pom.getBytes(UTF_8)) + ".classpath");
    Downloads.alone(
        () -> {
          if (!Files.exists(remembered) || !read(remembered).stream().allMatch(Files::exists)) {
            Files.createDirectories(cache());
            Path draft = cache().resolve(UUID.randomUUID() + ".draft");
            runMaven(pom, draft, downloads);
            Files.move(draft, remembered, ATOMIC_MOVE);
          }
        });
    try {
      return read(remembered);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Path cache() {
    String home = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return home.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "ddb-query")
        : Path.of(home, "ddb-query").toAbsolutePath();
  }

  private static List<Path> read(Path file) throws IOException {
    return Stream.of(Files.readString(file).strip().split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  private static void runMaven(String pom, Path output, Consumer<String> downloads) {
    try (Scratch scratch = new Scratch()) {
      scratch.write("pom.xml", pom);
      List<String> command =
          List.of(
              "mvn",
              "--batch-mode",
              "--global-settings=" + Project.file("sandbox/engines/central-only.xml"),
              "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
              "-Dmdep.outputFile=" + output);
      Commands.follow(
          command,
          scratch.path(),
          line -> {
            Matcher download = DOWNLOADED.matcher(line);
            if (download.find()) {
              downloads.accept(download.group(1));
            }
          });
    }
  }

  private String pom() {
    String without =
        exclusions.stream().map(name -> tag("exclusion", xml(name))).collect(joining());
    String dependencies =
        coordinates.stream()
            .map(name -> tag("dependency", xml(name) + tag("exclusions", without)))
            .collect(joining());
    String self = tag("modelVersion", "4.0.0") + xml("io.ddbquery:class-path:0");
    return tag("project", self + tag("dependencies", dependencies));
  }

  private static String xml(String coordinate) {
    StringBuilder xml = new StringBuilder();
    String[] parts = coordinate.split(":", -1);
    for (int i = 0; i < parts.length; i++) {
      xml.append(tag(TAGS.get(i), parts[i]));
    }
    return xml.toString();
  }

  private static String tag(String name, String content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}

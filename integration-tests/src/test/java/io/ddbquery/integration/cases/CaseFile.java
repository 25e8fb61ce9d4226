package io.ddbquery.integration.cases;

import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.engine.EngineKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A *.cases file. docs/testing.md gives the format. */
public record CaseFile(Path path) {
  private static final Pattern TITLE = Pattern.compile("== (.*?)(?: \\[([\\w ]+)])?\\s*");

  /** NAME.cases under src/test/cases, or every case file in the folder NAME. */
  public static List<CaseFile> named(String name) {
    Path folder = Project.file("integration-tests/src/test/cases").resolve(name);
    if (!Files.isDirectory(folder)) {
      return List.of(new CaseFile(Path.of(folder + ".cases")));
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(f -> f.toString().endsWith(".cases"))
          .sorted()
          .map(CaseFile::new)
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public List<Check> checksFor(EngineKind kind) {
    String group = path.getFileName().toString().replace(".cases", "");
    List<Check> checks = new ArrayList<>();
    List<Step> steps = null;
    int number = 0;
    for (String line : lines()) {
      String place = path.getFileName() + ":" + ++number;
      Matcher title = TITLE.matcher(line);
      if (title.matches()) {
        List<Step> own = new ArrayList<>();
        steps = own;
        if (title.group(2) == null || covers(title.group(2), kind, place)) {
          checks.add(new Check(group, title.group(1), stage -> new CaseRun(stage).run(own)));
        }
      } else if (!line.isBlank() && !line.startsWith("--")) {
        boolean continues = line.startsWith("  ") || line.startsWith("|");
        if (steps == null || (continues && steps.isEmpty())) {
          throw new IllegalArgumentException(place + " belongs to no case or step");
        } else if (continues) {
          steps.get(steps.size() - 1).rest().add(line);
        } else {
          steps.add(new Step(place, line, new ArrayList<>()));
        }
      }
    }
    return checks;
  }

  /** A misspelt engine would silently turn a case off everywhere. */
  private static boolean covers(String prefixes, EngineKind kind, String place) {
    boolean covered = false;
    for (String prefix : prefixes.strip().split(" +")) {
      if (Stream.of(EngineKind.values()).noneMatch(any -> any.toString().startsWith(prefix))) {
        throw new IllegalArgumentException(place + " names no engine: " + prefix);
      }
      covered |= kind.toString().startsWith(prefix);
    }
    return covered;
  }

  private List<String> lines() {
    try {
      return Files.readAllLines(path);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

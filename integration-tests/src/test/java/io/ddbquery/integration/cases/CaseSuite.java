package io.ddbquery.integration.cases;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/**
 * Cases that share one start of one engine configuration, as JUnit dynamic tests. setup.cases comes
 * first: it creates the function and the common tables.
 */
public final class CaseSuite {
  private final String label;
  private final EngineSpec spec;
  private final List<Check> checks = new ArrayList<>();

  /** The label tells this configuration from others of the same engine. It may be empty. */
  public CaseSuite(String label, EngineSpec spec) {
    this.label = (spec.kind() + " " + label).strip();
    this.spec = spec;
  }

  /** Each name is a folder under src/test/cases, or a file there without its ".cases". */
  public CaseSuite files(String... names) {
    Stream.of(names).forEach(name -> checks.addAll(read(name, spec.kind())));
    return this;
  }

  /** Tests written in Java. */
  public CaseSuite checks(List<Check> more) {
    checks.addAll(more);
    return this;
  }

  /** The quick pass runs only these files or groups of checks. */
  public CaseSuite quickPass(String... groups) {
    List<String> kept = List.of(groups);
    if (!Selection.isThorough()) {
      checks.removeIf(check -> !kept.contains(check.group()));
    }
    return this;
  }

  /** No engine starts if -Dcases selects nothing here. */
  public DynamicNode tests() {
    List<Check> selected = new ArrayList<>(Selection.of(checks));
    if (!selected.isEmpty()) {
      selected.addAll(0, read("setup", spec.kind()));
    }
    Stage stage = new Stage(spec);
    return DynamicContainer.dynamicContainer(
        label, selected.stream().map(check -> test(check, stage)).onClose(stage::close));
  }

  private DynamicTest test(Check check, Stage stage) {
    String name = label + " " + check.title();
    return dynamicTest(
        name,
        () -> {
          try {
            stage.engine().newSession();
            stage.emulator().weather("");
            check.body().accept(stage);
          } catch (AssertionError | RuntimeException failure) {
            // Maven's summary shows only a dynamic test's number.
            throw new AssertionError("[" + name + "] " + failure.getMessage(), failure);
          }
        });
  }

  private static List<Check> read(String name, EngineKind kind) {
    return CaseFile.named(name).stream().flatMap(file -> file.checksFor(kind).stream()).toList();
  }
}

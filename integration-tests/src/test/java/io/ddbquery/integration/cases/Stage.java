package io.ddbquery.integration.cases;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.emulator.Emulator;
import io.ddbquery.sandbox.engine.Engine;
import io.ddbquery.sandbox.engine.EngineSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An engine beside an emulator that holds src/test/tables. Each starts when first asked for. */
public final class Stage implements AutoCloseable {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  private final EngineSpec spec;
  private Emulator emulator;
  private Engine engine;
  private RuntimeException failedStart;
  private Providers providers;

  public Stage(EngineSpec spec) {
    this.spec = spec;
  }

  public Emulator emulator() {
    if (emulator == null) {
      emulator = Emulator.start();
      emulator.load(Project.file("integration-tests/src/test/tables"));
      renewExpiredSession();
    }
    return emulator;
  }

  /** A TTL that has passed, in epoch seconds. A fixed one would stop counting after five years. */
  public static String yesterday() {
    return String.valueOf(Instant.now().minus(Duration.ofDays(1)).getEpochSecond());
  }

  private void renewExpiredSession() {
    ObjectNode request = JsonNodeFactory.instance.objectNode().put("TableName", "App");
    request.withObject("/Key/PK").put("S", "CUST#c1");
    request.withObject("/Key/SK").put("S", "SESSION#old");
    request.withObject("/AttributeUpdates/expires/Value").put("N", yesterday());
    emulator.call("UpdateItem", request);
  }

  public Engine engine() {
    if (engine == null && failedStart == null) {
      try {
        engine = spec.start(emulator());
      } catch (RuntimeException failure) {
        failedStart = failure;
      }
    }
    if (failedStart != null) {
      throw failedStart;
    }
    return engine;
  }

  /** Fills in the variables, such as ${JAR}, that docs/testing.md lists. */
  public String expand(String text) {
    return VARIABLE.matcher(text).replaceAll(use -> Matcher.quoteReplacement(value(use.group(1))));
  }

  private String value(String variable) {
    return switch (variable) {
      case "JAR" -> Project.functionJar().toUri().toString();
      case "CLASS" -> Project.FUNCTION_CLASS;
      case "ROOT" -> Project.root().toString();
      case "WORK" -> engine().folder().toString();
      case "AWS" -> emulator().endpoint();
      case "AWS_PORT" -> Integer.toString(emulator().port());
      case "METASTORE" -> engine().metastoreUri();
      case "SDK_JAR" -> providers().sdk1().toString();
      case "PROVIDER_JAR" -> providers().jar().toString();
      default -> throw new AssertionError("unknown variable " + variable);
    };
  }

  private Providers providers() {
    if (providers == null) {
      providers = Providers.build(engine());
    }
    return providers;
  }

  @Override
  public void close() {
    if (engine != null) {
      engine.close();
    }
    if (emulator != null) {
      emulator.close();
    }
  }
}

package io.ddbquery.lineage.delivery;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.settings.Endpoint;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.lineage.report.ReporterOptions;
import io.ddbquery.lineage.report.Reporters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The engine's {@code lineage.} settings, over those in lineage.properties on its class path. */
public final class LineageSettings {
  static final String REPORTERS = "lineage.reporters";
  static final String QUEUE_SIZE = "lineage.queue.size";
  static final String RETRY_TIMEOUT = "lineage.retry.timeout.ms";
  static final String SHUTDOWN_TIMEOUT = "lineage.shutdown.timeout.ms";

  final List<ReporterOptions> reporters = new ArrayList<>();
  final int queueSize;
  final int retryMillis;
  final int shutdownMillis;
  final ClassLoader classLoader;

  private LineageSettings(
      Map<String, String> settings,
      @Nullable Object configuration,
      ClassLoader classLoader,
      Secrets secrets) {
    this.classLoader = classLoader;
    queueSize = whole(settings, QUEUE_SIZE, 1, 1000);
    retryMillis = whole(settings, RETRY_TIMEOUT, 0, 60_000);
    shutdownMillis = whole(settings, SHUTDOWN_TIMEOUT, 0, 10_000);
    String listed = settings.get(REPORTERS);
    if (listed == null) {
      throw new DdbQueryException(
          String.format(
              "no reporter is listed. Set %s in %s or in the engine's settings (on Spark,"
                  + " spark.%s), if only to none.",
              REPORTERS, SettingsFile.NAME, REPORTERS));
    }
    Arrays.stream(listed.split("[,\\s\\h]+"))
        .filter(name -> !name.isEmpty() && !name.equalsIgnoreCase("none"))
        .distinct()
        .forEach(
            name -> {
              List<String> own =
                  Reporters.secretsOf(new ReporterOptions(name, settings, null, classLoader));
              if (own.stream().allMatch(secrets::mayUse)) {
                own.stream()
                    .filter(key -> settings.getOrDefault(key, "").trim().isEmpty())
                    .forEach(key -> settings.compute(key, (same, blank) -> secrets.stored(key)));
                reporters.add(new ReporterOptions(name, settings, configuration, classLoader));
              }
            });
  }

  public static LineageSettings read(
      Map<String, String> engine, @Nullable Object configuration, ClassLoader classLoader) {
    return read(engine, configuration, classLoader, Secrets.PLAIN);
  }

  /** The engine's settings may include {@code dynamodb.endpoint}. The configuration is Hadoop's. */
  public static LineageSettings read(
      Map<String, String> engine,
      @Nullable Object configuration,
      ClassLoader classLoader,
      Secrets secrets) {
    Map<String, String> settings = new HashMap<>(SettingsFile.on(classLoader));
    settings.putAll(engine);
    // With DynamoDB on this machine, nothing is sent to AWS.
    Optional.ofNullable(engine.get(Setting.ENDPOINT.key()))
        .flatMap(Endpoint::parse)
        .filter(Endpoint::isLoopback)
        .ifPresent(local -> settings.putIfAbsent("lineage.dynamodb.endpoint", local.toString()));
    return new LineageSettings(settings, configuration, classLoader, secrets);
  }

  private static int whole(Map<String, String> settings, String name, int least, int otherwise) {
    String text = settings.getOrDefault(name, "").trim();
    if (text.isEmpty()) {
      return otherwise;
    }
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
      throw new DdbQueryException(
          name + " must be a whole number from " + least + " up, found " + Texts.quote(text) + ".");
    }
    return Integer.parseInt(text);
  }
}

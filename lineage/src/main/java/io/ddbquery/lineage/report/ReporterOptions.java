package io.ddbquery.lineage.report;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings {@code lineage.<reporter>.<option>} of one reporter. A blank one is not set. */
public final class ReporterOptions {
  private final String reporter;
  private final Map<String, String> values = new TreeMap<>();

  final @Nullable Object configuration;
  final ClassLoader classLoader;

  /** The configuration is Hadoop's, to hand to a credentials provider that asks for it. */
  public ReporterOptions(
      String reporter,
      Map<String, String> settings,
      @Nullable Object configuration,
      ClassLoader classLoader) {
    this.reporter = reporter;
    this.configuration = configuration;
    this.classLoader = classLoader;
    String prefix = nameOf("");
    settings.forEach(
        (name, value) -> {
          if (name.startsWith(prefix) && !value.trim().isEmpty()) {
            values.put(name.substring(prefix.length()), value.trim());
          }
        });
  }

  /** The reporter's name in {@code lineage.reporters}. */
  public String reporter() {
    return reporter;
  }

  public Optional<String> get(String option) {
    return Optional.ofNullable(values.get(option));
  }

  public String require(String option) {
    return get(option).orElseThrow(() -> new DdbQueryException("set " + nameOf(option) + "."));
  }

  /** By option. It may hold secrets. */
  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  String nameOf(String option) {
    return "lineage." + reporter + "." + option;
  }

  /** The value is not quoted: in the wrong place, it may be a secret. */
  DdbQueryException wrong(String option, String allowed) {
    return new DdbQueryException(nameOf(option) + " must be " + allowed + ".");
  }

  String oneOf(String option, String otherwise, String... allowed) {
    String value = Texts.lower(get(option).orElse(otherwise));
    if (!Arrays.asList(allowed).contains(value)) {
      throw wrong(option, "one of " + String.join(", ", allowed));
    }
    return value;
  }

  /** A misspelt option could send records to another place, so it is an error. */
  void allowOnly(List<String> options) {
    for (String option : values.keySet()) {
      if (!options.contains(option) && !option.equals(Reporters.CLASS)) {
        throw new DdbQueryException(
            String.format(
                "unknown setting %s. Use %s.%s",
                Texts.shorten(nameOf(option)),
                String.join(", ", options),
                Texts.suggestion(option, options)));
      }
    }
  }
}

package io.ddbquery.core.settings;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.List;
import java.util.Optional;

/** The read limit of a table of the EMR connector, from the values that the connector accepts. */
final class ConnectorLimits {
  private static final String CAPACITY = "dynamodb.throughput.read";

  private ConnectorLimits() {}

  static Optional<Double> capacity(List<SettingsLevel> levels) {
    return first(levels, CAPACITY);
  }

  /** Unlike ours, it may be above 1.5. */
  static Optional<Double> readPercent(List<SettingsLevel> levels) {
    return first(levels, Setting.READ_PERCENT.key());
  }

  private static Optional<Double> first(List<SettingsLevel> levels, String key) {
    return Lists.find(levels, level -> level.values().containsKey(key))
        .map(level -> positive(key, level));
  }

  private static double positive(String key, SettingsLevel level) {
    String text = String.valueOf(level.values().get(key));
    double number;
    try {
      number = Double.parseDouble(text);
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (number > 0 && Double.isFinite(number)) {
      return number;
    }
    throw new DdbQueryException(
        key + " in " + level + " must be a number above 0, found " + Texts.quote(text) + ".");
  }
}

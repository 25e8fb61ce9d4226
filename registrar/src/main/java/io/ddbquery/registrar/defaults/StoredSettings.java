package io.ddbquery.registrar.defaults;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Changes;
import io.ddbquery.core.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Our settings among an object's properties, as a query reads them. A secret is never ours. */
public final class StoredSettings {
  private StoredSettings() {}

  /** Sorted, trimmed, and each under its one name. */
  public static Map<String, String> in(Map<String, String> properties) {
    Map<String, String> settings = new TreeMap<>();
    // In order of name, so that dynamodb.region wins over its other name.
    new TreeMap<>(properties)
        .forEach(
            (key, value) -> {
              if (isOurs(key, value)) {
                settings.putIfAbsent(nameOf(key), value.trim());
              }
            });
    return settings;
  }

  /** The {@code dynamodb.} properties that have a value and are not ours. */
  public static List<String> othersIn(Map<String, String> properties) {
    return Lists.filter(
        Defaults.shown(properties).keySet(), key -> !isOurs(key, properties.get(key)));
  }

  /**
   * Leaves these as the only settings. What is already so, or is not ours, stays as it is spelt.
   */
  public static void replace(Map<String, String> properties, Map<String, String> settings) {
    Changes changes = Changes.between(in(properties), settings);
    properties
        .keySet()
        .removeIf(
            key -> changes.removed.contains(nameOf(key)) || changes.set.containsKey(nameOf(key)));
    properties.putAll(changes.set);
  }

  /** The region has two names, and a format may name its column in any case. */
  public static String nameOf(String key) {
    return key.equals(Setting.REGION_ALIAS)
        ? Setting.REGION.key()
        : Setting.FORMAT
            .memberOf(key)
            .map(column -> Setting.FORMAT.keyFor(Texts.lower(column)))
            .orElse(key);
  }

  private static boolean isOurs(String key, @Nullable String value) {
    Optional<Setting> setting = Setting.named(key);
    if (value == null || value.trim().isEmpty() || !setting.isPresent()) {
      return false;
    }
    // An endpoint that is refused may hold a password or a token.
    return setting.get() == Setting.ENDPOINT
        ? Setting.ENDPOINT.accepts(value.trim())
        : setting.get().group() != Setting.Group.SECRET;
  }
}

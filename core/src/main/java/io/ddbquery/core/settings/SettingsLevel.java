package io.ddbquery.core.settings;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The settings given in one place. A blank value counts as not given. */
public final class SettingsLevel {
  /** The kinds of place. */
  public enum Kind {
    CALL,
    SOURCE,
    SESSION,
    DATABASE
  }

  /** The database whose properties count beside the site files. No session can choose another. */
  public static final String SITE_DATABASE = "default";

  /**
   * No setting, but a note among the session's: the defaults database of the site files, if the
   * session has chosen another. The ledger still comes from the site's.
   */
  public static final String SITES_DEFAULTS_DATABASE = "dynamodb.site.defaults.database";

  public final Kind kind;
  private final String label;
  private final Map<String, String> values = new TreeMap<>();

  private SettingsLevel(Kind kind, String label, Map<String, String> properties) {
    this.kind = kind;
    this.label = label;
    properties.forEach(
        (key, value) -> {
          if (key.startsWith("dynamodb.") && value != null && !value.trim().isEmpty()) {
            values.put(key, value.trim());
          }
        });
  }

  public static SettingsLevel call(Map<String, String> options) {
    return new SettingsLevel(Kind.CALL, "the call", options);
  }

  public static SettingsLevel source(String name, Map<String, String> properties) {
    return new SettingsLevel(Kind.SOURCE, "source " + name, properties);
  }

  public static SettingsLevel session(Map<String, String> settings) {
    return new SettingsLevel(Kind.SESSION, "the session", settings);
  }

  /** The site files alone, without what a session has set. */
  public static SettingsLevel site(Map<String, String> settings) {
    return new SettingsLevel(Kind.SESSION, "the site files", settings);
  }

  public static SettingsLevel database(String name, Map<String, String> properties) {
    return new SettingsLevel(Kind.DATABASE, "database " + name, properties);
  }

  public boolean has(Setting setting) {
    return setting.isFamily() ? !members(setting).isEmpty() : values.containsKey(keyOf(setting));
  }

  /** The values of a family of settings, by the column or attribute that each names. */
  public Map<String, String> members(Setting family) {
    Map<String, String> members = new TreeMap<>();
    values.forEach(
        (key, value) -> family.memberOf(key).ifPresent(name -> members.put(name, value)));
    return members;
  }

  /** The value, checked against what the setting allows. */
  public Optional<String> get(Setting setting) {
    String key = keyOf(setting);
    String value = values.get(key);
    if (value != null && !setting.accepts(value)) {
      // A URL that fails the check may hold a password or a token.
      boolean hidden =
          (setting == Setting.ENDPOINT || setting == Setting.PROXY_HOST)
              && value.matches("(?s).*[@?#].*");
      String found = hidden ? "" : ", found " + Texts.quote(value);
      throw new DdbQueryException(
          key + " in " + label + " must be " + setting.allowed() + found + ".");
    }
    return Optional.ofNullable(value);
  }

  /** Only the limits, of which the lowest wins whatever its level. */
  public SettingsLevel limits() {
    Map<String, String> limits = values();
    limits
        .keySet()
        .removeIf(
            key -> Setting.named(key).map(Setting::group).orElse(null) != Setting.Group.LIMIT);
    return new SettingsLevel(Kind.DATABASE, label, limits);
  }

  /** The site's defaults database, if this session has chosen another. */
  public Optional<String> sitesDefaultsDatabase() {
    return Optional.ofNullable(values.get(SITES_DEFAULTS_DATABASE)).map(Texts::lower);
  }

  public SettingsLevel only(Setting setting) {
    Map<String, String> kept = values();
    kept.keySet().removeIf(key -> !key.equals(setting.key()));
    return new SettingsLevel(kind, label, kept);
  }

  public SettingsLevel without(Setting setting) {
    Map<String, String> kept = values();
    kept.remove(setting.key());
    return new SettingsLevel(kind, label, kept);
  }

  /** Every name and value, unchecked. */
  public Map<String, String> values() {
    return new TreeMap<>(values);
  }

  /** Names under our own prefix that are no setting. */
  public List<String> unknownKeys() {
    return Lists.filter(values.keySet(), Setting::isUnknown);
  }

  /** Why the setting has no effect at this level, if it has none. */
  public Optional<String> misplaced(Setting setting) {
    Setting.Group group = setting.group();
    String key =
        members(setting).keySet().stream().findFirst().map(setting::keyFor).orElse(setting.key());
    String found = Texts.shorten(key) + " cannot be set in " + label;
    if (group == Setting.Group.SECRET && kind != Kind.SESSION) {
      return Optional.of(
          found + ": keys come from the session only. Use SET, a credentials provider or a role.");
    }
    if (group == Setting.Group.SESSION_ONLY && kind != Kind.SESSION) {
      return Optional.of(found + ": it comes from the session only. Use SET or a site file.");
    }
    if (group == Setting.Group.SITE
        && kind != Kind.SESSION
        && !label.equals("database " + SITE_DATABASE)) {
      return Optional.of(
          found + ": set it on the database " + SITE_DATABASE + ", or in a site file.");
    }
    if (group == Setting.Group.STORED && kind == Kind.CALL) {
      return Optional.of(found + ": set it on a source, on a database or in a site file.");
    }
    if (group == Setting.Group.SOURCE_ONLY && kind != Kind.SOURCE) {
      return Optional.of(
          found
              + ": set it on a source"
              + (setting == Setting.INDEX
                  ? ", or name the index with USE INDEX or indexName."
                  : "."));
    }
    if (group == Setting.Group.SOURCE_OR_CALL && kind != Kind.SOURCE && kind != Kind.CALL) {
      return Optional.of(found + ": set it on a source, or in OPTIONS.");
    }
    return Optional.empty();
  }

  private String keyOf(Setting setting) {
    return setting == Setting.REGION && !values.containsKey(setting.key())
        ? Setting.REGION_ALIAS
        : setting.key();
  }

  @Override
  public String toString() {
    return label;
  }
}

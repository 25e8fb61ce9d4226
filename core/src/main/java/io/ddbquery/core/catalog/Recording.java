package io.ddbquery.core.catalog;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides which of a session's settings to add to an object's properties. It overwrites nothing,
 * and can only ever choose the default table, the region and the provider.
 */
public final class Recording {
  private final SettingsLevel session;
  private final SettingsLevel target;
  private final Limits limits;
  private final Map<String, String> properties;
  private final List<String> warnings = new ArrayList<>();

  private Recording(
      SettingsLevel session, SettingsLevel target, Map<String, String> stored, Limits limits) {
    this.session = session;
    this.target = target;
    this.limits = limits;
    this.properties = new LinkedHashMap<>(stored);
    if (target.kind == SettingsLevel.Kind.DATABASE && !TableLayout.isDescribedIn(target)) {
      addAllOrNone("the default table", Layouts.TABLE_PARTS);
    }
    for (Setting setting : Arrays.asList(Setting.REGION, Setting.PROVIDER)) {
      if (!target.has(setting)) {
        addAllOrNone(setting.key(), Collections.singletonList(setting));
      }
    }
  }

  /** The default table, the region and the provider. */
  public static Recording onDatabase(
      SettingsLevel session, String name, Map<String, String> stored, Limits limits) {
    return new Recording(session, SettingsLevel.database(name, stored), stored, limits);
  }

  /** The region and the provider. */
  public static Recording onSource(
      SettingsLevel session, String name, Map<String, String> stored, Limits limits) {
    return new Recording(session, SettingsLevel.source(name, stored), stored, limits);
  }

  /** The name of the database that holds this session's defaults. */
  public static String defaultsDatabase(SettingsLevel session) {

    Setting setting = Setting.DEFAULTS_DATABASE;
    Optional<String> name = session.has(setting) ? session.get(setting) : setting.defaultValue();
    return Texts.lower(name.orElseThrow(IllegalStateException::new));
  }

  /** The stored properties with the additions. */
  public Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  /** What was left out because it is wrong or too long. */
  public List<String> warnings() {
    return Collections.unmodifiableList(warnings);
  }

  private void addAllOrNone(String what, List<Setting> settings) {
    Map<String, String> values = new LinkedHashMap<>();
    try {
      for (Setting setting : settings) {
        session.get(setting).ifPresent(value -> values.put(setting.key(), value));
      }
    } catch (DdbQueryException e) {
      leaveOut(what, e.reason());
      return;
    }
    List<String> faults =
        Lists.map(
            Layouts.ofDefaultTable(SettingsLevel.session(values)), problem -> problem.message);
    values.forEach(
        (key, value) -> limits.excess(target.toString(), key, value).ifPresent(faults::add));
    Optional<String> fault = faults.stream().findFirst();
    if (fault.isPresent()) {
      leaveOut(what, fault.get());
    } else {
      properties.putAll(values);
    }
  }

  private void leaveOut(String what, String reason) {
    warnings.add("did not record " + what + " in " + target + ": " + reason);
  }
}

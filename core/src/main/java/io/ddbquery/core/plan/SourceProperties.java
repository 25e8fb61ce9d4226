package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import java.util.TreeMap;

/** Refuses the properties of a source that a query could only ignore, and so read wrongly. */
final class SourceProperties {
  private SourceProperties() {}

  static void check(CatalogTable source) {
    new TreeMap<>(source.properties)
        .forEach(
            (key, value) -> {
              if (value != null && !value.trim().isEmpty()) {
                check(source, key);
              }
            });
  }

  private static void check(CatalogTable source, String key) {
    String subject = "source " + source.qualifiedName();
    if (Setting.isUnknown(key)) {
      throw new DdbQueryException(
          String.format(
              "%s has the %s Correct or remove that property. If a newer release wrote it, upgrade"
                  + " ddb-query.",
              subject, Setting.unknown(key)));
    }
    // The connector ignores keys on a table too, so there they change nothing.
    if (!source.isConnectorTable()
        && Setting.named(key)
            .filter(setting -> setting.group() == Setting.Group.SECRET)
            .isPresent()) {
      throw new DdbQueryException(
          String.format(
              "%s has the property %s, and a catalog is no place for an AWS key. Remove it, and"
                  + " give the source %s or %s.",
              subject, key, Setting.ROLE_ARN, Setting.PROVIDER));
    }
  }
}

package io.ddbquery.core.plain;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.plan.Planner;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source that a statement names as a table, with the settings that hold for it just then. */
public final class PlainSource {

  public final CatalogTable table;
  public final TableLayout layout;
  public final Settings settings;

  /** Two sets of keys may be two accounts. Null unless the session's keys are used. */
  private final @Nullable String accessKeyId;

  private PlainSource(CatalogTable table, Map<String, String> session, Catalog catalog) {
    this.table = table;
    settings = Planner.settingsOf(table, session, catalog);
    layout =
        TableLayout.of(table, SettingsLevel.call(Collections.emptyMap()), settings.asksForNull());
    accessKeyId =
        settings.usesSessionKeys()
            ? session.get(Setting.ACCESS_KEY_ID.key())
            : settings.triesS3Keys() ? session.get(Setting.S3_ACCESS_KEY_ID) : null;
  }

  /**
   * Empty if the table is left to the engine: it is no source, or a connector's table for which
   * plain SQL is turned off. For a table that is no source, this reads nothing and never throws.
   *
   * @param session all settings whose names start with {@code dynamodb.}
   */
  public static Optional<PlainSource> of(
      CatalogTable table, Map<String, String> session, Catalog catalog) {
    return of(table, session, catalog, Rights.UNCHECKED);
  }

  /** The same, for a user whom rights may bind. Grants are left to the engine. */
  public static Optional<PlainSource> of(
      CatalogTable table, Map<String, String> session, Catalog catalog, Rights rights) {
    if (!table.isSource()) {
      return Optional.empty();
    }
    if (!turnsOff(SettingsLevel.session(session)) && !turnsOff(table.settings())) {
      rights.requireTrusted(table);
      rights.refuseChoices(SettingsLevel.call(Collections.emptyMap()), table);
      PlainSource source =
          new PlainSource(table.readBy(CatalogTable.Route.PLAIN_SQL), session, catalog);
      rights.refusePrintableSecrets(source.settings);
      if (source.settings.flag(Setting.PLAIN_SQL)) {
        return Optional.of(source);
      }
    }
    if (table.isConnectorTable()) {
      return Optional.empty();
    }
    throw new DdbQueryException(
        String.format(
            "%s describes a DynamoDB table, and cannot be read by name while %s is false. Set it"
                + " to true, or call ddb_query('%s', key).",
            table.qualifiedName(), Setting.PLAIN_SQL, table.qualifiedName()));
  }

  /**
   * Whether a connector's table that we cannot read may be left to the connector. That holds for
   * one that is not trusted, and for one that has no property of ours for the connector to ignore.
   */
  public static boolean suitsConnector(CatalogTable table, Rights rights) {
    try {
      rights.requireTrusted(table);
    } catch (DdbQueryException untrusted) {
      return true;
    }
    try {
      rights.refuseChoices(SettingsLevel.call(Collections.emptyMap()), table);
    } catch (DdbQueryException chosen) {
      return false;
    }
    return table.properties.keySet().stream()
        .noneMatch(key -> Texts.lower(key).startsWith(Setting.OWN_PREFIX));
  }

  private static boolean turnsOff(SettingsLevel level) {
    return level.get(Setting.PLAIN_SQL).filter("false"::equalsIgnoreCase).isPresent();
  }

  public String name() {
    return table.qualifiedName();
  }

  /**
   * Whether a template, format, condition or TTL of ours shapes the rows. No connector knows those.
   */
  boolean shapesRows() {
    return Stream.of(Setting.values()).filter(Setting::shapesRows).anyMatch(table.settings()::has);
  }

  /** Whether a mismatch fails the query, and a call can list it for the engine to raise later. */
  public boolean canDeferMismatches() {
    return !settings.asksForNull() && !layout.hasColumn(Column.MISMATCHES.name);
  }

  /** The index that the source reads, if it names one. */
  public Optional<String> index() {
    return table.settings().get(Setting.INDEX);
  }

  /** The error for a write. One to a connector's table is the connector's to take or refuse. */
  public static DdbQueryException writeRefusal(CatalogTable source) {
    return new DdbQueryException(
        "cannot write to "
            + source.qualifiedName()
            + ": it describes a DynamoDB table, and holds no rows of its own. Write to another"
            + " table.");
  }

  /** Tells one DynamoDB table or index from all others. */
  List<@Nullable Object> address() {
    List<@Nullable Object> address =
        new ArrayList<>(Arrays.asList(layout.table, index(), accessKeyId));
    Stream.of(Setting.REGION, Setting.ENDPOINT, Setting.PROVIDER, Setting.ROLE_ARN)
        .forEach(setting -> address.add(settings.text(setting)));
    return address;
  }

  private List<@Nullable Object> identity() {
    List<@Nullable Object> identity =
        new ArrayList<>(
            Arrays.asList(name(), table.columns, table.settings().values(), accessKeyId));
    Stream.of(Setting.values()).forEach(setting -> identity.add(settings.text(setting)));
    return identity;
  }

  /** Equal sources give equal rows, so an engine may answer one from what it kept of the other. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PlainSource && identity().equals(((PlainSource) other).identity());
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }

  @Override
  public String toString() {
    return name() + " (table " + layout.table + index().map(", index "::concat).orElse("") + ")";
  }
}

package io.ddbquery.registrar.source;

import io.ddbquery.aws.auth.CredentialContext;
import io.ddbquery.aws.dynamodb.LedgerTable;
import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.catalog.Recording;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.registrar.infer.Sample;
import io.ddbquery.registrar.report.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reaches DynamoDB with the settings that a query would have. */
public final class DynamoTables {

  private final @Nullable CatalogClient catalog;
  private final Site site;
  private final Map<String, SettingsLevel> databases = new HashMap<>();

  /** With no catalog, only the site files count. */
  public DynamoTables(@Nullable CatalogClient catalog, Site site) {
    this.catalog = catalog;
    this.site = site;
  }

  public SettingsLevel session() {
    return SettingsLevel.session(site.session());
  }

  public Settings settingsOf(CatalogTable source) {
    return settings(source.settings(), database(source.database));
  }

  /** These levels, with the session and the defaults database. */
  public Settings settings(SettingsLevel... own) {
    List<SettingsLevel> levels = new ArrayList<>(Arrays.asList(own));
    levels.add(session());
    levels.add(database(Recording.defaultsDatabase(session())));
    levels.add(impatience());
    return Settings.resolve(levels);
  }

  /** A query retries for minutes. An admin is waiting, unless the command line says otherwise. */
  private SettingsLevel impatience() {
    Map<String, String> limits = new HashMap<>();
    limits.put(Setting.REQUEST_TIMEOUT_MS.key(), String.valueOf(site.timeoutMillis() / 3));
    limits.put(Setting.RETRY_TIMEOUT_MS.key(), String.valueOf(site.timeoutMillis() / 2));
    limits.keySet().removeIf(site::isFromCommandLine);
    return SettingsLevel.call(limits);
  }

  private SettingsLevel database(String name) {
    return databases.computeIfAbsent(
        name,
        key ->
            SettingsLevel.database(
                key, catalog == null ? Collections.emptyMap() : catalog.databaseProperties(key)));
  }

  public TableProbe probe(Settings settings) {
    return new TableProbe(settings, credentials());
  }

  public LedgerTable ledger(String name, Settings settings) {
    return new LedgerTable(name, settings, credentials());
  }

  private CredentialContext credentials() {
    return new CredentialContext(
        site.session()::get, site.configuration(), DynamoTables.class.getClassLoader());
  }

  static Sample sample(TableProbe probe, CatalogTable source) {
    TableSchema table = probe.describe(SourceTables.dynamoTable(source));
    return Sample.take(
        probe, table, table.index(source.settings().get(Setting.INDEX).orElse(null)));
  }

  /** Tells how much of the table was seen, and how much of that are rows of the source. */
  static void tell(Sample sample, Sample rows, SettingsLevel source, Report report) {
    report.fact("sampledItems", sample.items.size());
    report.fact("fittingItems", rows.items.size());
    if (sample.items.isEmpty()) {
      report.note(
          "Sampled 0 items: "
              + sample.origin()
              + " is empty, so only its keys are known. Run source sync once it has items.");
    } else if (!Sample.isNarrowedBy(source)) {
      report.note(
          String.format(
              "Sampled %s of %s. An attribute that is not in the sample gets no column.",
              sample.count(), sample.origin()));
    } else {
      report.note(
          String.format(
              "Sampled %s of %s, and %s fitted the source. An attribute that is not in those gets"
                  + " no column.",
              sample.count(), sample.origin(), rows.count()));
      if (rows.items.isEmpty()) {
        report.warn(sample.noneFits(source));
      }
    }
  }
}

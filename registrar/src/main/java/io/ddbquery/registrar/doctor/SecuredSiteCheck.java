package io.ddbquery.registrar.doctor;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.rights.SiteList;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.PrincipalType;

/** Looks for ways past the grants of a HiveServer2 that checks them. */
final class SecuredSiteCheck {
  static final String SUBJECT = "security";
  static final String ENABLED = "hive.security.authorization.enabled";

  private static final String MANAGER = "hive.security.authorization.manager";
  private static final String HOOK = "io.ddbquery.hook.LookupJoinHook";
  private static final String LISTENER = "io.ddbquery.hook.ValidateListener";

  private final CatalogClient catalog;
  private final Site site;
  private final Site server;
  private final Findings findings;
  private final Map<String, String> siteDatabase;
  private final String manager;

  private SecuredSiteCheck(CatalogClient catalog, Site site, Site server, Findings findings) {
    this.catalog = catalog;
    this.site = site;
    this.server = server;
    this.findings = findings;
    siteDatabase = catalog.databaseProperties(SettingsLevel.SITE_DATABASE);
    manager = server.get(MANAGER).orElse("");
  }

  /** The server is the site as HiveServer2 reads it. Says nothing where authorization is off. */
  static void run(
      CatalogClient catalog,
      Site site,
      Site server,
      List<CatalogTable> sources,
      Findings findings) {
    if (server.flag(false, ENABLED)) {
      new SecuredSiteCheck(catalog, site, server, findings).check(sources);
    }
  }

  private void check(List<CatalogTable> sources) {
    if (manager.matches(".*(AuthorizationProvider|ConfOnlyAuthorizerFactory)")) {
      findings.warn(
          SUBJECT,
          manager
              + " lets any user create a function, so no grant protects a source. Set "
              + MANAGER
              + " to an authorizer that checks grants.");
      return;
    }
    SecretsCheck.run(server, findings);
    findings.attempt(SUBJECT, () -> checkTrusted(sources));
    findings.attempt(SUBJECT, () -> checkOpen(sources));
    findings.attempt(SUBJECT, this::checkRenames);
  }

  private SiteList list(Setting setting, Site files) {
    return new SiteList(setting, files.session(), siteDatabase);
  }

  private void checkTrusted(List<CatalogTable> sources) {
    SiteList trusted = list(Setting.TRUSTED_DATABASES, server);
    if (trusted.names().isEmpty()) {
      findings.warn(
          SUBJECT,
          Setting.TRUSTED_DATABASES
              + " is empty, so only admins can read sources. List a database with: "
              + trusted.commandToAdd("NAME"));
    }
    trusted.names().forEach(this::checkCreators);
    sources.stream()
        .filter(source -> !source.isConnectorTable() && !trusted.has(source.database))
        .map(source -> source.database)
        .distinct()
        .forEach(
            database ->
                findings.warn(
                    "database " + database,
                    "is not trusted, so only admins can read its sources. If only trusted users"
                        + " may create tables in it, run: "
                        + trusted.commandToAdd(database)));
  }

  private void checkCreators(String name) {
    String subject = "database " + name;
    String listed = "is in " + Setting.TRUSTED_DATABASES;
    // Ranger goes by policies that are not in the catalog.
    if (Texts.lower(manager).contains("ranger")) {
      findings.warn(
          subject, listed + ". Check in Ranger that only trusted users may create tables in it.");
      return;
    }
    Optional<String> opening = opening(name);
    if (opening.isPresent()) {
      findings.fail(
          subject,
          listed
              + ", but everyone may create tables in it, and so read any DynamoDB table: "
              + opening.get());
    } else {
      findings.ok(subject, listed + ", and only its owner may create tables in it.");
    }
  }

  /** Why SQL standard authorization lets everyone create tables there, and the fix. */
  private Optional<String> opening(String name) {
    if (name.equals("*")) {
      return Optional.of("* covers the databases that users make. List the databases by name.");
    }
    if (name.equals(CatalogClient.DEFAULT_DATABASE)) {
      return Optional.of(
          "Hive lets every user own it. Take it off the list, and keep sources in another"
              + " database.");
    }
    Database database = catalog.findDatabase(name).orElse(null);
    if (database == null) {
      return Optional.of(
          "it does not exist, and whoever creates it will own it. Create it, or take it off the"
              + " list.");
    }
    return database.getOwnerType() == PrincipalType.ROLE
            && "public".equalsIgnoreCase(database.getOwnerName())
        ? Optional.of(
            "the role public owns it. Run: ALTER DATABASE " + name + " SET OWNER ROLE admin")
        : Optional.empty();
  }

  private void checkOpen(List<CatalogTable> sources) {
    SiteList open = list(Setting.OPEN_TABLES, server);
    findings.ok(
        SUBJECT,
        Setting.OPEN_TABLES
            + (open.names().isEmpty()
                ? " is empty: users read DynamoDB only through sources."
                : " lets every user read " + String.join(", ", open.names()) + "."));
    for (CatalogTable source : sources) {
      String table = source.properties.getOrDefault(Setting.TABLE_NAME.key(), "").trim();
      if (open.has(table)) {
        findings.warn(
            source.settings().toString(),
            String.format(
                "its grants and masks protect nothing, because %s opens table %s to every user."
                    + " List only tables that all may read.",
                Setting.OPEN_TABLES, table));
      }
    }
  }

  private void checkRenames() {
    if (server.list("hive.semantic.analyzer.hook").contains(HOOK)) {
      findings.ok(SUBJECT, HOOK + " keeps users' own sources out of trusted databases.");
      return;
    }
    Site metastore = site.withFiles("hivemetastore-site.xml", "metastore-site.xml");
    if (!metastore
        .list("metastore.pre.event.listeners", "hive.metastore.pre.event.listeners")
        .contains(LISTENER)) {
      findings.fail(
          SUBJECT,
          String.format(
              "any user can rename a source of their own into a trusted database. Add %s to"
                  + " hive.semantic.analyzer.hook, or %s to hive.metastore.pre.event.listeners.",
              HOOK, LISTENER));
      return;
    }
    SiteList known = list(Setting.TRUSTED_DATABASES, metastore);
    Optional<String> unknown =
        Lists.find(list(Setting.TRUSTED_DATABASES, server).names(), name -> !known.has(name));
    if (unknown.isPresent()) {
      findings.fail(
          SUBJECT,
          String.format(
              "%s does not know that database %s is trusted, because the metastore does not read"
                  + " hiveserver2-site.xml. Run: %s",
              LISTENER, unknown.get(), known.commandToAdd(unknown.get())));
    } else {
      findings.ok(SUBJECT, LISTENER + " keeps users' own sources out of trusted databases.");
    }
  }
}

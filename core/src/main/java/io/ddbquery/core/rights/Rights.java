package io.ddbquery.core.rights;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one user may read, for calls and plain SQL alike. Whether the user is an admin is
 * asked only when a rule would refuse, because an authorizer audits each denial.
 */
public final class Rights {
  /** For an engine on which any user can run any code, so that IAM is the only boundary. */
  public static final Rights UNCHECKED = new Rights(null, Collections::emptyMap);

  /** Keys can also come from a credential store, so its path chooses an identity. */
  public static final String CREDENTIAL_STORE = "hadoop.security.credential.provider.path";

  private final @Nullable Authority authority;
  private final Supplier<Map<String, String>> defaultDatabase;

  private Rights(@Nullable Authority authority, Supplier<Map<String, String>> defaultDatabase) {
    this.authority = authority;
    this.defaultDatabase = defaultDatabase;
  }

  public static Rights of(Authority authority, Catalog catalog) {
    return new Rights(
        authority,
        () ->
            catalog.databaseProperties(SettingsLevel.SITE_DATABASE).orElse(Collections.emptyMap()));
  }

  public boolean areChecked() {
    return authority != null;
  }

  public boolean bindUser() {
    return authority != null && !authority.isAdmin();
  }

  /** Runs a rule. Its refusal counts unless the user is an admin. */
  public void enforce(Consumer<Authority> rule) {
    if (authority == null) {
      return;
    }
    try {
      rule.accept(authority);
    } catch (DdbQueryException refusal) {
      if (!authority.isAdmin()) {
        throw refusal;
      }
    }
  }

  public SiteList list(Setting setting) {
    return new SiteList(setting, requireNonNull(authority).siteSettings(), defaultDatabase.get());
  }

  /** Whoever may create a table can point it at any DynamoDB table, with any role. */
  public void requireTrusted(CatalogTable source) {
    enforce(
        user -> {
          SiteList trusted = list(Setting.TRUSTED_DATABASES);
          if (user.isTemporary(source)) {
            throw new DdbQueryException(
                source.qualifiedName()
                    + " is a temporary table, which is never in "
                    + Setting.TRUSTED_DATABASES
                    + ", so only an admin may read it as a source. Have an admin make the source"
                    + " with ddb-registrar source add.");
          }
          if (!trusted.has(source.database)) {
            throw new DdbQueryException(
                source.qualifiedName()
                    + " is not in a trusted database, so only an admin may read it. If only trusted"
                    + " users may create tables in "
                    + source.database
                    + ", an admin can run: "
                    + trusted.commandToAdd(source.database));
          }
        });
  }

  /** Refuses a query whose session or options choose what is read, or as whom. */
  public void refuseChoices(SettingsLevel call, @Nullable CatalogTable source) {
    enforce(
        user -> {
          call.values()
              .keySet()
              .forEach(key -> refuseChoice(key, "in the call", "Leave it out", source));
          user.changedSettings()
              .forEach(
                  key -> refuseChoice(key, "in the session", "Connect again without it", source));
        });
  }

  private static void refuseChoice(
      String key, String where, String remedy, @Nullable CatalogTable source) {
    Optional<Setting> setting = Setting.named(key);
    boolean identity =
        Arrays.asList(Setting.S3_ACCESS_KEY_ID, Setting.S3_SECRET_ACCESS_KEY, CREDENTIAL_STORE)
            .contains(key);
    if (identity || setting.filter(Setting::choosesAccess).isPresent()) {
      Setting.Group group = setting.map(Setting::group).orElse(Setting.Group.SECRET);
      throw new DdbQueryException(
          String.format(
              "%s %s chooses what is read or as whom, which only an admin may do. %s. An admin can"
                  + " %s",
              Texts.shorten(key), where, remedy, adminsWay(Texts.shorten(key), group, source)));
    }
  }

  private static String adminsWay(String key, Setting.Group group, @Nullable CatalogTable source) {
    if (key.equals(CREDENTIAL_STORE) || group == Setting.Group.SESSION_ONLY) {
      return "set it in hive-site.xml.";
    }
    if (group == Setting.Group.SECRET) {
      return "store it: hadoop credential create " + key;
    }
    return source == null || group == Setting.Group.TABLE
        ? "make a source that has it: ddb-registrar source add"
        : String.format(
            "store it: ALTER TABLE %s SET TBLPROPERTIES ('%s'='...')", source.qualifiedName(), key);
  }

  /** A user who can print the site's secret needs no grant, so no grant is worth checking. */
  public void refusePrintableSecrets(Settings settings) {
    List<String> used =
        settings.usesSessionKeys()
            ? Arrays.asList(Setting.SECRET_ACCESS_KEY.key(), Setting.SESSION_TOKEN.key())
            : settings.triesS3Keys()
                ? Collections.singletonList(Setting.S3_SECRET_ACCESS_KEY)
                : Collections.emptyList();
    enforce(
        user -> {
          for (String key : used) {
            if (user.canPrint(key)) {
              throw new DdbQueryException(
                  String.format(
                      "SET would print the site's %s to any user, so no query may use it. An admin"
                          + " can take it out of the site file, set %s, and run: hadoop credential"
                          + " create %s",
                      key, CREDENTIAL_STORE, key));
            }
          }
        });
  }

  /** The admins' limits, which a session could otherwise overwrite or look past. */
  public List<SettingsLevel> limits() {
    if (authority == null) {
      return Collections.emptyList();
    }
    boolean changed =
        authority.changedSettings().stream()
            .map(Setting::named)
            .anyMatch(
                setting ->
                    setting
                        .filter(
                            known ->
                                known.group() == Setting.Group.LIMIT
                                    || known == Setting.DEFAULTS_DATABASE)
                        .isPresent());
    return changed && authority.isAdmin()
        ? Collections.emptyList()
        : Arrays.asList(
            SettingsLevel.site(authority.siteSettings()).limits(),
            SettingsLevel.database(SettingsLevel.SITE_DATABASE, defaultDatabase.get()).limits());
  }
}

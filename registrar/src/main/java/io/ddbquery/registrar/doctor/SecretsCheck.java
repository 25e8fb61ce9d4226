package io.ddbquery.registrar.doctor;

import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.settings.Setting;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the secrets in a secured site's files that SET would print to any user. */
final class SecretsCheck {
  private static final String HIDDEN = "hive.conf.hidden.list";

  /** Wider than the names that are read, because SET prints a misspelt one too. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(dynamodb|lineage)\\..*(secret(.?access)?.?key|api.?key|password|secret|token)|"
              + Pattern.quote(Setting.S3_SECRET_ACCESS_KEY));

  private SecretsCheck() {}

  static void run(Site server, Findings findings) {
    // Of these names, Hive's own list has only S3's.
    List<String> hidden =
        server.get(HIDDEN).isPresent()
            ? server.list(HIDDEN)
            : Collections.singletonList(Setting.S3_SECRET_ACCESS_KEY);
    // Keys given with --conf are for this run, unless the whole site is described in that way.
    boolean describedInFiles = !server.isFromCommandLine(SecuredSiteCheck.ENABLED);
    int before = findings.faults();
    for (String name : server.names()) {
      if (!SECRET.matcher(name).matches()
          || hidden.contains(name)
          || (describedInFiles && server.isFromCommandLine(name))) {
        continue;
      }
      if (hidden.stream().anyMatch(name::startsWith)) {
        findings.warn(
            SecuredSiteCheck.SUBJECT,
            "on Hive 2.3, SET would print " + name + ". Put its full name in " + HIDDEN + ".");
      } else {
        findings.fail(
            SecuredSiteCheck.SUBJECT,
            String.format(
                "SET would print %s to any user. Take it out of the site file, set %s, and run:"
                    + " hadoop credential create %s",
                name, Rights.CREDENTIAL_STORE, name));
      }
    }
    if (findings.faults() == before) {
      findings.ok(SecuredSiteCheck.SUBJECT, "SET would print no AWS or lineage secret.");
    }
  }
}

package io.ddbquery.catalog.thrift;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.DdbQueryException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;

/** Logs in with a keytab, or else with the ticket that {@code kinit} left. */
final class KerberosLogin extends Configuration {
  private static final String PRINCIPAL = "ddb.registrar.kerberos.principal";
  private static final String KEYTAB = "ddb.registrar.kerberos.keytab";

  private final Map<String, String> options = new HashMap<>();

  private KerberosLogin(Site site) {
    options.put("doNotPrompt", "true");
    options.put("refreshKrb5Config", "true");
    site.get(PRINCIPAL).ifPresent(principal -> options.put("principal", principal));
    Optional<String> keytab = site.get(KEYTAB);
    keytab.ifPresent(file -> options.put("keyTab", file));
    options.put(keytab.isPresent() ? "useKeyTab" : "useTicketCache", "true");
  }

  static Subject subject(Site site) {
    KerberosLogin configuration = new KerberosLogin(site);
    try {
      LoginContext login = new LoginContext("ddb-registrar", new Subject(), null, configuration);
      login.login();
      return login.getSubject();
    } catch (LoginException e) {
      throw new DdbQueryException(
          String.format(
              "cannot log in to Kerberos with %s: %s. Run kinit, or set %s and %s.",
              site.get(KEYTAB).map(file -> "the keytab " + file).orElse("the ticket cache"),
              Causes.of(e),
              PRINCIPAL,
              KEYTAB),
          e);
    }
  }

  @Override
  public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
    return new AppConfigurationEntry[] {
      new AppConfigurationEntry(
          "com.sun.security.auth.module.Krb5LoginModule", LoginModuleControlFlag.REQUIRED, options)
    };
  }
}

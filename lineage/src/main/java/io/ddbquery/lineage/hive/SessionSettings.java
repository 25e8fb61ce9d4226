package io.ddbquery.lineage.hive;

import io.ddbquery.catalog.session.HadoopSettings;
import io.ddbquery.core.Texts;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.hive.session.Authorization;
import io.ddbquery.hive.session.SessionConsole;
import io.ddbquery.lineage.delivery.LineageSettings;
import io.ddbquery.lineage.delivery.Secrets;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The lineage settings of one statement. On a secured Hive, only an admin's session may change
 * those of the site files: they name the files and hosts that get the site's records and its key.
 */
public final class SessionSettings implements Secrets {
  private static final String WATCHED =
      "^(lineage\\.|dynamodb\\.endpoint$|" + Pattern.quote(Rights.CREDENTIAL_STORE) + "$)";

  private final HiveConf conf;

  /** Null where no rule binds the user. */
  private final @Nullable Authorization authorization;

  private SessionSettings(HiveConf conf, @Nullable Authorization authorization) {
    this.conf = conf;
    this.authorization = authorization;
  }

  public static LineageSettings of(HookContext context) {
    HiveConf statement = context.getConf();
    return choose(statement, context.getQueryPlan().getQueryStr()).read(statement.getClassLoader());
  }

  private static SessionSettings choose(HiveConf statement, String command) {
    // A statement can bring settings of its own, so it is not asked whether the site is secured.
    HiveConf session = SessionState.get().getConf();
    Authorization authorization =
        session.getBoolVar(HiveConf.ConfVars.HIVE_AUTHORIZATION_ENABLED)
            ? new Authorization(session, command)
            : null;
    if (authorization == null || !authorization.isOn()) {
      return new SessionSettings(statement, null);
    }
    // A new configuration has read the site files and nothing else.
    HiveConf site = new HiveConf();
    Set<String> changed = differences(statement, site);
    if (!changed.isEmpty()) {
      if (authorization.isAdmin()) {
        return new SessionSettings(statement, null);
      }
      warn(
          "ignored the session's "
              + Texts.shorten(String.join(", ", changed))
              + ", because only an admin may change where lineage goes. An admin can set this in"
              + " lineage.properties or hive-site.xml.");
    }
    return new SessionSettings(site, authorization);
  }

  /** Values are compared, because Hive keeps no record of what a URL or a statement has set. */
  private static Set<String> differences(HiveConf statement, HiveConf site) {
    Map<String, String> settings = statement.getValByRegex(WATCHED);
    settings.entrySet().removeAll(site.getValByRegex(WATCHED).entrySet());
    return new TreeSet<>(settings.keySet());
  }

  private LineageSettings read(ClassLoader classLoader) {
    return LineageSettings.read(conf.getValByRegex(WATCHED), conf, classLoader, this);
  }

  @Override
  public @Nullable String stored(String name) {
    return HadoopSettings.secret(conf, name);
  }

  /** The statement has succeeded by now, so all that can be refused is the use of the secret. */
  @Override
  public boolean mayUse(String name) {
    if (authorization == null
        || conf.getTrimmed(name, "").isEmpty()
        || conf.isHiddenConfig(name)
        || authorization.isAdmin()) {
      return true;
    }
    warn(
        String.format(
            "the reporter that has %s got no record of this statement, because SET would print"
                + " that secret to any user. An admin can move it from the site file to"
                + " lineage.properties, or set %s and run: hadoop credential create %s",
            name, Rights.CREDENTIAL_STORE, name));
    return false;
  }

  /** The console reaches both the user and the server's log. */
  private static void warn(String problem) {
    SessionConsole.warn("lineage: warning: " + Texts.oneLine(problem));
  }
}

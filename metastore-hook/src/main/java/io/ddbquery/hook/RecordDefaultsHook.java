package io.ddbquery.hook;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.catalog.Recording;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.hive.session.SessionConsole;
import io.ddbquery.hive.trust.SessionTrust;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.thrift.TException;

/**
 * For {@code hive.exec.post.hooks}: records the session's settings in the defaults database after
 * {@code CREATE FUNCTION} of our class, and on a source after it is created.
 */
public final class RecordDefaultsHook implements ExecuteWithHookContext {
  private static final Pattern CREATES_TABLE =
      Pattern.compile("CREATE(TABLE|TABLE_AS_SELECT|VIEW)");

  /** EXPLAIN CREATE and ALTER VIEW AS reach a hook as the operation that creates. */
  private static final Pattern STARTS_WITH_CREATE =
      Pattern.compile("(?is)(?:\\s++|--[^\\r\\n]*+|/\\*.*?\\*/)*+create\\b");

  private static final Pattern IF_NOT_EXISTS = Pattern.compile("(?i)\\bif\\s+not\\s+exists\\b");

  private final Recorder recorder =
      new Recorder(text -> SessionState.getConsole().printInfo(text), SessionConsole::warn);

  @Override
  public void run(HookContext context) {
    recorder.attempt(() -> record(context));
  }

  private void record(HookContext context) throws HiveException, TException, IOException {
    String operation = String.valueOf(context.getOperationName());
    boolean function = operation.equals("CREATEFUNCTION");
    if (context.getHookType() != HookContext.HookType.POST_EXEC_HOOK
        || !(function || CREATES_TABLE.matcher(operation).matches())
        || !STARTS_WITH_CREATE.matcher(context.getQueryPlan().getQueryStr()).lookingAt()) {
      return;
    }
    for (Entity output : context.getOutputs()) {
      if (function && output.getType() == Entity.Type.FUNCTION) {
        afterFunction(context, output.getName());
      } else if (!function && output.getType() == Entity.Type.TABLE) {
        afterTable(context, output.getTable().getDbName(), output.getTable().getTableName());
      }
    }
  }

  private void afterFunction(HookContext context, String name)
      throws HiveException, TException, IOException {
    int dot = name.indexOf('.');
    boolean temporary = dot < 0;
    if (temporary) {
      return;
    }
    SessionCatalogAccess metastore = new SessionCatalogAccess(context.getConf());
    String className = metastore.functionClass(name.substring(0, dot), name.substring(dot + 1));
    if (Recorder.FUNCTION_CLASS.equals(className)) {
      // An authorizer may let a user create functions in one database alone.
      Recorder.requireAdmin(bindsUser(context), "a database");
      recorder.recordDefaults(metastore, Descriptions.settings(context.getConf()));
    }
  }

  private void afterTable(HookContext context, String database, String name)
      throws HiveException, TException, IOException {
    SettingsLevel session = Descriptions.settings(context.getConf());
    if (!session.has(Setting.REGION) && !session.has(Setting.PROVIDER)) {
      return;
    }
    SessionCatalogAccess metastore = new SessionCatalogAccess(context.getConf());
    Table table = metastore.table(database, name);
    if (Validator.isOurs(ThriftTables.describe(table))
        && !table.isTemporary()
        && wasCreatedBy(context.getQueryPlan(), table)) {
      // IF NOT EXISTS succeeds on a source that is someone else's.
      boolean own = Objects.equals(table.getOwner(), SessionState.getUserFromAuthenticator());
      Recorder.requireAdmin(!own && bindsUser(context), "another user's source");
      SourceStore store = new SourceStore(metastore, database, name);
      recorder.record(
          store,
          stored -> Recording.onSource(session, database + "." + name, stored, store.limits()));
    }
  }

  private static boolean bindsUser(HookContext context) {
    return new SessionTrust(context.getQueryPlan().getQueryStr()).bindsUser();
  }

  /** Hive reports a view as created even if it was there before; only its age tells. */
  private static boolean wasCreatedBy(QueryPlan plan, Table table) {
    return !IF_NOT_EXISTS.matcher(plan.getQueryStr()).find()
        || table.getCreateTime() >= plan.getQueryStartTime() / 1000;
  }
}

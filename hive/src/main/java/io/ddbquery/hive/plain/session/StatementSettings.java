package io.ddbquery.hive.plain.session;

import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Changes Hive's settings for one statement. Some clients compile with the session's own settings,
 * and no hook runs after a failure, so the old values wait there until they are put back.
 */
public final class StatementSettings {
  private static final String SAVED = "ddb_query.saved.";
  private static final String UNSET = "unset";
  private static final String FALLBACK = "hive.cbo.fallback.strategy";
  private static final String[] CACHES = {
    "hive.query.results.cache.enabled",
    "hive.materializedview.rewriting",
    "hive.materializedview.rewriting.sql"
  };

  private final Configuration conf;

  public StatementSettings(Configuration conf) {
    this.conf = conf;
  }

  /** Hive cannot know when DynamoDB changes. */
  public void bypassCaches() {
    for (String key : CACHES) {
      set(key, "false");
    }
  }

  /** Has Hive run the statement as a job, and not inside HiveServer2. */
  public void runAsJob() {
    set("hive.fetch.task.conversion", "none");
  }

  /** Hive 4.0's CBO can misplace a filter that it moves past a lateral view (HIVE-29084). */
  public void keepFiltersInPlace() {
    set("hive.optimize.ppd", "false");
  }

  /**
   * From 4.1 on, Hive fails a statement that CBO cannot plan, where 4.0 plans it again without CBO.
   * The rewrite can bring in what CBO cannot plan, and the user could do nothing about that.
   */
  public void allowPlanningWithoutCbo() {
    boolean compilesAgain =
        conf.getBoolean("hive.query.reexecution.enabled", false)
            && conf.getTrimmedStringCollection("hive.query.reexecution.strategies")
                .contains("recompile_without_cbo");
    if (compilesAgain && "NEVER".equals(conf.get(FALLBACK))) {
      set(FALLBACK, "CONSERVATIVE");
    }
  }

  public void restore() {
    if (conf.get(SAVED + CACHES[0]) != null) {
      // Hadoop 2.7 has no getPropsWithPrefix.
      conf.getValByRegex("^" + Pattern.quote(SAVED))
          .keySet()
          .forEach(key -> restore(key.substring(SAVED.length())));
    }
  }

  private void restore(String key) {
    String saved = conf.get(SAVED + key);
    conf.unset(SAVED + key);
    if (saved.equals(UNSET)) {
      conf.unset(key);
    } else {
      conf.set(key, saved);
    }
  }

  private void set(String key, String value) {
    conf.setIfUnset(SAVED + key, conf.get(key, UNSET));
    conf.set(key, value);
  }
}

package io.ddbquery.hive.plain;

import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.hive.plain.session.StatementSettings;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementSettingsTest {
  private static final String FALLBACK = "hive.cbo.fallback.strategy";

  /** Where Hive cannot compile again, a fallback would only hide CBO's own error. */
  @ParameterizedTest
  @CsvSource({
    "NEVER, true, 'overlay,recompile_without_cbo', CONSERVATIVE",
    "NEVER, true, overlay, NEVER",
    "NEVER, false, recompile_without_cbo, NEVER",
    "ALWAYS, true, recompile_without_cbo, ALWAYS"
  })
  void oneStatementMayBePlannedWithoutCbo(
      String session, boolean reexecutes, String strategies, String statement) {
    Configuration conf = new Configuration(false);
    conf.set(FALLBACK, session);
    conf.setBoolean("hive.query.reexecution.enabled", reexecutes);
    conf.set("hive.query.reexecution.strategies", strategies);
    StatementSettings settings = new StatementSettings(conf);

    settings.bypassCaches();
    settings.allowPlanningWithoutCbo();
    assertThat(conf.get(FALLBACK)).isEqualTo(statement);

    settings.restore();
    assertThat(conf.get(FALLBACK)).isEqualTo(session);
  }
}

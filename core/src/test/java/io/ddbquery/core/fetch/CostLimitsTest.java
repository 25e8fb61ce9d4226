package io.ddbquery.core.fetch;

import static io.ddbquery.core.fetch.FakeTask.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.read.Target;
import io.ddbquery.core.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class CostLimitsTest {
  private static final String TOTAL = "dynamodb.query.max.total.read.units";

  private static final String LEDGER = "dynamodb.query.ledger.table";

  @RegisterExtension final FakeTask task = new FakeTask();

  @ParameterizedTest
  @CsvSource({"things, 1", "events, 1", "things, 4"})
  void aTaskFailsJustPastItsShareWhichNoSettingLifts(String source, int tasks) {
    task.budgets = new ReadBudgets(1, tasks, task.clock);
    task.calls.database("d", TOTAL, String.valueOf(500 * tasks)).set(TOTAL, "1000000");
    LookupPipeline<Long> pipeline =
        task.set("tasks", 1).open(source + " OPTIONS (" + TOTAL + " = 9999)");
    assertThatThrownBy(() -> task.run(pipeline, ids(5000)))
        .hasMessageContainingAll(TOTAL, "allows this statement " + 500 * tasks);
    pipeline.close();
    assertThat(task.table.units.sum()).isBetween(500.0, 550.0);
  }

  @Test
  void theUsesOfAStatementSplitItsTotal() {
    task.statement = new StatementPart("q", "ann", 4, false);
    task.calls.set(TOTAL, "1000");
    LookupPipeline<Long> pipeline = task.open("things");
    assertThatThrownBy(() -> task.run(pipeline, ids(5000)))
        .hasMessageContainingAll(TOTAL, "250 for each of its 4 use(s)", LEDGER);
    pipeline.close();
    assertThat(task.table.units.sum()).isBetween(250.0, 275.0);
  }

  @Test
  void aRepeatedAttemptReadsNothingUnderATotalWithNoLedger() {
    task.statement = new StatementPart("q", "ann", 1, true);
    assertThatThrownBy(() -> task.run(task.open("things OPTIONS (" + TOTAL + " = 999)"), ids(10)))
        .hasMessageContainingAll("repeats another", TOTAL, LEDGER);
    assertThat(task.table.units.sum()).isZero();
    assertThat(task.run(task.open("things"), ids(10))).hasSize(9);
    assertThat(task.ledger.writes).isZero();
  }

  @Test
  void underALedgerARepeatedAttemptGetsWhatTheFirstLeft() {
    task.statement = new StatementPart("q", "ann", 3, true);
    task.calls.database("d", TOTAL, "500", LEDGER, "ledger");
    try (LookupPipeline<Long> first = task.open("things")) {
      assertThat(task.run(first, ids(800))).hasSize(720);
    }
    try (LookupPipeline<Long> second = task.open("things")) {
      assertThatThrownBy(() -> task.run(second, ids(800)))
          .hasMessageContaining(TOTAL + " allows this statement 500.");
    }
    assertThat(task.table.units.sum()).isBetween(500.0, 510.0);
  }

  @Test
  void underALedgerATaskPaysForItsLastResponseAndLeavesNoClaim() {
    task.calls.database("d", "dynamodb.query.read.units.ceiling", "10", LEDGER, "ledger");
    task.table.price = id -> 30;
    try (LookupPipeline<Long> pipeline = task.open("things")) {
      assertThat(task.run(pipeline, 1)).hasSize(1);
      assertThat(task.ledger.readings()).hasSize(1);
      pipeline.finish();
      assertThat(task.clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
    }
    assertThat(task.ledger.readings()).isEmpty();
  }

  @Test
  void aLedgerThatMayNotBeWrittenFailsTheTaskBeforeItReads() {
    task.calls.database("d", LEDGER, "ledger");
    task.ledger.outage = RequestFailure.Kind.DENIED;
    assertThatThrownBy(() -> task.run(task.open("things"), 1))
        .hasMessageContainingAll(LEDGER, "UpdateItem failed");
    assertThat(task.table.units.sum()).isZero();
  }

  @Test
  void aCallCannotNameALedger() {
    assertThatThrownBy(() -> task.open("things OPTIONS (" + LEDGER + " = 'mine')"))
        .hasMessageContaining(LEDGER + " cannot be set in the call");
  }

  @Test
  void aCallMaySpendAllOfItsTotal() {
    task.calls.set(TOTAL, "500");
    assertThat(task.run(task.open("things"), ids(1000))).hasSize(900);
  }

  @Test
  void oneResponsePastTheTotalFailsToo() {
    task.calls.set(TOTAL, "10");
    task.table.price = id -> 50;
    assertThatThrownBy(() -> task.run(task.open("things"), 1))
        .hasMessageContaining("after 50 read");
  }

  @Test
  void whatIsInFlightCouldOverrunByATenthAtMost() {
    Scheduler scheduler =
        new Scheduler(
            64, 1000, new TotalShare(1000, 1, StatementPart.whole("")), false, new TaskCounts());
    TableSchema events = task.table.describe("Events");
    Target target = new Target(events, events.primary, false, false, List.of());
    TargetBatcher batcher = new TargetBatcher(target, new TokenBucket(1e9, 0), 1, 0);
    batcher.unitsPerPage.observe(0.5);
    for (long id : ids(64)) {
      Read read = new Read(target, new Value[] {Value.number(id)}, null, null);
      scheduler.submit(new QueryRequest(new ReadResult(read, id + 1), batcher));
    }
    // Pages have been cheap, but the next ones may cost 128 units each.
    assertThat(Stream.generate(() -> scheduler.start(0)).takeWhile(Objects::nonNull)).hasSize(8);
  }

  @Test
  void noSettingExceedsTheCeiling() {
    task.budgets = new ReadBudgets(4, task.clock);
    task.calls.database("d", "dynamodb.query.read.units.ceiling", "200");
    task.set("read.units.ceiling", 9999).set("max.read.units", 9999).set("tasks", 1);
    assertThat(task.run(task.open("things"), ids(400))).hasSize(360);
    // 200 units at 50 a second, the first 50 at once.
    assertThat(task.clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
  }

  @Test
  void callsOnOneTableShareTheLowestBudget() {
    task.set("max.read.units", 1000);
    task.run(task.open("things OPTIONS (dynamodb.query.max.read.units = 50)"), ids(100));
    task.run(task.open("things"), ids(300));
    assertThat(task.clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(3));
  }
}

package io.ddbquery.core.fetch;

import static io.ddbquery.core.fetch.FakeTask.expected;
import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.core.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ItemStreamTest {
  @RegisterExtension final FakeTask task = new FakeTask();

  @Test
  void aRowGetsItsFirstPageBeforeTheNextArrives() {
    CompletableFuture<Void> laterPages = new CompletableFuture<>();
    task.table.before =
        request ->
            (task.table.seen.size() > 1 ? laterPages : CompletableFuture.completedFuture(0)).join();
    LookupPipeline<Long> pipeline = task.open("events");
    pipeline.add(new Object[] {1L}, 1L, 0);
    assertThat(pipeline.next()).containsExactly("1/0");
    assertThat(pipeline.next()).containsExactly("1/1");
    assertThat(pipeline.poll(() -> {})).isEqualTo(LookupPipeline.Step.WAITING);
    laterPages.complete(null);
    assertThat(task.run(pipeline)).containsExactly("1:1/2", "1:1/3", "1:1/4");
  }

  @Test
  void aResultOfManyPagesIsKeptForTheNextRow() {
    assertThat(task.run(task.open("events"), 1, 1, 1)).isEqualTo(expected(5, 1, 1, 1));
    assertThat(task.table.seen).hasSize(3);
  }

  @Test
  void aResultTooLargeToKeepIsReadAgain() {
    task.table.padding = Value.string("x".repeat(100_000));
    task.set("buffer.mb", 1).set("cache.mb", 0);
    assertThat(task.run(task.open("events"), 1, 1)).isEqualTo(expected(5, 1, 1));
    assertThat(task.table.seen).hasSize(6);
  }

  /** The window holds about 450 of these items, and the cache about 900. */
  @ParameterizedTest
  @ValueSource(ints = {100, 200, 230, 260, 300, 350, 400, 450, 500, 550, 600, 800})
  void keysThatFitTheCacheAreReadAboutOnceHoweverFarApartTheyRepeat(int keys) {
    task.table.padding = Value.string("x".repeat(2000));
    task.set("buffer.mb", 4).set("cache.mb", 4);
    long[] ids = LongStream.range(0, 10L * keys).map(row -> row % keys).toArray();
    assertThat(task.run(task.open("things"), ids)).isEqualTo(expected(1, ids));
    assertThat(task.table.units.sum()).isBetween(keys * 0.5, keys * 0.52);
  }

  @Test
  void aLimitLeavesTheRestUnread() {
    task.table.events = 1000;
    assertThat(task.run(task.open("events LIMIT 3"), 1, 2)).isEqualTo(expected(3, 1, 2));
    assertThat(task.table.seen).hasSize(4);
  }
}

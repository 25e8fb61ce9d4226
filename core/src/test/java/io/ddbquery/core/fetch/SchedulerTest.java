package io.ddbquery.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.core.read.RequestFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a fake clock. */
class SchedulerTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final TaskCounts counters = new TaskCounts();
  private final Scheduler scheduler =
      new Scheduler(
          4,
          1000,
          new TotalShare(Double.POSITIVE_INFINITY, 1, StatementPart.whole("")),
          true,
          counters);
  private final Estimate price = new Estimate(100);
  private ReadBudget budget = new TokenBucket(1e9, 0);
  private long now;

  private final class Key extends IdleRequest {
    private final double cost;

    Key(long order, double cost) {
      super(order);
      this.cost = cost;
      scheduler.submit(this);
    }

    @Override
    ReadBudget budget() {
      return budget;
    }

    @Override
    double estimate() {
      return price.value();
    }

    @Override
    double units() {
      price.observe(cost);
      return cost;
    }
  }

  private void submit(int keys, double cost) {
    IntStream.rangeClosed(1, keys).forEach(order -> new Key(order, cost));
  }

  private List<Request> startAll() {
    return Stream.generate(() -> scheduler.start(now)).takeWhile(Objects::nonNull).toList();
  }

  @ParameterizedTest
  @CsvSource({"0.5, 200, 9", "5, 20, 9", "20, 5, 8"})
  void spendsTheBudgetAndNeverRunsTwoSecondsAhead(double cost, int keys, double seconds) {
    budget = new TokenBucket(10, 0);
    submit(keys, cost);
    while (counters.get(Counter.REQUESTS) < keys) {
      List<Request> started = startAll();
      started.forEach(request -> scheduler.succeeded(request, now));
      assertThat((double) counters.get(Counter.READ_UNITS))
          .isLessThanOrEqualTo(10.0 * now / SECOND + 20);
      now += started.isEmpty() ? scheduler.nextChance() : 0;
    }
    assertThat(counters.get(Counter.READ_UNITS)).isEqualTo(100);
    assertThat((double) now / SECOND).isBetween(seconds - 0.01, seconds + 0.01);
    assertThat((double) counters.get(Counter.BUDGET_WAIT_MS))
        .isBetween(1000 * seconds - 10, 1000 * seconds + 10);
  }

  @Test
  void assumesTheWorstUntilItHasSeenACost() {
    budget = new TokenBucket(200, 0);
    submit(9, 0.5);
    List<Request> first = startAll();
    assertThat(first).hasSize(2);
    first.forEach(request -> scheduler.succeeded(request, now));
    assertThat(startAll()).hasSize(4);
  }

  @Test
  void throttlingHalvesConcurrencyOnceARoundAndSuccessRestoresIt() {
    submit(99, 0.5);
    List<Request> throttled = startAll();
    now += 1000;
    throttled.forEach(
        request ->
            scheduler.failed(
                request, new RequestFailure(RequestFailure.Kind.THROTTLED, "", null), now));
    List<Request> next = startAll();
    assertThat(next).hasSize(2);
    next.forEach(request -> scheduler.succeeded(request, now));
    now += SECOND;
    assertThat(startAll()).containsExactlyElementsOf(throttled);
    assertThat(counters.toString()).contains("retries=4 throttles=4");
  }

  @Test
  void aFullBufferLetsOnlyTheAwaitedRequestGo() {
    submit(3, 0.5);
    Request first = scheduler.start(now);
    scheduler.buffer.count(first, 5000);
    assertThat(scheduler.buffer.hasRoomFor(first)).isFalse();
    scheduler.succeeded(first, now);
    assertThat(startAll()).isEmpty();
    scheduler.buffer.await(2);
    assertThat(startAll())
        .singleElement()
        .matches(request -> request.order == 2 && scheduler.buffer.hasRoomFor(request));
  }

  @Test
  void theLastWorkerNeverStalls() {
    scheduler.stall();
    assertThat(List.of(scheduler.mayStall(3), scheduler.mayStall(2))).containsExactly(true, false);
  }

  @Test
  void onlyOneAwaitedItemMayGoPastTheOverdraft() {
    Request many =
        new IdleRequest(1) {
          @Override
          boolean asksForOneItem() {
            return false;
          }
        };
    scheduler.buffer.await(1);
    scheduler.buffer.count(many, 1000 + ResponseBuffer.OVERDRAFT);
    assertThat(scheduler.buffer.isOverdrawnBy(many)).isFalse();
    scheduler.buffer.count(many, 1);
    assertThat(
            Stream.of(many, new IdleRequest(1), new IdleRequest(2))
                .map(scheduler.buffer::isOverdrawnBy))
        .containsExactly(true, false, true);
  }

  /** A request that starts though no worker was asked for would have waited for ever. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void workThatMayStartAlwaysHasAWorker(int seed) {
    Random random = new Random(seed);
    List<Request> running = new ArrayList<>();
    long held = 0;
    int started = 0;
    for (int event = 1; event < 20_000; event++) {
      Request some = running.isEmpty() ? null : running.get(random.nextInt(running.size()));
      switch (random.nextInt(some == null ? 4 : 7)) {
        case 0 -> new Key(event, 0.5);
        case 1 -> scheduler.buffer.await(random.nextBoolean() ? -1 : event - random.nextInt(60));
        case 2 -> now += random.nextLong(SECOND / 20);
        case 3 -> {
          scheduler.buffer.release(held);
          held = 0;
        }
        case 4 -> {
          running.remove(some);
          scheduler.failed(
              some,
              new RequestFailure(RequestFailure.Kind.values()[random.nextInt(2)], "", null),
              now);
        }
        default -> {
          running.remove(some);
          scheduler.buffer.count(some, random.nextInt(2000));
          held += some.bytesRead;
          scheduler.succeeded(some, now);
        }
      }
      for (Request next = startWithAWorker(event); next != null; next = startWithAWorker(event)) {
        running.add(next);
        started++;
      }
    }
    assertThat(started).isGreaterThan(1000);
  }

  private Request startWithAWorker(int event) {
    boolean asked = scheduler.needsWorker();
    Request request = scheduler.start(now);
    assertThat(asked || request == null).as("a worker was asked for at event %d", event).isTrue();
    return request;
  }
}

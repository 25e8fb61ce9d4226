package io.ddbquery.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.core.read.RequestFailure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Late requests, hot keys and overload, on a fake clock. */
@Timeout(120)
class WeatherTest {
  private static final long MILLI = TimeUnit.MILLISECONDS.toNanos(1);
  private static final int CONCURRENCY = 16;

  @RegisterExtension final FakeTask task = new FakeTask();

  /** Plays the workers and a table, one millisecond at a time. The task waits for the oldest. */
  private static final class Simulation {
    final TaskCounts counts = new TaskCounts();
    final Scheduler scheduler;
    final Map<Long, Integer> deliveries = new HashMap<>();
    final Map<Request, Long> answerTimes = new LinkedHashMap<>();
    Function<Request, Long> millis = request -> 10L;
    Predicate<Request> throttles = request -> false;
    long now;

    Simulation(boolean hedges, double totalLimit) {
      scheduler =
          new Scheduler(
              CONCURRENCY,
              1 << 20,
              new TotalShare(totalLimit, 1, StatementPart.whole("")),
              hedges,
              counts);
    }

    private Request key(long order) {
      return new IdleRequest(order) {
        @Override
        Request copy() {
          return key(order);
        }

        @Override
        Receipt deliver(Scheduler unused, long at) {
          deliveries.merge(order, 1, Integer::sum);
          return super.deliver(unused, at);
        }
      };
    }

    /** Returns the milliseconds that it took. */
    long run(int keys) {
      for (long head = 1, submitted = 0; head <= keys; now += MILLI) {
        while (submitted < Math.min(keys, head + 200)) {
          scheduler.submit(key(++submitted));
        }
        scheduler.buffer.await(head);
        for (Request next = scheduler.start(now); next != null; next = scheduler.start(now)) {
          answerTimes.put(next, now + millis.apply(next) * MILLI);
        }
        answerTimes.keySet().stream()
            .filter(request -> answerTimes.get(request) <= now)
            .toList()
            .forEach(this::answer);
        while (deliveries.containsKey(head)) {
          head++;
        }
      }
      assertThat(deliveries).hasSize(keys).allSatisfy((key, times) -> assertThat(times).isOne());
      return now / MILLI;
    }

    private void answer(Request request) {
      answerTimes.remove(request);
      if (throttles.test(request)) {
        scheduler.failed(request, new RequestFailure(RequestFailure.Kind.THROTTLED, "", null), now);
      } else {
        scheduler.succeeded(request, now);
      }
    }
  }

  private static Simulation withLateAnswers(int oneIn, boolean hedges, double totalLimit) {
    Random random = new Random(5);
    Simulation simulation = new Simulation(hedges, totalLimit);
    simulation.millis = request -> random.nextInt(oneIn) == 0 ? 1000L : 10L;
    return simulation;
  }

  private static Simulation hedging() {
    return new Simulation(true, Double.POSITIVE_INFINITY);
  }

  @Test
  void aCopyOvertakesALateRequestUnlessThatIsOffOrReadsAreLimited() {
    Simulation plain = withLateAnswers(200, false, Double.POSITIVE_INFINITY);
    Simulation limited = withLateAnswers(200, true, 1e9);
    assertThat(2 * withLateAnswers(200, true, Double.POSITIVE_INFINITY).run(4000))
        .isLessThan(plain.run(4000));
    limited.run(4000);
    assertThat(List.of(plain, limited)).allMatch(run -> run.counts.get(Counter.REQUESTS) == 4000);
  }

  @Test
  void copiesAreAFewInAHundredHoweverManyRequestsAreLate() {
    Simulation simulation = withLateAnswers(12, true, Double.POSITIVE_INFINITY);
    simulation.run(4000);
    assertThat(simulation.counts.get(Counter.HEDGES))
        .isBetween(1L, 120L)
        .isEqualTo(simulation.counts.get(Counter.REQUESTS) - 4000);
  }

  @Test
  void aPauseThatDelaysEveryRequestCausesNoCopy() {
    Simulation simulation = hedging();
    simulation.millis =
        request -> simulation.now / MILLI > 300 ? Math.max(10, 1300 - simulation.now / MILLI) : 10L;
    simulation.run(1000);
    assertThat(simulation.counts.get(Counter.HEDGES)).isZero();
  }

  @Test
  void aFewHotKeysDoNotSlowTheRest() {
    Simulation simulation = hedging();
    Set<Long> throttledOnce = new HashSet<>();
    simulation.throttles = request -> request.order % 50 == 0 && throttledOnce.add(request.order);
    assertThat(simulation.run(4000)).isLessThan(hedging().run(4000) * 11 / 10);
    assertThat(simulation.scheduler.isUneven()).isTrue();
  }

  @Test
  void anOverloadedTableSeesLittleMoreThanItCanServe() {
    Simulation simulation = hedging();
    double[] capacity = {0, 0};
    // It serves 300 a second, where the task could send five times as many.
    simulation.throttles =
        request -> {
          capacity[0] = Math.min(10, capacity[0] + (simulation.now - capacity[1]) * 0.3 / MILLI);
          capacity[1] = simulation.now;
          boolean full = capacity[0] < 1;
          capacity[0] -= full ? 0 : 1;
          return full;
        };
    simulation.run(3000);
    // As many as when every throttle halves the requests in flight.
    assertThat(simulation.counts.get(Counter.REQUESTS)).isLessThan(3900);
    assertThat(simulation.counts.get(Counter.HEDGES)).isZero();
  }

  @Test
  void anAttemptThatIsGivenUpIsCountedAndNotRepeated() {
    Simulation simulation = hedging();
    Request late =
        new IdleRequest(1) {
          @Override
          double likelyUnits() {
            return 4;
          }
        };
    Request copy = new IdleRequest(1);
    copy.raceWith(late);
    simulation.scheduler.succeeded(copy, 0);
    simulation.scheduler.failed(
        late, new RequestFailure(RequestFailure.Kind.TRANSIENT, "closed", null), 0);
    assertThat(simulation.counts.get(Counter.READ_UNITS)).isEqualTo(4);
    assertThat(simulation.counts.get(Counter.RETRIES)).isZero();
  }

  /** One attempt for one id hangs, in the middle of its pages if it has several. */
  @ParameterizedTest
  @ValueSource(strings = {"things", "events"})
  void aCopyGivesTheSameRowsAndEndsTheLateAttempt(String source) {
    CompletableFuture<Thread> hanging = new CompletableFuture<>();
    AtomicInteger attempts = new AtomicInteger();
    int stuck = source.equals("things") ? 1 : 2;
    task.table.before =
        request -> {
          if (request.ids().contains(300L) && attempts.incrementAndGet() == stuck) {
            hanging.complete(Thread.currentThread());
            assertThatThrownBy(new Semaphore(0)::acquire).isInstanceOf(InterruptedException.class);
          } else if (request.ids().stream().allMatch(id -> id > 300)) {
            // An attempt is late only if others pass it, so some must be left to send.
            hanging.join();
          }
        };
    LookupPipeline<Long> pipeline =
        task.set("hedging", true).set("batch.size", 2).set("concurrency", 8).open(source);
    long[] ids = FakeTask.ids(600);
    assertThat(task.run(pipeline, ids))
        .isEqualTo(FakeTask.expected(source.equals("things") ? 1 : 5, ids));
    assertThat(pipeline.counters().get(Counter.HEDGES)).isPositive();
    assertThat(task.table.abandoned).contains(hanging.join());
  }
}

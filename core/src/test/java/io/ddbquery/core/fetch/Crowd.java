package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.ledger.Account;
import io.ddbquery.core.ledger.Demand;
import io.ddbquery.core.ledger.Lease;
import io.ddbquery.core.ledger.Ledger;
import io.ddbquery.core.ledger.Reader;
import io.ddbquery.core.time.FakeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Simulates queries on one table, on a fake clock and one thread. Their tasks hold the product's
 * own leases on a {@link FakeLedger}, and the table only counts what they read in each second.
 */
final class Crowd {
  private static final long SECOND = 1_000_000_000;
  private static final int LONGEST_RUN = 600;
  private static final long LATENCY = SECOND / 100;

  /** AWS refuses the requests of a machine whose clock is further off than this. */
  private static final int MOST_SKEW_MILLIS = 15 * 60_000;

  final FakeClock clock = new FakeClock();
  final FakeLedger ledger;
  final List<Query> queries = new ArrayList<>();
  int peakTasks;

  private record Event(long time, long order, Runnable action) {}

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
  private final Random random;
  private long scheduled;
  private int running;

  Crowd(long seed) {
    random = new Random(seed);
    ledger = new FakeLedger(clock, random);
  }

  /** A statement that runs this many tasks at once. They start within the given time. */
  Query query(double budget, int slots, double start, double spread) {
    Query query = new Query("q" + queries.size(), budget, slots);
    queries.add(query);
    for (int slot = 0; slot < slots; slot++) {
      at(start + spread * random.nextDouble(), query::launch);
    }
    return query;
  }

  void at(double second, Runnable action) {
    after((long) (second * SECOND) - clock.now(), action);
  }

  private void after(long nanos, Runnable action) {
    events.add(new Event(clock.now() + nanos, scheduled++, action));
  }

  void runUntil(int second) {
    while (!events.isEmpty() && events.element().time < second * SECOND) {
      Event event = events.remove();
      clock.sleep(event.time - clock.now());
      event.action.run();
    }
  }

  /** The read units a second of all queries, between these seconds. */
  double rate(int from, int to) {
    return queries.stream().mapToDouble(query -> query.rate(from, to)).sum();
  }

  double peakMinute() {
    return IntStream.range(0, LONGEST_RUN - 60).mapToDouble(s -> rate(s, s + 60)).max().orElse(0);
  }

  /** One statement. A test sets its fields before the run. */
  final class Query {
    String id;
    final double budget;
    final int slots;
    final List<DdbQueryException> failures = new ArrayList<>();
    final double[] units = new double[LONGEST_RUN];

    /** The tasks that the engine believes to run at once. */
    int declared;

    /** How many tasks there are, and how much each has to read. */
    int tasks = Integer.MAX_VALUE;

    List<Double> work = List.of(Double.POSITIVE_INFINITY);
    double itemUnits = 0.5;

    /** The most read units a second that a task's input calls for. */
    double pace = Double.POSITIVE_INFINITY;

    /** The mean seconds until a task dies without a word. Another then takes its slot. */
    double lifetime = Double.POSITIVE_INFINITY;

    double total = Double.POSITIVE_INFINITY;
    Duration retryTimeout = Duration.ofMinutes(5);
    boolean killed;
    int finished;
    double failedAt;
    private int launched;

    private Query(String id, double budget, int slots) {
      this.id = id;
      this.budget = budget;
      this.slots = slots;
      this.declared = slots;
    }

    double rate(int from, int to) {
      return Arrays.stream(units, from, to).sum() / (to - from);
    }

    double spent() {
      return Arrays.stream(units).sum();
    }

    private void launch() {
      if (launched < tasks && !killed && failures.isEmpty()) {
        peakTasks = Math.max(peakTasks, ++running);
        new Task(this, work.get(launched++ % work.size())).step();
      }
    }
  }

  /** Plays the scheduler and the thread of renewals of one task. */
  private final class Task {
    private final Query query;
    private final LeasedBudget budget;
    private final TotalLimit total;
    private final List<Lease> leases = new ArrayList<>();
    private final double diesAt;
    private double work;
    private long nextRead;

    Task(Query query, double work) {
      this.query = query;
      this.work = work;
      diesAt = clock.now() - query.lifetime * SECOND * Math.log(random.nextDouble());
      Duration skew = Duration.ofMillis(random.nextInt(2 * MOST_SKEW_MILLIS) - MOST_SKEW_MILLIS);
      Ledger own = ledger.connect(skew, query.retryTimeout);
      Demand demand =
          new Demand(own, new Reader("Things", query.id, "ann"), query.budget, query.declared);
      budget = new LeasedBudget(own, demand, () -> {});
      leases.add(budget);
      Account account = new Account(own, query.id, "Things");
      total =
          Double.isInfinite(query.total)
              ? new TotalShare(query.total, 1, StatementPart.whole(""))
              : new LeasedTotal(own, account, query.total, query.declared, () -> {});
      if (total instanceof Lease lease) {
        leases.add(lease);
      }
    }

    void step() {
      if (query.killed || clock.now() > diesAt) {
        vacate();
        return;
      }
      try {
        long wait = work > 0 ? read() : budget.payOff(clock.now());
        if (work <= 0 && wait == 0) {
          query.finished++;
          close();
          return;
        }
        for (Lease lease : leases) {
          wait = Math.min(wait, lease.step());
        }
        after(wait, this::step);
      } catch (DdbQueryException e) {
        query.failures.add(e);
        query.failedAt = (double) clock.now() / SECOND;
        close();
      }
    }

    /** Gives the nanoseconds until it may be able to read again. */
    private long read() {
      long now = clock.now();
      if (now < nextRead) {
        return nextRead - now;
      }
      if (total.isSpent()) {
        throw total.refusal("table Things");
      }
      double room =
          Math.min(Math.min(work, query.pace), Math.min(budget.perSecond(), total.left()));
      double cost = query.itemUnits * Math.max(1, Math.min(100, (int) (room / query.itemUnits)));
      double deposit = Math.min(cost, budget.perSecond());
      long delay = total.admits(cost) ? budget.tryToPay(deposit, now) : SECOND;
      if (delay > 0) {
        // As a worker does, it asks at least once a second.
        return Math.min(delay, SECOND);
      }
      total.reserve(cost);
      total.settle(cost, cost);
      budget.pay(cost - deposit, now);
      query.units[(int) (now / SECOND)] += cost;
      work -= cost;
      nextRead = now + Math.max(LATENCY, (long) (cost / query.pace * SECOND));
      return LATENCY;
    }

    private void close() {
      budget.end();
      if (total instanceof LeasedTotal lease) {
        lease.end();
      }
      vacate();
    }

    private void vacate() {
      running--;
      after(LATENCY + random.nextInt((int) LATENCY), query::launch);
    }
  }
}

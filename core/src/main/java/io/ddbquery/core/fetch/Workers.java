package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.ledger.Renewals;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.time.NanoClock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that send requests, and the one lock between them and the task. They start on demand
 * and end when idle, so a task that its engine never closes leaves nothing behind either.
 */
final class Workers implements AutoCloseable, Renewals.Listener {
  private static final long IDLE_LIFE = TimeUnit.SECONDS.toNanos(10);
  private static final long LONGEST_STALL = TimeUnit.SECONDS.toNanos(30);
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final long CLOSE_TIMEOUT = TimeUnit.SECONDS.toNanos(2);

  /** Bytes are counted in steps of this size, to keep the lock quiet. */
  private static final long STEP = 64 * 1024;

  /** Ends the reading of a response for which there is no room. */
  private static final class Postponed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final boolean tooHeavy;

    Postponed(boolean tooHeavy) {
      this.tooHeavy = tooHeavy;
    }
  }

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition work = lock.newCondition();
  private final Condition room = lock.newCondition();
  private final Condition news = lock.newCondition();
  private final Runnable wakeTask = news::signal;
  private final Scheduler scheduler;
  private final ResponseBuffer buffer;
  private final CallBudget budget;
  private final TableClient client;
  private final NanoClock clock;
  private final ThreadSupply supply;
  private final int concurrency;
  private final Runnable progress;
  private final Set<Thread> threads = new HashSet<>();
  private int idle;
  private boolean waking;
  private @Nullable BooleanSupplier awaited;
  private Runnable whenTrue = wakeTask;

  /** Why no request will be answered any more, once that is so. */
  private @Nullable DdbQueryException end;

  /** Bytes that the task has let go of, and not yet told the buffer. */
  private long released;

  Workers(
      TaskEnvironment task,
      CallBudget budget,
      Scheduler scheduler,
      ThreadSupply supply,
      int concurrency) {
    this.client = task.client;
    this.clock = task.clock;
    this.progress = task.progress;
    this.scheduler = scheduler;
    this.buffer = scheduler.buffer;
    this.supply = supply;
    this.concurrency = concurrency;
    this.budget = budget;
    budget.renewals.reportTo(this);
  }

  @Override
  public void renewed() {
    exclusively(this::wakeOne);
  }

  @Override
  public void failed(DdbQueryException reason) {
    exclusively(() -> endWith(reason));
  }

  /**
   * Holds the task until it has earned what it has read under a ledger. The task that takes its
   * place would otherwise read at once, on top of that.
   */
  void payOff() {
    try {
      for (long owed = budget.payOff(); owed > 0; owed = budget.payOff()) {
        clock.sleep(Math.min(owed, SECOND));
        progress.run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DdbQueryException("the query was cancelled.", e);
    }
  }

  void submit(Request request) {
    lock.lock();
    try {
      scheduler.submit(request);
      wakeOne();
    } finally {
      lock.unlock();
    }
  }

  /** Runs on the task's thread while no worker can deliver. */
  void exclusively(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  /** The task is finished with items of this weight. */
  void release(long bytes) {
    released += bytes;
    if (released >= STEP) {
      exclusively(this::makeRoom);
    }
  }

  /**
   * True if the condition holds. Otherwise requests up to this order go first until it does, and
   * then the action runs, under the lock.
   */
  boolean check(BooleanSupplier condition, long order, Runnable action) {
    lock.lock();
    try {
      if (condition.getAsBoolean()) {
        return true;
      }
      buffer.await(order);
      makeRoom();
      if (end != null) {
        throw end;
      }
      awaited = condition;
      whenTrue = action;
      return false;
    } finally {
      lock.unlock();
    }
  }

  /** Holds the task until the condition is true. Requests up to this order go first meanwhile. */
  void await(BooleanSupplier condition, long order) {
    while (!awaitBriefly(condition, order)) {
      progress.run();
    }
  }

  private boolean awaitBriefly(BooleanSupplier condition, long order) {
    lock.lock();
    try {
      long left = SECOND;
      while (!check(condition, order, wakeTask)) {
        if (left <= 0) {
          return false;
        }
        long wait = Math.min(left, scheduler.hedge(clock.now()));
        wakeOne();
        left -= wait - waitOn(news, wait);
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DdbQueryException("the query was cancelled.", e);
    } finally {
      lock.unlock();
    }
  }

  /** Returns what is left of the time. */
  private long waitOn(Condition signal, long nanos) throws InterruptedException {
    long deadline = clock.now() + nanos;
    clock.await(signal, nanos);
    return deadline - clock.now();
  }

  private void tellTask() {
    if (awaited != null && (end != null || awaited.getAsBoolean())) {
      awaited = null;
      buffer.stopAwaiting();
      whenTrue.run();
    }
  }

  private void endWith(DdbQueryException reason) {
    end = end == null ? reason : end;
    work.signalAll();
    room.signalAll();
    tellTask();
  }

  private void makeRoom() {
    buffer.release(released);
    released = 0;
    room.signalAll();
    wakeOne();
  }

  /** One at a time is enough: a worker that finds a request wakes the next. */
  private void wakeOne() {
    if (waking || end != null || !scheduler.needsWorker()) {
      return;
    }
    if (idle > 0) {
      work.signal();
      waking = true;
    } else {
      hire();
    }
  }

  private void hire() {
    try {
      Thread thread =
          threads.size() < concurrency ? supply.start(this::serve, threads.size()) : null;
      if (thread != null) {
        threads.add(thread);
        waking = true;
      }
    } catch (OutOfMemoryError e) {
      // The system has no thread to give. Those that we have can do the work.
      if (threads.isEmpty()) {
        endWith(
            new DdbQueryException(
                String.format(
                    "could not start a thread (%s). Raise the limit on processes, or lower %s.",
                    e.getMessage(), Setting.JVM_THREADS),
                e));
      }
    }
  }

  private void serve() {
    lock.lock();
    try {
      waking = false;
      boolean serving = true;
      while (serving) {
        serving = serveOne();
      }
    } catch (InterruptedException e) {
      endWith(new DdbQueryException("the query was cancelled.", e));
    } catch (RuntimeException | Error e) {
      // Its request is lost, and the task would wait for ever.
      endWith(new DdbQueryException("a thread that reads DynamoDB failed: " + e, e));
    } finally {
      threads.remove(Thread.currentThread());
      wakeOne();
      lock.unlock();
      client.closeIdleConnections();
    }
  }

  /**
   * False when this worker should end. A frame of its own, because a variable in the loop would
   * keep the last response alive, and uncounted, while the worker is idle.
   */
  private boolean serveOne() throws InterruptedException {
    Request request = next();
    if (request == null) {
      return false;
    }
    request.sender = Thread.currentThread();
    lock.unlock();
    RuntimeException failure;
    try {
      failure = send(request);
    } finally {
      lock.lock();
      request.sender = null;
    }
    settle(request, failure);
    return true;
  }

  /** Null when this worker should end. */
  private @Nullable Request next() throws InterruptedException {
    long idleSince = clock.now();
    while (end == null && !(isDispensable() && supply.wantsOneBack(threads.size()))) {
      long now = clock.now();
      Request request = scheduler.start(now);
      tellTask();
      if (request != null) {
        wakeOne();
        return request;
      }
      long chance = scheduler.nextChance();
      if (chance != Scheduler.NEVER) {
        idleSince = now;
      } else if (now - idleSince >= IDLE_LIFE && isDispensable()) {
        break;
      }
      idle++;
      try {
        clock.await(work, Math.min(chance, SECOND));
      } finally {
        idle--;
        waking = false;
      }
    }
    return null;
  }

  /** While responses pause, one worker must stay for what the task will wait for. */
  private boolean isDispensable() {
    return scheduler.stalled() == 0 || scheduler.stalled() + 1 < threads.size();
  }

  /** Null on success. */
  private @Nullable RuntimeException send(Request request) {
    long[] uncounted = {0};
    try {
      request.send(
          client,
          bytes -> {
            uncounted[0] += bytes;
            if (uncounted[0] >= STEP) {
              count(request, uncounted[0]);
              uncounted[0] = 0;
            }
          });
      return null;
    } catch (DdbQueryException | Postponed e) {
      return e;
    } catch (RuntimeException | Error e) {
      return new DdbQueryException("reading " + request.subject() + " failed: " + e, e);
    }
  }

  private void count(Request request, long bytes) {
    lock.lock();
    try {
      buffer.count(request, bytes);
      if (!buffer.hasRoomFor(request)) {
        if (!scheduler.mayStall(threads.size()) && scheduler.mayStall(concurrency)) {
          hire();
        }
        if (scheduler.mayStall(threads.size())) {
          stall(request);
        }
      }
      if (buffer.isOverdrawnBy(request)) {
        throw new Postponed(true);
      }
    } finally {
      lock.unlock();
    }
  }

  private void stall(Request request) {
    scheduler.stall();
    try {
      wakeOne();
      long left = LONGEST_STALL;
      while (!buffer.hasRoomFor(request)) {
        if (end != null || left <= 0 || request.isDropped()) {
          throw new Postponed(false);
        }
        left = waitOn(room, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Postponed(false);
    } finally {
      scheduler.resume();
    }
  }

  private void settle(Request request, @Nullable RuntimeException failure) {
    if (end != null) {
      return;
    }
    long now = clock.now();
    if (failure == null) {
      abandonRivals(request);
      scheduler.succeeded(request, now);
    } else if (failure instanceof Postponed) {
      scheduler.postponed(request, ((Postponed) failure).tooHeavy, now);
    } else {
      scheduler.failed(request, failure, now);
    }
    room.signalAll();
    tellTask();
  }

  /** Left to run, the requests that copies have overtaken would take up most of the workers. */
  private void abandonRivals(Request answered) {
    for (Request runner : answered.runners()) {
      if (runner.sender != null) {
        client.abandon(runner.sender);
      }
    }
  }

  /** Ends every request, connection and thread. Any thread may call it. */
  @Override
  public void close() {
    List<Thread> ending = new ArrayList<>();
    exclusively(
        () -> {
          endWith(new DdbQueryException("the query was cancelled."));
          ending.addAll(threads);
        });
    ending.forEach(Thread::interrupt);
    budget.close();
    client.close();
    long deadline = System.nanoTime() + CLOSE_TIMEOUT;
    try {
      for (Thread thread : ending) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

package io.ddbquery.catalog.store;

import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.time.Backoff;
import io.ddbquery.core.time.NanoClock;
import java.time.Duration;
import java.util.Collections;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.thrift.TException;

/** The metastore lock that the registrar and the hooks take before they read, change and write. */
public final class CatalogLock {
  private static final Duration FIRST_POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_POLL = Duration.ofMillis(200);

  /** A metastore numbers its locks from 1. */
  private static final long NO_SUCH_LOCK = 0;

  private final CatalogAccess catalog;
  private final String database;
  private final LockRequest request;
  private final Duration patience;
  private final NanoClock clock;
  private long id;

  /** SHOW LOCKS gives the user, and the program in the place of a host. */
  public CatalogLock(
      CatalogAccess catalog,
      String database,
      String user,
      String program,
      Duration patience,
      NanoClock clock) {
    LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, database);
    component.setTablename(PropertyStore.LOCK_TABLE);
    component.setOperationType(DataOperationType.NO_TXN);
    this.catalog = catalog;
    this.database = database;
    this.request = new LockRequest(Collections.singletonList(component), user, program);
    this.patience = patience;
    this.clock = clock;
  }

  /** Does the work under the lock, or without one in a catalog that has none. */
  public void around(Runnable work) {
    boolean locked = acquire();
    try {
      work.run();
    } finally {
      if (locked) {
        release();
      }
    }
  }

  /** False if the catalog has no locks: Glue, or a metastore without transaction tables. */
  boolean acquire() {
    LockResponse response;
    try {
      response = catalog.lock(request);
    } catch (TException | RuntimeException e) {
      if (CatalogException.isRefusal(e) && !knowsLocks()) {
        return false;
      }
      throw failed("take", e);
    }
    if (response == null) {
      return false;
    }
    id = response.getLockid();
    try {
      await(response.getState());
    } catch (RuntimeException e) {
      // A request left waiting would hold up every later writer.
      try {
        release();
      } catch (DdbQueryException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    return true;
  }

  /**
   * A metastore without transaction tables has no special error for that. But only one that has
   * them can look for a lock and answer that there is no such lock.
   */
  private boolean knowsLocks() {
    try {
      return catalog.checkLock(NO_SUCH_LOCK) != null;
    } catch (TException | RuntimeException e) {
      if (!CatalogException.isRefusal(e)) {
        throw failed("take", e);
      }
      return Causes.chain(e).stream()
          .anyMatch(cause -> Causes.firstLine(cause.toString()).contains("NoSuchLockException"));
    }
  }

  private void await(LockState first) {
    Backoff polls = new Backoff(FIRST_POLL, LONGEST_POLL, patience);
    LockState state = first;
    try {
      while (state == LockState.WAITING && polls.pause(clock)) {
        state = catalog.checkLock(id).getState();
      }
    } catch (TException e) {
      throw failed("take", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DdbQueryException("interrupted while waiting for " + this + ".", e);
    }
    if (state != LockState.ACQUIRED) {
      throw new DdbQueryException(
          "someone else holds "
              + this
              + ". Try again; SHOW LOCKS tells who, and a dead holder's lock ends after"
              + " hive.txn.timeout.");
    }
  }

  void release() {
    try {
      catalog.unlock(id);
    } catch (TException e) {
      throw failed("release", e);
    }
  }

  private DdbQueryException failed(String action, Exception cause) {
    return new DdbQueryException(
        String.format(
            "cannot %s %s: %s. Try again; a lock that was left behind ends after hive.txn.timeout.",
            action, this, Causes.of(cause)),
        cause);
  }

  @Override
  public String toString() {
    return "the lock on " + database + "." + PropertyStore.LOCK_TABLE;
  }
}

package io.ddbquery.core.fetch;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Runs work that must finish although its query is being cancelled. HDFS serves no thread that is
 * interrupted, and a cancellation may interrupt the query's thread at any moment.
 */
public final class OwnThread {
  private OwnThread() {}

  /**
   * Waits for the result. An interrupt of the caller stays set, and does not reach the work.
   *
   * @throws CompletionException with whatever the work threw as its cause
   */
  public static <T> T call(Callable<T> work) {
    return CompletableFuture.supplyAsync(
            () -> {
              try {
                return work.call();
              } catch (Exception e) {
                throw new CompletionException(e);
              }
            },
            task -> new Thread(task, "ddb-query-cost").start())
        .join();
  }
}

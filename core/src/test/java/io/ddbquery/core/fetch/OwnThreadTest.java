package io.ddbquery.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class OwnThreadTest {
  @Test
  void aCancellationInTheMidstOfTheWorkStopsNothingAndIsKept() {
    Thread query = Thread.currentThread();
    boolean workWasInterrupted =
        OwnThread.call(
            () -> {
              query.interrupt();
              return Thread.currentThread().isInterrupted();
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(workWasInterrupted).isFalse();
  }

  @Test
  void aFailureReachesTheCaller() {
    IOException full = new IOException("the disk is full");

    assertThatThrownBy(
            () ->
                OwnThread.call(
                    () -> {
                      throw full;
                    }))
        .isInstanceOf(CompletionException.class)
        .hasCause(full);
  }
}

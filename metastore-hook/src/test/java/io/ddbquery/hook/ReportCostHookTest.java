package io.ddbquery.hook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportCostHookTest {
  @Test
  void aCancellationInTheMidstOfTheReportStopsNothingAndIsKept() {
    Thread query = Thread.currentThread();
    boolean workWasInterrupted =
        ReportCostHook.uninterrupted(
            () -> {
              query.interrupt();
              return Thread.currentThread().isInterrupted();
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(workWasInterrupted).isFalse();
  }
}

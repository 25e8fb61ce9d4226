package io.ddbquery.integration.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.sandbox.Child;
import io.ddbquery.sandbox.Commands;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;

/** Hive's own client, typed into as a user does. */
final class Beeline implements AutoCloseable {
  /** Beeline is told to print this after each statement. */
  private static final String END = "end-of-statement";

  private final Child process;
  private final PrintWriter keyboard;
  private final BufferedReader screen;
  private long logged;

  /** The rows, with " | " between cells, and all else that Beeline printed. */
  record Answer(List<String> rows, String messages) {
    Answer succeeded() {
      assertThat(messages).doesNotContain("Error: ");
      return this;
    }

    /** From Beeline's "Error:" on. */
    String error() {
      assertThat(messages).containsPattern("(?m)^Error: ");
      return "Error: " + messages.split("(?m)^Error: ", 2)[1];
    }
  }

  Beeline(Child process) {
    this.process = process;
    keyboard = new PrintWriter(process.stdin(), true, UTF_8);
    screen = new BufferedReader(new InputStreamReader(process.stdout(), UTF_8));
  }

  /** The statement must succeed. */
  List<String> rows(String statement) {
    return run(statement).succeeded().rows();
  }

  Answer run(String statement) {
    type(statement);
    return await();
  }

  /** Starts a statement without waiting for it. */
  void type(String statement) {
    logged = process.logSize();
    keyboard.println(statement + ";\n!sh echo " + END);
  }

  Answer await() {
    List<String> rows =
        screen
            .lines()
            .takeWhile(line -> !line.contains(END))
            .filter(line -> line.startsWith("| "))
            .map(line -> line.replaceAll("^\\| | *\\|$", "").replaceAll(" +\\| ", " | "))
            .toList();
    return new Answer(rows, process.logFrom(logged));
  }

  void pressControlC() {
    assertThat(Commands.run(List.of("sh", "-c", "kill -INT " + process.pid())).status()).isZero();
  }

  @Override
  public void close() {
    process.close();
  }
}

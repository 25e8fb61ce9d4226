package io.ddbquery.aws.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.aws.Pairs;
import io.ddbquery.aws.auth.CredentialContext;
import io.ddbquery.aws.http.Connections;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.settings.Endpoint;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Giving up one thread's call, while others go on. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AbandonTest {
  private ServerSocket server;
  private String endpoint;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 4, InetAddress.getByName("127.0.0.1"));
    endpoint = "http://127.0.0.1:" + server.getLocalPort();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private DynamoDbClient client() {
    Map<String, String> session =
        Pairs.of("dynamodb.endpoint", endpoint, "dynamodb.query.request.timeout.ms", "300000");
    return new DynamoDbClient(
        Settings.resolve(List.of(SettingsLevel.session(session))),
        new CredentialContext(session::get, null, getClass().getClassLoader()));
  }

  /** The server's end, once the thread has sent its request. */
  private Socket requestOf(Thread caller) throws IOException {
    caller.start();
    Socket accepted = server.accept();
    assertThat(accepted.getInputStream().read()).isEqualTo('P');
    return accepted;
  }

  @Test
  void onlyThatThreadsCallEnds() throws Exception {
    try (DynamoDbClient client = client()) {
      FutureTask<Page> late = new FutureTask<>(() -> client.scan("Things", null, null, 0));
      FutureTask<Page> other = new FutureTask<>(() -> client.scan("Things", null, null, 0));
      Thread lateCaller = new Thread(late);
      try (Socket unanswered = requestOf(lateCaller);
          Socket answered = requestOf(new Thread(other))) {
        client.abandon(lateCaller);
        assertThatThrownBy(late::get).hasCauseInstanceOf(RequestFailure.class);
        assertThat(unanswered.getInputStream().readAllBytes()).endsWith('}');

        answered
            .getOutputStream()
            .write("HTTP/1.1 200 OK\r\nContent-Length: 14\r\n\r\n{\"Items\":[{}]}".getBytes(UTF_8));
        assertThat(other.get().items).hasSize(1);
      }
    }
  }

  @Test
  void aConnectionIsKeptOnlyIfItWasHandedBackFirst() throws IOException {
    try (Connections connections =
        new Connections(Endpoint.parse(endpoint).orElseThrow(), Proxy.NO_PROXY, 10_000)) {
      Connections.Connection first = connections.take();
      connections.reuse(first);
      connections.takeAwayFrom(Thread.currentThread());
      assertThat(connections.take()).isSameAs(first);
      try (Socket accepted = server.accept()) {
        accepted.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        assertThat(first.exchange(new byte[1]).status).isEqualTo(200);
      }

      connections.takeAwayFrom(Thread.currentThread());
      connections.reuse(first);
      assertThat(connections.take()).isNotSameAs(first);
    }
  }
}

package io.ddbquery.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import io.ddbquery.sandbox.engine.Metastore;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The suite on a real metastore that has locks. */
@Tag("matrix")
class MetastoreIT extends CatalogSuite {
  private Metastore metastore;

  @BeforeAll
  void start() {
    metastore =
        EngineSpec.of(EngineKind.named(System.getProperty("metastore", "hive4")))
            .startMetastoreWithLocks();
    connect(metastore.uri(), Map.of());
  }

  @AfterAll
  void stop() {
    disconnect();
    metastore.close();
  }

  @Test
  void noFileEntersANewTableWhileAnotherWriterIsCreatingIt() throws Exception {
    Path database = Path.of(URI.create(catalog.database("default").getLocationUri()));
    Path rival = Files.createDirectories(database.resolve("_ddb/" + table + "@/rival"));
    CompletionStage<WriteResult> write = write().from(Streams.events("1 a"));
    Streams.await(() -> catalog.table("default", table).isPresent());

    assertThatThrownBy(() -> write.toCompletableFuture().get(1, TimeUnit.SECONDS))
        .isInstanceOf(TimeoutException.class);
    // As a metastore does when it refuses the rival.
    Files.delete(Path.of(URI.create(entry().getSd().getLocation())));
    Files.delete(rival);

    Streams.done(write);
    assertThat(stored()).isEqualTo("1 a");
  }

  @Test
  void aCommitHoldsTheLockAndADeadWritersLockIsRemoved() throws Exception {
    Streams.done(write().from(Streams.events("1 a")));
    String lock = "ddb_commit_" + table;
    try (Life life = Life.diesAt("rename .*parquet");
        Relay relay = new Relay(port(), life);
        Warehouse mortal =
            connectThrough(relay.port(), life.with(Map.of("streams.lease.millis", "1500")))) {
      assertThatThrownBy(() -> Streams.done(mortal.write(table).from(Streams.events("2 a"))))
          .hasRootCauseInstanceOf(Life.Death.class);
    }
    assertThat(catalog.locks("default", lock)).hasSize(1);

    Streams.done(write().from(Streams.events("3 a")));
    assertThat(stored()).isEqualTo("1 a, 2 a, 3 a");
    assertThat(catalog.locks("default", lock)).isEmpty();
  }

  @Test
  void aSlowCommitKeepsItsLockAlive() throws Exception {
    Streams.done(byDay().from(Streams.events("1 a")));
    String lock = "ddb_commit_" + table;
    CompletableFuture<String> folder = new CompletableFuture<>();
    CompletionStage<WriteResult> slow =
        write().partitionLocations((name, values) -> folder.join()).from(Streams.events("2 b"));
    try {
      Streams.await(() -> !catalog.locks("default", lock).isEmpty());
      long first = catalog.locks("default", lock).get(0).getLastheartbeat();
      Streams.await(() -> catalog.locks("default", lock).get(0).getLastheartbeat() > first + 1000);
    } finally {
      folder.complete("day=b");
    }
    Streams.done(slow);
  }

  @Override
  int port() {
    return URI.create(metastore.uri()).getPort();
  }

  @Override
  Warehouse connectThrough(int port, Map<String, String> settings) {
    return Warehouse.connect("thrift://127.0.0.1:" + port, settings);
  }
}

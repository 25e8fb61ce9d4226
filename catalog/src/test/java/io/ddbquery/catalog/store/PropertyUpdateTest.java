package io.ddbquery.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.core.catalog.Changes;
import io.ddbquery.core.catalog.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Forces the faults that a real catalog shows only by chance. */
class PropertyUpdateTest {
  private final List<String> calls = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Map<String, String> stored = new HashMap<>(Map.of("theirs", "1", "old", "1"));
  private boolean locks = true;
  private boolean refusesLostWrites;
  private int writesToLose;
  private String failingCall = "";

  private class Store implements PropertyStore {
    private void call(String name) throws IOException {
      calls.add(name);
      if (name.equals(failingCall)) {
        throw new IOException(name + " failed");
      }
    }

    @Override
    public String label() {
      return "database shop";
    }

    @Override
    public Limits limits() {
      return Limits.METASTORE_DATABASE;
    }

    @Override
    public boolean acquire() throws IOException {
      call("acquire");
      return locks;
    }

    @Override
    public void release() throws IOException {
      call("release");
    }

    @Override
    public Map<String, String> read() throws IOException {
      call("read");
      return Map.copyOf(stored);
    }

    @Override
    public boolean write(Map<String, String> properties) throws IOException {
      call("write");
      if (writesToLose-- > 0) {
        stored.put("rival", "1");
        return !refusesLostWrites;
      }
      stored.clear();
      stored.putAll(properties);
      return true;
    }
  }

  private PropertyUpdate update(String value) {
    return new PropertyUpdate(
        new Store(),
        properties -> {
          properties.remove("old");
          properties.put("ours", value);
          return properties;
        },
        warnings::add);
  }

  @Test
  void readsWritesAndReadsBackUnderTheLock() throws IOException {
    Changes changes = update("2").apply();
    assertThat(changes.set).isEqualTo(Map.of("ours", "2"));
    assertThat(changes.removed).containsExactly("old");
    assertThat(stored).isEqualTo(Map.of("theirs", "1", "ours", "2"));
    assertThat(calls).containsExactly("read", "acquire", "read", "write", "read", "release");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aNoOpAndATooLongValueOnlyRead() throws IOException {
    assertThat(new PropertyUpdate(new Store(), same -> same, warnings::add).apply().isEmpty())
        .isTrue();
    assertThatThrownBy(update("x".repeat(4001))::apply)
        .hasMessageContaining("ours in database shop has 4001 characters");
    assertThat(calls).containsOnly("read");
  }

  @Test
  void aVersionConflictIsRetriedOnTheRivalsProperties() throws IOException {
    locks = false;
    refusesLostWrites = true;
    writesToLose = 2;
    update("2").apply();
    assertThat(stored).containsOnlyKeys("theirs", "rival", "ours");
    assertThat(calls).doesNotContain("release");
  }

  @Test
  void anUnguardedWriteIsRetriedAndWarnsOnce() throws IOException {
    locks = false;
    writesToLose = 1;
    update("2").apply();
    assertThat(stored).containsOnlyKeys("theirs", "rival", "ours");
    assertThat(warnings).singleElement().asString().contains("no lock or version");
  }

  @Test
  void aWriteThatNeverStaysIsAnError() {
    writesToLose = Integer.MAX_VALUE;
    assertThatThrownBy(update("2")::apply).hasMessageContaining("keep the change to old, ours");
    assertThat(calls).endsWith("release");
  }

  @Test
  void aFailedWriteReleasesTheLock() {
    failingCall = "write";
    assertThatThrownBy(update("2")::apply).hasMessage("write failed");
    assertThat(calls).endsWith("release");
  }

  @Test
  void aFailedReleaseOnlyWarns() throws IOException {
    failingCall = "release";
    assertThat(update("2").apply().set).containsOnlyKeys("ours");
    assertThat(warnings).singleElement().asString().contains("could not release");
  }
}

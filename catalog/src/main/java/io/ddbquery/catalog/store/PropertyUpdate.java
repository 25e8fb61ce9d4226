package io.ddbquery.catalog.store;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Changes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Changes an object's properties, and makes sure that the change is really there. */
public final class PropertyUpdate {

  /** Long enough for a rival's write, begun before ours, to show in the read-back. */
  private static final int SETTLE_MILLIS = 100;

  private final PropertyStore store;
  private final UnaryOperator<Map<String, String>> edit;
  private final Consumer<String> warnings;

  /**
   * The edit gets a copy of the stored properties, which it may change, and returns all that should
   * be stored. It runs again on each attempt, and may throw to refuse.
   */
  public PropertyUpdate(
      PropertyStore store, UnaryOperator<Map<String, String>> edit, Consumer<String> warnings) {
    this.store = store;
    this.edit = edit;
    this.warnings = warnings;
  }

  /** Returns what it changed. With nothing to change, it neither locks nor writes. */
  public Changes apply() throws IOException {
    Map<String, String> stored = store.read();
    Changes planned = checked(stored, edit.apply(new LinkedHashMap<>(stored)));
    if (planned.isEmpty()) {
      return planned;
    }
    boolean locked = store.acquire();
    try {
      Attempts attempts = new Attempts(locked, planned);
      Set<String> names = new TreeSet<>(planned.set.keySet());
      names.addAll(planned.removed);
      Convergence.<IOException>reach(
          "the change to " + String.join(", ", names) + " in " + store.label(),
          attempts::write,
          attempts::isStored);
      Changes made = attempts.changes;
      if (!locked && !made.isEmpty()) {
        warnings.accept(
            "the catalog offers no lock or version for "
                + store.label()
                + ". The change was read back; if someone else changed it at the same moment,"
                + " check both changes.");
      }
      return made;
    } finally {
      if (locked) {
        release();
      }
    }
  }

  /** One change, through all its attempts. */
  private final class Attempts {
    private final boolean locked;
    private Changes changes;

    Attempts(boolean locked, Changes planned) {
      this.locked = locked;
      this.changes = planned;
    }

    void write() throws IOException {
      Map<String, String> stored = store.read();
      Map<String, String> wanted = edit.apply(new LinkedHashMap<>(stored));
      changes = checked(stored, wanted);
      if (!changes.isEmpty() && store.write(wanted) && !locked) {
        pause(SETTLE_MILLIS);
      }
    }

    boolean isStored() throws IOException {
      return changes.isEmpty() || changes.areIn(store.read());
    }
  }

  private Changes checked(Map<String, String> stored, Map<String, String> wanted) {
    Changes changes = Changes.between(stored, wanted);
    for (Map.Entry<String, String> entry : changes.set.entrySet()) {
      Optional<String> excess =
          store.limits().excess(store.label(), entry.getKey(), entry.getValue());
      if (excess.isPresent()) {
        throw new DdbQueryException(excess.get());
      }
    }
    return changes;
  }

  /** A failure here must not hide how the write went. */
  private void release() {
    try {
      store.release();
    } catch (IOException e) {
      warnings.accept(
          "could not release the lock on "
              + store.label()
              + ", which stays until the metastore times it out: "
              + e.getMessage());
    }
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}

package io.ddbquery.hook;

import io.ddbquery.catalog.store.CatalogAccess;
import io.ddbquery.catalog.store.DatabaseStore;
import io.ddbquery.catalog.store.PropertyStore;
import io.ddbquery.catalog.store.PropertyUpdate;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Changes;
import io.ddbquery.core.catalog.Recording;
import io.ddbquery.core.settings.SettingsLevel;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes what {@link Recording} chooses, and says what came of it. */
final class Recorder {
  static final String FUNCTION_CLASS = "io.ddbquery.DdbQuery";

  private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);

  /** Work that follows a statement which has already succeeded. */
  interface Work {
    void run() throws Exception;
  }

  private final Consumer<String> notices;
  private final Consumer<String> warnings;

  Recorder(Consumer<String> notices, Consumer<String> warnings) {
    this.notices = text -> notices.accept("ddb_query: " + Texts.oneLine(text));
    this.warnings = text -> warnings.accept("ddb_query: warning: " + Texts.oneLine(text));
  }

  /** A hook that threw would report a statement as failed although it took effect. */
  void attempt(Work work) {
    try {
      work.run();
    } catch (Exception | LinkageError e) {
      LOG.debug("Recording failed", e);
      warnings.accept(
          "the statement succeeded, but its dynamodb. settings were not recorded ("
              + reason(e)
              + "). Set them with ALTER or ddb-registrar.");
    }
  }

  void recordDefaults(CatalogAccess metastore, SettingsLevel session) throws IOException {
    String name = Recording.defaultsDatabase(session);
    PropertyStore store = new DatabaseStore(metastore, name);
    record(store, stored -> Recording.onDatabase(session, name, stored, store.limits()));
  }

  /** A recorder's write passes no authorizer, so it is made only for one who could make it. */
  static void requireAdmin(boolean bound, String object) {
    if (bound) {
      throw new DdbQueryException("only an admin's settings are recorded in " + object);
    }
  }

  void record(PropertyStore store, Function<Map<String, String>, Recording> choice)
      throws IOException {
    // The choice is made again on each attempt; the user should hear each warning once.
    Set<String> noted = new LinkedHashSet<>();
    try {
      Changes changes =
          new PropertyUpdate(
                  store,
                  stored -> {
                    Recording recording = choice.apply(stored);
                    noted.addAll(recording.warnings());
                    return recording.properties();
                  },
                  noted::add)
              .apply();
      if (!changes.isEmpty()) {
        notices.accept("recorded in " + store.label() + ": " + listed(changes.set));
      }
    } finally {
      noted.forEach(warnings);
    }
  }

  private static String listed(Map<String, String> properties) {
    return Lists.join(
        properties.entrySet(), entry -> entry.getKey() + "=" + Texts.quote(entry.getValue()), ", ");
  }

  private static String reason(Throwable failure) {
    if (failure instanceof DdbQueryException) {
      return ((DdbQueryException) failure).reason();
    }
    return failure instanceof IOException
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }
}

package io.ddbquery.function.hive;

import io.ddbquery.core.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Finds the settings of the statement that Hive is compiling, which it does not hand to a function.
 * Each statement has its own copy of them, so a change leaves the session as it was.
 */
final class CompilingStatement {
  private CompilingStatement() {}

  /**
   * Nothing says for sure which of a session's open statements is being compiled, so this may give
   * several. The others are past the point at which a change counts. It gives none if the statement
   * shares the session's settings, or cannot be found.
   */
  static List<HiveConf> settings() {
    List<HiveConf> found = new ArrayList<>();
    SessionState session = SessionState.get();
    if (session == null) {
      return found;
    }
    try {
      Object open = Reflection.read(SessionState.class, "queryStateMap", session);
      new ArrayList<>(((Map<?, ?>) open).values())
          .forEach(state -> found.add(((QueryState) state).getConf()));
    } catch (NoSuchFieldError beforeHive4) {
      ofOperation(session).ifPresent(found::add);
      ofAnalyzer(session).ifPresent(found::add);
    }
    return found;
  }

  /** HiveServer2 3.1 can find an operation by its query's id, in order to kill it. */
  private static Optional<HiveConf> ofOperation(SessionState session) {
    try {
      Object killer = Reflection.require(session, "getKillQuery");
      Object operations = Reflection.read(killer.getClass(), "operationManager", killer);
      String id = session.getConf().get("hive.query.id", "");
      return Optional.ofNullable(Reflection.call(operations, "getOperationByQueryId", id))
          .map(operation -> Reflection.read(baseClass(operation), "queryState", operation))
          .map(state -> ((QueryState) state).getConf());
    } catch (LinkageError notInHiveServer2) {
      return Optional.empty();
    }
  }

  /**
   * The analyzer gives its settings to the thread's metastore client. A transaction manager may
   * have put those of an earlier statement there since, which a change does not harm.
   */
  @SuppressWarnings("ReferenceEquality")
  private static Optional<HiveConf> ofAnalyzer(SessionState session) {
    try {
      return Optional.of(Hive.get().getConf())
          .filter(conf -> conf != session.getConf())
          .filter(conf -> session.getSessionId().equals(conf.get("hive.session.id")));
    } catch (HiveException e) {
      return Optional.empty();
    }
  }

  private static Class<?> baseClass(Object of) {
    Class<?> type = of.getClass();
    while (type.getSuperclass() != Object.class) {
      type = type.getSuperclass();
    }
    return type;
  }
}

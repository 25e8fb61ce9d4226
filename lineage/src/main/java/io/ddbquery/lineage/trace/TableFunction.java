package io.ddbquery.lineage.trace;

import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.lineage.record.Dataset;
import io.ddbquery.lineage.record.How;
import io.ddbquery.lineage.record.Origins;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Traces a call of a table function. Ours is in another jar, and often in another class loader, so
 * it is known by its name and asked by reflection.
 */
public final class TableFunction {
  private static final String DDB_QUERY = "io.ddbquery.DdbQuery";

  private TableFunction() {}

  /** The function's own columns, under these keys, for each row of the input. */
  public static Relation call(
      @Nullable Object function, Relation input, Origins arguments, List<String> keys) {
    if (function != null && isOurs(function.getClass())) {
      return lookup(factsOf(function), input, arguments, keys);
    }
    Columns columns = new Columns();
    keys.forEach(key -> columns.add(key, arguments.transformed()));
    return input.with(columns);
  }

  /** The same for a lookup that these facts describe. */
  public static Relation lookup(
      Map<?, ?> facts, Relation input, Origins arguments, List<String> keys) {
    Columns columns = new Columns();
    Origins lookup = arguments.usedAs(How.LOOKUP);
    List<?> attributes = (List<?>) facts.get("attributes");
    List<?> derived = (List<?>) facts.get("derived");
    if (attributes == null || derived == null || attributes.size() != keys.size()) {
      keys.forEach(key -> columns.add(key, lookup.and(Origins.UNKNOWN)));
      return input.with(columns);
    }
    Dataset table =
        Dataset.dynamoDb(text(facts, "table"), text(facts, "region"), text(facts, "index"));

    for (int i = 0; i < keys.size(); i++) {
      Origins stored = Origins.of(table, attributes.get(i).toString());
      boolean copied = Boolean.FALSE.equals(derived.get(i));
      columns.add(keys.get(i), (copied ? stored : stored.transformed()).and(lookup));
    }
    return input.with(columns).multipliedBy(Origins.rowsOf(table).and(lookup));
  }

  private static boolean isOurs(@Nullable Class<?> type) {
    return type != null && (type.getName().equals(DDB_QUERY) || isOurs(type.getSuperclass()));
  }

  /** What a call, or a source that is read by name, tells of itself. */
  public static Map<?, ?> factsOf(Object function) {
    try {
      return (Map<?, ?>) Reflection.require(function, "facts");
    } catch (RuntimeException | LinkageError e) {
      // The record then says that it is incomplete.
      return Collections.emptyMap();
    }
  }

  private static String text(Map<?, ?> facts, String name) {
    return Objects.toString(facts.get(name), "");
  }
}

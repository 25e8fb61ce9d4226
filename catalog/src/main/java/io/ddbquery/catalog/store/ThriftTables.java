package io.ddbquery.catalog.store;

import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.CatalogTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A metastore's table in core's terms. A client may leave any part of one unset. */
public final class ThriftTables {
  private ThriftTables() {}

  /**
   * Takes an {@code org.apache.hadoop.hive.metastore.api.Table} of any class loader, because Spark
   * may keep its metastore client in one of its own.
   */
  public static CatalogTable describe(Object table) {
    Object storage = Reflection.call(table, "getSd");
    Map<String, String> columns = new LinkedHashMap<>();
    if (storage != null) {
      columns.putAll(columns(storage, "getCols"));
    }
    columns.putAll(columns(table, "getPartitionKeys"));
    return new CatalogTable(
            text(table, "getDbName"), text(table, "getTableName"), columns, parameters(table))
        .withSerdeProperties(
            parameters(storage == null ? null : Reflection.call(storage, "getSerdeInfo")));
  }

  /** The catalog of a table or a function. Null before Hive 3, which has only one. */
  public static @Nullable Object catalogOf(Object entry) {
    return Reflection.has(entry.getClass(), "getCatName")
        ? Reflection.call(entry, "getCatName")
        : null;
  }

  private static Map<String, String> columns(Object owner, String getter) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (Object field : Reflection.list(owner, getter, Object.class)) {
      columns.put(text(field, "getName"), text(field, "getType"));
    }
    return columns;
  }

  private static Map<String, String> parameters(@Nullable Object owner) {
    Map<String, String> copy = new LinkedHashMap<>();
    Object parameters = owner == null ? null : Reflection.call(owner, "getParameters");
    if (parameters != null) {
      ((Map<?, ?>) parameters).forEach((key, value) -> copy.put((String) key, (String) value));
    }
    return copy;
  }

  private static String text(Object owner, String getter) {
    return Objects.toString(Reflection.call(owner, getter), "");
  }
}

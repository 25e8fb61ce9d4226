package io.ddbquery.spark.common;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.CatalogTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.hive.HiveExternalCatalog;
import org.apache.spark.sql.hive.client.RawHiveTable;
import org.apache.spark.sql.types.StructField;
import scala.Option;
import scala.collection.JavaConverters;

/** Reads raw metastore objects, because Spark's own tables load their storage handlers. */
public final class SparkCatalog implements Catalog {
  private final ExternalCatalog catalog;

  public SparkCatalog(SparkSession session) {
    catalog = session.sharedState().externalCatalog().unwrapped();
  }

  @Override
  public Optional<CatalogTable> table(String database, String name) {
    try {
      return thriftTable(database, name).map(table -> describe(database, name, table));
    } catch (Exception e) {
      throw Catalog.unreadable("source " + database + "." + name, e);
    }
  }

  @Override
  public Optional<Map<String, String>> databaseProperties(String database) {
    try {
      return catalog.databaseExists(database)
          ? Optional.of(JavaConverters.mapAsJavaMap(catalog.getDatabase(database).properties()))
          : Optional.empty();
    } catch (Exception e) {
      throw Catalog.unreadable("the properties of database " + database, e);
    }
  }

  /** The table as the metastore holds it, without the columns that only Spark knows. */
  public Optional<CatalogTable> stored(String database, String name) {
    return catalog instanceof HiveExternalCatalog
        ? thriftTable(database, name).map(ThriftTables::describe)
        : Optional.empty();
  }

  private Optional<Object> thriftTable(String database, String name) {
    if (!(catalog instanceof HiveExternalCatalog)) {
      throw new DdbQueryException(
          String.format(
              "reading %s.%s needs Spark's Hive support. Call enableHiveSupport().",
              database, name));
    }
    Option<RawHiveTable> found =
        ((HiveExternalCatalog) catalog).client().getRawHiveTableOption(database, name);
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(Reflection.require(found.get().rawTable(), "getTTable"));
  }

  private CatalogTable describe(String database, String name, Object table) {
    CatalogTable stored = ThriftTables.describe(table);
    int partitionKeys = Reflection.list(table, "getPartitionKeys", Object.class).size();
    boolean schemaInProperties =
        stored.properties.containsKey("spark.sql.sources.provider")
            && (stored.columns.size() == partitionKeys
                || "array<string>".equals(stored.columns.get("col")));
    return schemaInProperties
        ? new CatalogTable(database, name, sparkColumns(database, name), stored.properties)
        : stored;
  }

  /** Of a table that Spark made in a form that Hive cannot read. */
  private Map<String, String> sparkColumns(String database, String name) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (StructField field : catalog.getTable(database, name).schema().fields()) {
      columns.put(Texts.lower(field.name()), field.dataType().catalogString());
    }
    return columns;
  }
}

package io.ddbquery.spark.source;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.common.SparkCatalog;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Describes a connector's table where the connector is not installed. Spark cannot, because it
 * loads the table's storage handler to do so.
 */
final class AbsentConnector {
  private static final String MARK = "the DynamoDB connector, which is not installed";

  private AbsentConnector() {}

  /** Empty unless it is a connector's table. */
  static Optional<CatalogTable> placeholder(SparkSession session, String database, String name) {
    io.ddbquery.core.schema.CatalogTable stored =
        new SparkCatalog(session).stored(database, name).orElse(null);
    if (stored == null || !stored.isConnectorTable()) {
      return Optional.empty();
    }
    StructType schema = new StructType();
    for (Map.Entry<String, String> column : stored.columns.entrySet()) {
      schema =
          schema.add(column.getKey(), CatalystSqlParser$.MODULE$.parseDataType(column.getValue()));
    }
    CatalogTable table =
        Scala.create(
            CatalogTable.class,
            new TableIdentifier(name, Option.apply(database), Option.apply("spark_catalog")),
            CatalogTableType.EXTERNAL(),
            CatalogStorageFormat.empty(),
            schema,
            Option.apply("hive"));
    // The two fields come at other positions in each version of Spark.
    Reflection.write(
        Reflection.field(CatalogTable.class, "properties"), table, Scala.map(stored.properties));
    Reflection.write(
        Reflection.field(CatalogTable.class, "unsupportedFeatures"), table, Scala.seqOf(MARK));
    return Optional.of(table);
  }

  static boolean isPlaceholder(CatalogTable table) {
    return Reflection.list(table, "unsupportedFeatures", String.class).contains(MARK);
  }

  static DdbQueryException refusal(CatalogTable placeholder, String action) {
    return new DdbQueryException(
        String.format(
            "Spark needs the DynamoDB connector to %s %s.%s. Add the connector's jar to --jars.",
            action, placeholder.database(), placeholder.identifier().table()));
  }
}

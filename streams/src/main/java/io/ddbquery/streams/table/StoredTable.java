package io.ddbquery.streams.table;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.TypeParser;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** A table that streams can read and write, as it was when it was read from the catalog. */
public final class StoredTable {
  private static final String PROVIDER = "spark.sql.sources.provider";

  public final TableName name;
  public final Format format;
  public final PartitionKeys keys;
  private final Table entry;
  private final Map<String, String> properties;
  private final boolean sparks;

  /** The SQL type of each column that is no partition column. */
  private final Map<String, String> columns = new LinkedHashMap<>();

  /** Refuses any other table. */
  public StoredTable(TableName name, Table entry) {
    this.name = name;
    this.entry = entry;
    this.properties = orEmpty(entry.getParameters());
    String unfit = unfitKind(entry, properties);
    if (!unfit.isEmpty()) {
      throw refusal(name.toString(), unfit);
    }
    String provider =
        Texts.lower(properties.getOrDefault(PROVIDER, "hive"))
            .replaceFirst("^org\\.apache\\.spark\\..*(parquet|orc).*", "$1");
    if (!provider.matches("hive|parquet|orc")) {
      throw refusal(name.toString(), "is stored as " + provider);
    }
    sparks = !provider.equals("hive");
    format =
        sparks
            ? Format.valueOf(provider.toUpperCase(Locale.ROOT))
            : StorageFormats.of(entry.getSd(), name.toString());
    Map<String, String> partitionColumns = types(entry.getPartitionKeys());
    columns.putAll(
        (sparks ? SparkSchema.in(properties, name) : Optional.<SparkSchema>empty())
            .map(SparkSchema::columns)
            .orElseGet(() -> types(entry.getSd().getCols())));
    columns.keySet().removeAll(partitionColumns.keySet());
    keys = new PartitionKeys(parse(partitionColumns, partitionColumns.keySet()));
    if (columns.isEmpty()) {
      throw refusal(name.toString(), "has no columns in the catalog");
    }
  }

  /** A table that is not in the catalog yet. Without a location, the catalog chooses one. */
  public static StoredTable planned(
      TableName name,
      Format format,
      Schema data,
      Schema keys,
      @Nullable String location,
      String owner) {
    Table table = new Table();
    table.setDbName(name.database);
    table.setTableName(name.name);
    table.setOwner(owner);
    table.setTableType(location == null ? "MANAGED_TABLE" : "EXTERNAL_TABLE");
    table.setParameters(new HashMap<>());
    if (location != null) {
      table.putToParameters("EXTERNAL", "TRUE");
    }
    table.setPartitionKeys(fields(keys));
    table.setSd(StorageFormats.describe(format, fields(data)));
    table.getSd().setLocation(location);
    return new StoredTable(name, table);
  }

  /** Empty for an ordinary table. */
  private static String unfitKind(Table table, Map<String, String> properties) {
    StorageDescriptor storage = table.getSd();
    String marks =
        Texts.lower(
            String.join(
                " ",
                properties.getOrDefault("table_type", ""),
                properties.getOrDefault("storage_handler", ""),
                properties.getOrDefault(PROVIDER, ""),
                storage == null ? "" : String.valueOf(storage.getInputFormat())));
    if (String.valueOf(table.getTableType()).contains("VIEW")) {
      return "is a view";
    } else if (marks.contains("iceberg")) {
      return "is an Iceberg table";
    } else if (marks.contains("delta")) {
      return "is a Delta table";
    } else if (marks.contains("hudi") || marks.contains("hoodie")) {
      return "is a Hudi table";
    } else if (Boolean.parseBoolean(properties.get("transactional"))
        || "GOVERNED".equals(table.getTableType())) {
      return "is transactional";
    } else if (properties.containsKey("storage_handler")
        || properties.containsKey("dynamodb.table.name")) {
      return "is no table of files, but read through "
          + properties.getOrDefault("storage_handler", "DynamoDB");
    } else if (storage == null) {
      return "has no storage";
    } else if (storage.getBucketColsSize() > 0
        || storage.getNumBuckets() > 0
        || properties.containsKey(SparkSchema.KEY + ".numBuckets")) {
      return "is bucketed";
    } else if (storage.isStoredAsSubDirectories()) {
      return "is bucketed by skewed values";
    }
    boolean sparkPartitions =
        properties.containsKey(PROVIDER)
            && properties.containsKey(SparkSchema.KEY + ".numPartCols");
    return Boolean.parseBoolean(properties.get("projection.enabled"))
            || (sparkPartitions && !"catalog".equals(properties.get("spark.sql.partitionProvider")))
        ? "does not keep its partitions in the catalog"
        : "";
  }

  static DdbQueryException refusal(String subject, String problem) {
    return new DdbQueryException(
        subject
            + " "
            + problem
            + ". Streams handle plain Parquet and ORC tables only: copy it to one with an engine.");
  }

  public static Map<String, String> orEmpty(@Nullable Map<String, String> properties) {
    return properties == null ? new HashMap<>() : properties;
  }

  private static Map<String, String> types(@Nullable List<FieldSchema> fields) {
    Map<String, String> types = new LinkedHashMap<>();
    if (fields != null) {
      fields.forEach(field -> types.put(Texts.lower(field.getName()), field.getType()));
    }
    return types;
  }

  private static List<FieldSchema> fields(Schema schema) {
    return Lists.map(
        schema.names(),
        column -> new FieldSchema(Texts.lower(column), schema.type(column).toString(), null));
  }

  private Schema parse(Map<String, String> types, Collection<String> chosen) {
    return Schema.of(
        new ArrayList<>(chosen),
        Lists.map(
            chosen,
            column ->
                TypeParser.parse(
                    "the type of " + name + "." + column, requireNonNull(types.get(column)))));
  }

  /** Of the columns that files hold. */
  public List<String> columnNames() {
    return new ArrayList<>(columns.keySet());
  }

  /** Only these columns need a type that streams know. */
  public Schema columns(List<String> chosen) {
    return parse(columns, chosen);
  }

  public Schema columns() {
    return columns(columnNames());
  }

  public Map<String, String> properties() {
    return Collections.unmodifiableMap(properties);
  }

  /** Whether Spark made it with {@code USING}, and so reads it with its own readers. */
  public boolean ownedBySpark() {
    return sparks;
  }

  /** Whether a file's columns count by their place, whatever their names. */
  public boolean readsByPosition() {
    return Boolean.parseBoolean(
        properties.get(
            format == Format.ORC
                ? "orc.force.positional.evolution"
                : "parquet.column.index.access"));
  }

  public Path location() {
    return findLocation()
        .orElseThrow(
            () -> new DdbQueryException(name + " has no location. Set one in the catalog."));
  }

  /** Spark keeps the real location of some of its tables among the SerDe's properties. */
  public Optional<Path> findLocation() {
    SerDeInfo serde = entry.getSd().getSerdeInfo();
    String location = Objects.toString(entry.getSd().getLocation(), "");
    if (properties.containsKey(PROVIDER)
        && serde != null
        && (location.isEmpty() || location.endsWith("__PLACEHOLDER__"))) {
      location = orEmpty(serde.getParameters()).getOrDefault("path", "");
    }
    return location.isEmpty() ? Optional.empty() : Optional.of(new Path(location));
  }

  public Path locationOf(Partition partition) {
    String location = partition.isSetSd() ? partition.getSd().getLocation() : null;
    if (location == null || location.isEmpty()) {
      throw new DdbQueryException(
          String.format(
              "partition %s of %s has no location. Set one in the catalog.",
              partition.getValues(), name));
    }
    return new Path(location);
  }

  /** A partition may be in another format than its table, unless the table is Spark's. */
  public Format formatOf(Partition partition) {
    return properties.containsKey(PROVIDER) || !partition.getSd().isSetInputFormat()
        ? format
        : StorageFormats.of(
            partition.getSd(), "partition " + partition.getValues() + " of " + name);
  }

  /** A copy, to change and store. */
  public Table entry() {
    return new Table(entry);
  }

  /** As {@link #entry}, with these columns added after the others. */
  public Table entryWith(Schema added) {
    Table changed = entry();
    if (added.size() > 0) {
      if (types(entry.getSd().getCols()).keySet().containsAll(columns.keySet())) {
        fields(added).forEach(changed.getSd()::addToCols);
      }
      SparkSchema.in(properties, name)
          .ifPresent(
              schema -> schema.storeWith(added, keys.schema.size(), changed.getParameters()));
    }
    return changed;
  }
}

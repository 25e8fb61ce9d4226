package io.ddbquery.catalog.glue;

import static io.ddbquery.catalog.glue.GlueShapes.copy;
import static io.ddbquery.catalog.glue.GlueShapes.list;

import com.amazonaws.services.glue.model.Column;
import com.amazonaws.services.glue.model.SerDeInfo;
import com.amazonaws.services.glue.model.StorageDescriptor;
import com.amazonaws.services.glue.model.TableInput;
import io.ddbquery.core.Lists;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Tables, between Glue's shape and Hive's. */
final class GlueTables {
  /** Stands for a Retention that Glue lacks. AWS's Hive client fails on such a table. */
  private static final int NO_RETENTION = -1;

  private GlueTables() {}

  /** A resource link has no storage at all. */
  static Table table(String database, com.amazonaws.services.glue.model.Table glue) {
    Table table = new Table();
    table.setDbName(database);
    table.setTableName(glue.getName());
    table.setOwner(glue.getOwner());
    table.setRetention(glue.getRetention() == null ? NO_RETENTION : glue.getRetention());
    table.setTableType(glue.getTableType());
    table.setParameters(copy(glue.getParameters()));
    table.setPartitionKeys(fields(glue.getPartitionKeys()));
    table.setViewOriginalText(glue.getViewOriginalText());
    table.setViewExpandedText(glue.getViewExpandedText());
    table.setSd(storage(glue.getStorageDescriptor()));
    return table;
  }

  static org.apache.hadoop.hive.metastore.api.StorageDescriptor storage(
      @Nullable StorageDescriptor glue) {
    StorageDescriptor stored = orEmpty(glue);
    org.apache.hadoop.hive.metastore.api.StorageDescriptor storage =
        new org.apache.hadoop.hive.metastore.api.StorageDescriptor();
    storage.setCols(fields(stored.getColumns()));
    storage.setLocation(stored.getLocation());
    storage.setInputFormat(stored.getInputFormat());
    storage.setOutputFormat(stored.getOutputFormat());
    storage.setNumBuckets(stored.getNumberOfBuckets() == null ? -1 : stored.getNumberOfBuckets());
    storage.setBucketCols(list(stored.getBucketColumns()));
    storage.setStoredAsSubDirectories(Boolean.TRUE.equals(stored.getStoredAsSubDirectories()));
    if (stored.getSerdeInfo() != null) {
      storage.setSerdeInfo(serde(stored.getSerdeInfo()));
    }
    return storage;
  }

  static TableInput input(Table table) {
    return new TableInput()
        .withName(table.getTableName())
        .withOwner(table.getOwner())
        .withRetention(Math.max(0, table.getRetention()))
        .withTableType(table.getTableType())
        .withParameters(table.getParameters())
        .withPartitionKeys(columns(table.getPartitionKeys(), null))
        .withViewOriginalText(table.getViewOriginalText())
        .withViewExpandedText(table.getViewExpandedText())
        .withStorageDescriptor(input(table.getSd()));
  }

  static StorageDescriptor input(org.apache.hadoop.hive.metastore.api.StorageDescriptor storage) {
    return new StorageDescriptor()
        .withColumns(columns(storage.getCols(), null))
        .withLocation(storage.getLocation())
        .withInputFormat(storage.getInputFormat())
        .withOutputFormat(storage.getOutputFormat())
        .withNumberOfBuckets(storage.getNumBuckets())
        .withCompressed(false)
        .withStoredAsSubDirectories(storage.isStoredAsSubDirectories())
        .withBucketColumns(new ArrayList<>())
        .withSortColumns(new ArrayList<>())
        .withSerdeInfo(
            new SerDeInfo()
                .withSerializationLibrary(storage.getSerdeInfo().getSerializationLib())
                .withParameters(storage.getSerdeInfo().getParameters()));
  }

  /** All that Glue had, with the new columns and parameters. */
  static TableInput update(com.amazonaws.services.glue.model.Table read, Table wanted)
      throws MetaException {
    if (read.getViewDefinition() != null) {
      throw new MetaException("it is a multi-dialect view, which only its own engines may change");
    }
    return new TableInput()
        .withName(read.getName())
        .withDescription(read.getDescription())
        .withOwner(read.getOwner())
        .withLastAccessTime(read.getLastAccessTime())
        .withLastAnalyzedTime(read.getLastAnalyzedTime())
        .withRetention(read.getRetention() == null ? 0 : read.getRetention())
        .withPartitionKeys(read.getPartitionKeys())
        .withViewOriginalText(read.getViewOriginalText())
        .withViewExpandedText(read.getViewExpandedText())
        .withTableType(read.getTableType())
        .withTargetTable(read.getTargetTable())
        .withParameters(wanted.getParameters())
        .withStorageDescriptor(withColumns(read.getStorageDescriptor(), wanted.getSd().getCols()));
  }

  static StorageDescriptor withColumns(@Nullable StorageDescriptor read, List<FieldSchema> wanted) {
    StorageDescriptor stored = orEmpty(read);
    return stored.clone().withColumns(columns(wanted, stored.getColumns()));
  }

  private static StorageDescriptor orEmpty(@Nullable StorageDescriptor storage) {
    return storage == null ? new StorageDescriptor() : storage;
  }

  private static org.apache.hadoop.hive.metastore.api.SerDeInfo serde(SerDeInfo glue) {
    return new org.apache.hadoop.hive.metastore.api.SerDeInfo(
        glue.getName(), glue.getSerializationLibrary(), copy(glue.getParameters()));
  }

  private static List<FieldSchema> fields(@Nullable List<Column> columns) {
    return Lists.map(
        list(columns),
        column -> new FieldSchema(column.getName(), column.getType(), column.getComment()));
  }

  /** A column that was there keeps its parameters, for which Hive has no place. */
  private static List<Column> columns(
      @Nullable List<FieldSchema> fields, @Nullable List<Column> read) {
    return Lists.map(
        list(fields),
        field ->
            Lists.find(list(read), column -> column.getName().equals(field.getName()))
                .map(Column::clone)
                .orElseGet(Column::new)
                .withName(field.getName())
                .withType(field.getType())
                .withComment(field.getComment()));
  }
}

package io.ddbquery.catalog.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** The storage of a table or view whose files are never read: Hive's default, text. */
public final class TextStorage {
  private TextStorage() {}

  /** A table or view with this storage, no partitions and no properties yet. */
  public static Table table(String database, String name, String type, List<FieldSchema> columns) {
    Table table = new Table();
    table.setDbName(database);
    table.setTableName(name);
    table.setTableType(type);
    table.setParameters(new TreeMap<>());
    table.setPartitionKeys(new ArrayList<>());
    table.setSd(of(columns));
    return table;
  }

  public static StorageDescriptor of(List<FieldSchema> columns) {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(columns);
    storage.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
    storage.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
    storage.setSerdeInfo(
        new SerDeInfo(null, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", new HashMap<>()));
    storage.setNumBuckets(-1);
    storage.setBucketCols(new ArrayList<>());
    storage.setSortCols(new ArrayList<>());
    storage.setParameters(new HashMap<>());
    return storage;
  }
}

package io.ddbquery.streams.commit;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.connect.TablePartitions;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.partition.PartitionNames;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.commit.CommitRecord.FolderChange;
import io.ddbquery.streams.fit.Fit;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.table.StoredTable;
import io.ddbquery.streams.table.TableCatalog;
import io.ddbquery.streams.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** A commit's changes to the catalog. Each looks first, so that repeating it does no harm. */
final class CatalogEntries {
  /** Hive answers count(*) from these without reading a file. */
  private static final Pattern ROW_STATISTICS =
      Pattern.compile("COLUMN_STATS_ACCURATE|numRows|rawDataSize|spark\\.sql\\.statistics\\..*");

  private static final String SIZE = "totalSize";
  private static final String FILES = "numFiles";

  private final TableCatalog catalog;
  private final TableName name;

  CatalogEntries(TableCatalog catalog, TableName name) {
    this.catalog = catalog;
    this.name = name;
  }

  /** Gives the table the files' columns, and takes its statistics away. */
  StoredTable prepareTable(CommitRecord record) {
    // Glue checks an update against the version last read, so nothing may come in between.
    return catalog.ask(
        client -> {
          StoredTable table = catalog.table(name);
          Schema added = missingColumns(table, record);
          Table entry = table.entryWith(added);
          if (!removeStatistics(StoredTable.orEmpty(entry.getParameters()))
              && added.size() == 0
              && !CatalogClient.lacksRetention(entry)) {
            return table;
          }
          // Or a metastore would measure the files again, before they have moved.
          if (client.choosesLocations() && table.keys.isEmpty()) {
            entry.putToParameters("DO_NOT_UPDATE_STATS", "true");
          }
          client.alterTable(entry);
          StoredTable altered = catalog.table(name);
          if (missingColumns(altered, record).size() > 0) {
            throw new CatalogException(
                CatalogException.Kind.CONFLICT,
                "someone else changed " + name + " at the same time. Write again.",
                null);
          }
          return altered;
        });
  }

  /** Hive reads ORC's columns by their place. */
  private Schema missingColumns(StoredTable table, CommitRecord record) {
    List<String> stored = table.columnNames();
    Schema missing = record.columns.filter(column -> !stored.contains(column));
    List<String> after = new ArrayList<>(stored);
    after.addAll(missing.names());
    boolean byPlace = table.format == Format.ORC || table.readsByPosition();
    if ((missing.size() > 0 && !record.addsColumns)
        || (byPlace && !after.subList(0, record.columns.size()).equals(record.columns.names()))) {
      throw new DdbQueryException(
          String.format(
              "the columns of %s are now %s, but the write's files have %s. Write again.",
              name, stored, record.columns.names()));
    }
    Schema shared = record.columns.filter(stored::contains);
    try {
      Fit.FILLING.rows(shared, table.columns(shared.names()));
    } catch (Misfit misfit) {
      throw misfit.explain("commit to " + name + ", which changed during the write");
    }
    return missing;
  }

  private static boolean removeStatistics(Map<String, String> properties) {
    return properties
        .keySet()
        .removeIf(
            key -> ROW_STATISTICS.matcher(key).matches() || key.equals(SIZE) || key.equals(FILES));
  }

  /**
   * Adds the partitions that are missing, gives the others today's columns, and takes their
   * statistics away. Returns each as it then is.
   */
  Map<String, Partition> preparePartitions(StoredTable table, List<FolderChange> batch) {
    List<String> names = Lists.map(batch, folder -> folder.partition);
    Map<String, Partition> stored = catalog.partitions(table, names);
    List<Partition> added =
        batch.stream()
            .filter(folder -> !stored.containsKey(folder.partition))
            .map(folder -> newPartition(table, folder))
            .collect(Collectors.toList());
    if (!added.isEmpty()) {
      catalog.change(client -> partitionsIn(client).add(added));
      stored.putAll(catalog.partitions(table, names));
    }
    List<FieldSchema> columns = table.entry().getSd().getCols();
    List<Partition> stale = new ArrayList<>();
    for (Partition partition : stored.values()) {
      boolean counted =
          StoredTable.orEmpty(partition.getParameters()).keySet().stream()
              .anyMatch(key -> ROW_STATISTICS.matcher(key).matches());
      if (counted || !columns.equals(partition.getSd().getCols())) {
        Partition changed = new Partition(partition);
        changed.getSd().setCols(columns);
        stale.add(changed);
      }
    }
    storeWithoutStatistics(stale);
    return stored;
  }

  /** Engines choose joins by a size, unless it is zero. */
  static boolean hasSize(Partition partition) {
    return !StoredTable.orEmpty(partition.getParameters()).getOrDefault(SIZE, "0").equals("0");
  }

  /** A metastore then measures their files again. */
  void forgetSizes(StoredTable table, List<String> partitions) {
    for (List<String> batch : TablePartitions.batches(partitions)) {
      storeWithoutStatistics(new ArrayList<>(catalog.partitions(table, batch).values()));
    }
  }

  private void storeWithoutStatistics(List<Partition> partitions) {
    partitions.forEach(
        partition -> removeStatistics(StoredTable.orEmpty(partition.getParameters())));
    catalog.change(client -> partitionsIn(client).alter(partitions));
  }

  void drop(String partition) {
    catalog.change(client -> partitionsIn(client).drop(partition));
  }

  /** One that exists stays as it is. */
  void add(StoredTable table, FolderChange folder) {
    catalog.change(
        client -> partitionsIn(client).add(Collections.singletonList(newPartition(table, folder))));
  }

  private TablePartitions partitionsIn(CatalogClient client) {
    return client.partitions(name.database, name.name);
  }

  private Partition newPartition(StoredTable table, FolderChange folder) {
    StorageDescriptor storage = table.entry().getSd();
    storage.setLocation(folder.location.toString());
    return new Partition(
        PartitionNames.values(folder.partition),
        name.database,
        name.name,
        0,
        0,
        storage,
        new HashMap<>());
  }
}

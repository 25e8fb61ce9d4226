package io.ddbquery.catalog.guard;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Decides which tables have a guard, and puts it in place or takes it away. */
public final class Guard {
  /** The guard's file. Its ending makes a reader of text fail too, should one ever meet it. */
  public static final String FILE = "read-this-table-with-the-ddb-query-hook-or-Spark-extension.gz";

  /**
   * The SerDe property that marks a guarded table, and holds the formats that it was declared with.
   * CREATE TABLE LIKE copies it, so the copy can be given those formats back.
   */
  public static final String MARK = "ddb_query.guard";

  /** The properties from which Hive answers count(*), or concludes that a table is empty. */
  public static final List<String> STATISTICS =
      Collections.unmodifiableList(
          Arrays.asList("COLUMN_STATS_ACCURATE", "numRows", "rawDataSize", "totalSize"));

  /** Its reader names a file that it cannot read, and its SerDe takes columns of every type. */
  private static final List<String> SEQUENCE_FILE =
      Arrays.asList(
          "org.apache.hadoop.mapred.SequenceFileInputFormat",
          "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat",
          "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe");

  /** The SerDe property in which Spark keeps the location of a table of its own. */
  private static final String SPARK_PATH = "path";

  private final GuardFiles files;

  public Guard(Configuration conf) {
    files = new GuardFiles(conf);
  }

  /** Whether a table, which is no view, is a source that engines would read from its files. */
  public static boolean isFor(CatalogTable table) {
    return table.isSource() && !table.properties.containsKey("storage_handler");
  }

  /** Whether Spark's reader of this name fails on the guard's file, and names it. */
  public static boolean stopsSparkReader(String provider) {
    return provider.matches("(?i)hive|parquet|orc");
  }

  /** The error for an ALTER that would make a source of an empty table that can have no guard. */
  public static DdbQueryException refusal(String table, String trait) {
    return new DdbQueryException(
        String.format(
            "%s is %s, so as a source it would read as empty on an engine without ddb-query. Drop"
                + " it, and create it with %s in its TBLPROPERTIES, or use ddb-registrar source"
                + " add.",
            table, trait, Setting.TABLE_NAME));
  }

  /** What to tell the user when a statement took effect, but its table could not be guarded. */
  public static String warning(String table, Throwable failure) {
    return String.format(
        "ddb_query: warning: the statement succeeded, but the guard of %s could not be updated"
            + " (%s). Run ddb-registrar doctor %s",
        table, failure, table);
  }

  public boolean holdsData(String location) throws IOException {
    return files.holdsData(location);
  }

  /**
   * As {@link #holdsData}, for a statement that has not taken effect yet, and so may still fail.
   */
  public boolean isEmpty(String table, String location) {
    try {
      return !holdsData(location);
    } catch (IOException e) {
      throw new DdbQueryException(
          String.format(
              "cannot tell whether %s holds data (%s). Make the source with ddb-registrar source"
                  + " add.",
              table, e),
          e);
    }
  }

  /**
   * Guards a source that holds no data, and restores a table that needs its guard no longer. It
   * never changes a file of data, and can be repeated.
   *
   * @param managed whether the table's type is that of a managed table
   * @param store writes the table to the catalog with another storage, and without {@link
   *     #STATISTICS}
   */
  public void update(
      CatalogTable table, boolean managed, TableStorage storage, Consumer<TableStorage> store)
      throws IOException {
    if (!isFor(table) && !storage.isMarked()) {
      return;
    }
    boolean holdsData = files.holdsData(storage.location);
    if (isFor(table) && !holdsData) {
      boolean ownsFolder =
          managed || Boolean.parseBoolean(table.properties.get("external.table.purge"));
      put(table, storage, ownsFolder, store);
    } else if (storage.isMarked() && !(isFor(table) && files.isIn(storage.location))) {
      store.accept(restored(storage, holdsData));
      files.remove(storage.location);
    }
  }

  /** Deletes the guard's file of a table that was dropped, or now has another location. */
  public void removeFrom(TableStorage former) throws IOException {
    if (former.isMarked()) {
      files.remove(former.location);
    }
  }

  private void put(
      CatalogTable table, TableStorage storage, boolean ownsFolder, Consumer<TableStorage> store)
      throws IOException {
    // Any other folder outlives the table, and other tables may read it.
    String location =
        ownsFolder || GuardFiles.isHiddenFolder(storage.location)
            ? storage.location
            : GuardFiles.newHiddenFolder(storage.location);
    Map<String, String> properties = new HashMap<>(storage.serdeProperties);
    if (!storage.isMarked() || !storage.formats.equals(SEQUENCE_FILE)) {
      properties.put(MARK, String.join(",", storage.formats));
    }
    boolean failsByName = storage.inputFormat().matches(".*(Parquet|Orc|SequenceFile)InputFormat");
    TableStorage guarded = at(location, failsByName ? storage.formats : SEQUENCE_FILE, properties);
    boolean wasThere = files.isIn(location);
    if (!wasThere) {
      files.put(location);
    }
    try {
      if (!guarded.isSameAs(storage) || table.properties.containsKey(STATISTICS.get(0))) {
        store.accept(guarded);
      }
    } catch (RuntimeException e) {
      if (!wasThere) {
        files.remove(location);
      }
      throw e;
    }
  }

  /** Rows that an engine wrote beside the guard keep their folder and their format. */
  private TableStorage restored(TableStorage storage, boolean holdsData) throws IOException {
    Map<String, String> properties = new HashMap<>(storage.serdeProperties);
    List<String> declared = Arrays.asList(String.valueOf(properties.remove(MARK)).split(",", -1));
    boolean restoresFormats =
        storage.formats.equals(SEQUENCE_FILE)
            && declared.size() == SEQUENCE_FILE.size()
            && !(holdsData && files.holdsSequenceFile(storage.location));
    return at(
        holdsData ? storage.location : GuardFiles.declaredFolder(storage.location),
        restoresFormats ? declared : storage.formats,
        properties);
  }

  private static TableStorage at(
      String location, List<String> formats, Map<String, String> properties) {
    properties.replace(SPARK_PATH, location);
    return new TableStorage(location, formats, properties);
  }
}

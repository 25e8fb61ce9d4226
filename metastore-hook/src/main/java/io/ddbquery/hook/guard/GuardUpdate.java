package io.ddbquery.hook.guard;

import io.ddbquery.catalog.guard.Guard;
import io.ddbquery.catalog.guard.TableStorage;
import io.ddbquery.catalog.guard.ThriftStorage;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.hive.session.SessionConsole;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;

/** Brings one table's guard in line with what a statement has made of the table. */
final class GuardUpdate {
  private static final String TRANSACTIONAL = "transactional";
  private static final String SPARK_PROVIDER = "spark.sql.sources.provider";

  private final HiveConf conf;
  private final StoredTables tables;
  private final Guard guard;
  private final String database;
  private final String name;
  private final TableStorage former;
  private final boolean isNew;

  /** Takes the table as Hive saw it when it planned the statement. */
  GuardUpdate(HiveConf conf, StoredTables tables, Table planned, boolean isNew) {
    this.conf = conf;
    this.tables = tables;
    this.isNew = isNew;
    guard = new Guard(conf);
    database = planned.getDbName();
    name = planned.getTableName();
    former = ThriftStorage.of(planned);
  }

  /** What keeps engines from reading a file in the table's folder, or from failing on it. */
  static Optional<String> obstacle(Table table) {
    Map<String, String> properties = ThriftTables.describe(table).properties;
    String provider = properties.getOrDefault(SPARK_PROVIDER, "hive");
    if (!Guard.stopsSparkReader(provider)) {
      return Optional.of("a Spark table in the format " + provider);
    }
    if (Boolean.parseBoolean(properties.get(TRANSACTIONAL))) {
      return Optional.of(TRANSACTIONAL);
    }
    return table.getPartitionKeysSize() > 0 ? Optional.of("partitioned") : Optional.empty();
  }

  /** A task that failed would report a statement as failed although it took effect. */
  void run() {
    try {
      update();
    } catch (HiveException | TException | IOException | RuntimeException | LinkageError e) {
      SessionConsole.warn(Guard.warning(database + "." + name, e));
    }
  }

  private void update() throws HiveException, TException, IOException {
    Table table;
    try {
      table = tables.read(database, name);
    } catch (NoSuchObjectException dropped) {
      guard.removeFrom(former);
      return;
    }
    if (!isNew && !ThriftStorage.of(table).location.equals(former.location)) {
      guard.removeFrom(former);
    }
    if (isNew
        && obstacle(table).isPresent()
        && Guard.isFor(ThriftTables.describe(table))
        && !table.getParameters().containsKey(SPARK_PROVIDER)
        && !guard.holdsData(table.getSd().getLocation())) {
      recreateFlat(table);
      table = tables.read(database, name);
    }
    if (!obstacle(table).isPresent()) {
      update(table);
    }
  }

  private void update(Table table) throws IOException {
    guard.update(
        ThriftTables.describe(table),
        "MANAGED_TABLE".equals(table.getTableType()),
        ThriftStorage.of(table),
        storage -> {
          try {
            tables.write(ThriftStorage.storedAs(table, storage));
          } catch (TException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  /**
   * Engines read no file outside a partition or a transaction, and a metastore lets no table lose
   * either. A source needs neither, so the new, empty table is made again with the same columns.
   */
  private void recreateFlat(Table table) throws HiveException, TException {
    Table flat = new Table(table);
    table.getPartitionKeys().forEach(flat.getSd()::addToCols);
    flat.setPartitionKeys(new ArrayList<>());
    boolean transactional = Boolean.parseBoolean(flat.getParameters().remove(TRANSACTIONAL));
    if (transactional) {
      // A site may make every managed table transactional, and keep their folders apart.
      flat.getParameters().remove("transactional_properties");
      flat.setTableType("EXTERNAL_TABLE");
      flat.putToParameters("EXTERNAL", "TRUE");
      flat.getSd().unsetLocation();
    }
    Hive hive = Hive.get(conf);
    hive.getMSC().dropTable(database, name, false, false);
    try {
      hive.createTable(new org.apache.hadoop.hive.ql.metadata.Table(flat));
    } catch (HiveException e) {
      hive.createTable(new org.apache.hadoop.hive.ql.metadata.Table(table));
      throw e;
    }
  }
}

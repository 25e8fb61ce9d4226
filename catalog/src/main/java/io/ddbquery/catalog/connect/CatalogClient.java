package io.ddbquery.catalog.connect;

import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.catalog.failure.CatalogException.Kind;
import io.ddbquery.catalog.store.CatalogAccess;
import io.ddbquery.catalog.store.CatalogLock;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Limits;
import io.ddbquery.core.time.NanoClock;
import io.ddbquery.registrar.client.CatalogCalls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The catalog's objects. Names are in lower case, and failures are {@link CatalogException}s. */
public final class CatalogClient implements CatalogAccess, AutoCloseable {
  public static final String DEFAULT_DATABASE = "default";

  private static final String HIVES_WAREHOUSE = "/user/hive/warehouse";

  private interface Write {
    void on(CatalogCalls client) throws TException;
  }

  private final ClientChoice choice;
  private final TimedConnection connection;

  public CatalogClient(ClientChoice choice) {
    this.choice = choice;
    this.connection = new TimedConnection(choice);
  }

  @Override
  public Limits databaseLimits() {
    return choice.databaseLimits;
  }

  public boolean isGlue() {
    return choice.isGlue;
  }

  public Limits tableLimits() {
    return choice.tableLimits;
  }

  public List<String> databases() {
    List<String> names = connection.call("list databases", CatalogCalls::getAllDatabases);
    return new ArrayList<>(new TreeSet<>(names));
  }

  public Optional<Database> findDatabase(String name) {
    return find("database " + name, client -> client.getDatabase(name));
  }

  @Override
  public Database database(String name) {
    return findDatabase(name)
        .orElseThrow(
            () ->
                new DdbQueryException(
                    String.format(
                        "database %s does not exist in %s. Create it with CREATE DATABASE %s in"
                            + " Hive or Spark, or with ddb-registrar apply, or name another.",
                        name, choice, name)));
  }

  /** Empty if there is no such database. */
  public Map<String, String> databaseProperties(String name) {
    return findDatabase(name).map(Database::getParameters).orElseGet(HashMap::new);
  }

  /** The Thrift client asks for a database as it is stored. */
  @Override
  public boolean makesUpLocations() {
    return false;
  }

  @Override
  public void alterDatabase(Database database) {
    String name = database.getName();
    write("update database " + name, client -> client.alterDatabase(name, database));
  }

  public List<Function> functions() {
    List<Function> all =
        connection.call("list functions", CatalogCalls::getAllFunctions).getFunctions();
    return all == null ? new ArrayList<>() : all;
  }

  public Optional<Function> function(String database, String name) {
    return find("function " + database + "." + name, client -> client.getFunction(database, name));
  }

  /** A metastore chooses a location. Glue chooses none, and Hive needs one to make tables there. */
  public void createDatabase(String name) {
    Database database = new Database(name, null, null, new HashMap<>());
    database.setOwnerName(choice.site.user());
    database.setOwnerType(PrincipalType.USER);
    if (isGlue()) {
      Optional<String> warehouse = choice.site.get("hive.metastore.warehouse.dir");
      database.setLocationUri(
          name.equals(DEFAULT_DATABASE)
              ? warehouse.orElse(HIVES_WAREHOUSE)
              : warehouse
                  .map(folder -> folder.replaceFirst("/*$", "/") + name + ".db")
                  .orElse(null));
    }
    write("create database " + name, client -> client.createDatabase(database));
  }

  public void create(Function function) {
    write("create function " + nameOf(function), client -> client.createFunction(function));
  }

  public void create(Table table) {
    write("create " + nameOf(table), client -> client.createTable(table));
  }

  public void alterFunction(Function function) {
    write(
        "update function " + nameOf(function),
        client -> client.alterFunction(function.getDbName(), function.getFunctionName(), function));
  }

  /** One that is already gone is no failure. */
  public void drop(Function function) {
    try {
      write(
          "drop function " + nameOf(function),
          client -> client.dropFunction(function.getDbName(), function.getFunctionName()));
    } catch (CatalogException e) {
      if (e.kind != Kind.MISSING) {
        throw e;
      }
    }
  }

  /** Never deletes data. */
  public void drop(Table table) {
    write(
        "drop " + nameOf(table),
        client -> client.dropTable(table.getDbName(), table.getTableName(), false, true));
  }

  /** The database's tables that pass the test, by name. */
  public List<Table> tables(String database, Predicate<Table> wanted) {
    String action = "list the tables of database " + database;
    List<String> names = connection.call(action, client -> client.getAllTables(database));
    List<Table> tables = new ArrayList<>();
    for (List<String> batch : TablePartitions.batches(names)) {
      connection.call(action, client -> client.getTableObjectsByName(database, batch)).stream()
          .filter(wanted)
          .forEach(tables::add);
    }
    tables.sort(Comparator.comparing(Table::getTableName));
    return tables;
  }

  public Optional<Table> table(String database, String name) {
    return find(database + "." + name, client -> client.getTable(database, name));
  }

  /**
   * Whether it is in Glue with no Retention, on which AWS's Hive client fails. An update adds one.
   */
  public static boolean lacksRetention(Table table) {
    return table.getRetention() < 0;
  }

  public void alterTable(Table table) {
    write(
        "update " + nameOf(table),
        client -> client.alterTable(table.getDbName(), table.getTableName(), table));
  }

  public TablePartitions partitions(String database, String table) {
    return new TablePartitions(connection, database, table);
  }

  /** Whether a table that is created without a location gets one. In Glue it does not. */
  public boolean choosesLocations() {
    return !isGlue();
  }

  @Override
  public CatalogLock lockFor(String database) {
    return new CatalogLock(
        this,
        database,
        choice.site.user(),
        "ddb-registrar",
        Duration.ofMillis(choice.site.timeoutMillis()),
        NanoClock.SYSTEM);
  }

  @Override
  public @Nullable LockResponse lock(LockRequest request) {
    return connection.call("ask for a lock", client -> client.lock(request));
  }

  @Override
  public LockResponse checkLock(long id) {
    return connection.call("check a lock", client -> client.checkLock(id));
  }

  @Override
  public void unlock(long id) {
    write("release a lock", client -> client.unlock(id));
  }

  /** The locks that are held or awaited under this table's name. The table need not exist. */
  public List<ShowLocksResponseElement> locks(String database, String table) {
    ShowLocksRequest request = new ShowLocksRequest();
    request.setDbname(database);
    request.setTablename(table);
    List<ShowLocksResponseElement> listed =
        connection.call("list locks", client -> client.showLocks(request).getLocks());
    List<ShowLocksResponseElement> found =
        listed == null ? new ArrayList<>() : new ArrayList<>(listed);
    // An old metastore ignores the filter.
    found.removeIf(
        lock -> !database.equals(lock.getDbname()) || !table.equals(lock.getTablename()));
    return found;
  }

  public static String nameOf(Function function) {
    return function.getDbName() + "." + function.getFunctionName();
  }

  public static String nameOf(Table table) {
    return table.getDbName() + "." + table.getTableName();
  }

  private <T> Optional<T> find(String what, TimedConnection.Call<T> call) {
    try {
      return Optional.ofNullable(connection.call("read " + what, call));
    } catch (CatalogException e) {
      if (e.kind == Kind.MISSING) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private void write(String action, Write write) {
    connection.call(
        action,
        client -> {
          write.on(client);
          return true;
        });
  }

  @Override
  public void close() {
    connection.close();
  }

  @Override
  public String toString() {
    return choice.toString();
  }
}

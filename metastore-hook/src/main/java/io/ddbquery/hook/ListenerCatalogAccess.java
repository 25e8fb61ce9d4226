package io.ddbquery.hook;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.catalog.Limits;
import io.ddbquery.core.reflect.Reflection;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.hadoop.hive.metastore.events.CreateFunctionEvent;
import org.apache.thrift.TException;

/** The metastore that a listener runs in, called directly and as the user who caused the event. */
final class ListenerCatalogAccess extends HookCatalogAccess {
  private final ThriftHiveMetastore.Iface handler;
  private final String catalogPrefix;

  /** By reflection, because the handler's declared class differs between versions. */
  ListenerCatalogAccess(CreateFunctionEvent event) {
    handler = (ThriftHiveMetastore.Iface) Reflection.require(event, "getHandler");
    // The defaults belong in the function's own catalog.
    Object catalog = ThriftTables.catalogOf(event.getFunction());
    catalogPrefix = catalog == null ? "" : "@" + catalog + "#";
  }

  @Override
  public Limits databaseLimits() {
    return Limits.METASTORE_DATABASE;
  }

  @Override
  public boolean makesUpLocations() {
    return true;
  }

  @Override
  public Database database(String name) throws TException {
    return handler.get_database(catalogPrefix + name);
  }

  @Override
  public void alterDatabase(Database database) throws TException {
    handler.alter_database(catalogPrefix + database.getName(), database);
  }

  @Override
  public LockResponse lock(LockRequest request) throws TException {
    return handler.lock(request);
  }

  @Override
  public LockResponse checkLock(long id) throws TException {
    return handler.check_lock(new CheckLockRequest(id));
  }

  @Override
  public void unlock(long id) throws TException {
    handler.unlock(new UnlockRequest(id));
  }
}

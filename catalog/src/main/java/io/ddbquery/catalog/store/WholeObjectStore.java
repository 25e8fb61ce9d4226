package io.ddbquery.catalog.store;

import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Limits;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** The properties of a catalog's database or table, which can only be written as a whole. */
public abstract class WholeObjectStore<T> implements PropertyStore {
  private final String label;
  private final Limits limits;
  private final CatalogLock lock;
  private @Nullable T lastRead;

  protected WholeObjectStore(String label, Limits limits, CatalogLock lock) {
    this.label = label;
    this.limits = limits;
    this.lock = lock;
  }

  protected abstract T fetch() throws TException;

  protected abstract @Nullable Map<String, String> propertiesOf(T object);

  protected abstract void store(T object, Map<String, String> properties) throws TException;

  @Override
  public String label() {
    return label;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public boolean acquire() {
    return lock.acquire();
  }

  @Override
  public void release() throws IOException {
    try {
      lock.release();
    } catch (DdbQueryException e) {
      throw new IOException(e.reason(), e);
    }
  }

  @Override
  public Map<String, String> read() throws IOException {
    try {
      T object = fetch();
      lastRead = object;
      Map<String, String> properties = propertiesOf(object);
      return properties == null ? Collections.emptyMap() : new HashMap<>(properties);
    } catch (TException e) {
      throw new IOException("cannot read " + label + ": " + e, e);
    }
  }

  @Override
  public boolean write(Map<String, String> properties) throws IOException {
    try {
      store(Objects.requireNonNull(lastRead), new HashMap<>(properties));
      return true;
    } catch (CatalogException e) {
      if (e.kind == CatalogException.Kind.CONFLICT) {
        return false;
      }
      throw e;
    } catch (TException e) {
      throw new IOException("cannot alter " + label + ": " + e, e);
    }
  }
}

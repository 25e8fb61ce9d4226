package io.ddbquery.catalog.store;

import io.ddbquery.core.catalog.Limits;
import java.io.IOException;
import java.util.Map;

/** The properties of one database or table in a catalog. Used by one thread. */
public interface PropertyStore {
  /**
   * Our writers to a metastore take an exclusive table lock on this name, in the database that is
   * written or that holds the source. No such table exists, so the lock holds up no query.
   */
  String LOCK_TABLE = "ddb_query_properties";

  /** What messages call the object, such as "database shop". */
  String label();

  Limits limits();

  /** Takes the catalog's lock. False if it offers none; throws if it stays taken for too long. */
  boolean acquire() throws IOException;

  /** Called once after {@link #acquire} gave true. */
  void release() throws IOException;

  /** All properties, fresh from the catalog. */
  Map<String, String> read() throws IOException;

  /**
   * Writes back the object that was last read, with these as all of its properties. False if the
   * catalog refused because the object has changed since.
   */
  boolean write(Map<String, String> properties) throws IOException;
}

package io.ddbquery.registrar.source;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.registrar.infer.LegalNames;

/** What a new source needs of its name and its database. */
public final class SourceRoom {
  private SourceRoom() {}

  public static void requireLegalName(String name) {
    if (!LegalNames.isLegal(name) || name.equals(SourceTables.MISSING_TABLE)) {
      throw new DdbQueryException(
          String.format(
              "a source cannot be named %s. Use letters, digits and _, and not %s.",
              Texts.shorten(name), SourceTables.MISSING_TABLE));
    }
  }

  /** Throws if a source's view would read a real table in this database. */
  public static void requireNothingToSelect(CatalogClient catalog, String database) {
    boolean selectable;
    try {
      selectable = catalog.table(database, SourceTables.MISSING_TABLE).isPresent();
    } catch (CatalogException e) {
      if (e.kind != CatalogException.Kind.DENIED) {
        throw e;
      }
      selectable = false;
    }
    if (selectable) {
      throw new DdbQueryException(
          String.format(
              "%s.%s exists, so selecting from a source would show its rows. Rename it, or use"
                  + " another database.",
              database, SourceTables.MISSING_TABLE));
    }
  }
}

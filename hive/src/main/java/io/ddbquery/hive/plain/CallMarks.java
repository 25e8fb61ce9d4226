package io.ddbquery.hive.plain;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.session.Authorization;
import io.ddbquery.hive.session.MarkedSource;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Table;

/** Marks one statement's calls as the hook's own, where that changes how they are run. */
final class CallMarks {
  private final boolean checksRights;
  private final Map<String, Table> sources = new HashMap<>();

  CallMarks(boolean checksRights) {
    this.checksRights = checksRights;
  }

  /** The name by which the call is to read its source. */
  String sourceName(FromItem item, Authorization.Policy policy) {
    // A grant on a view is no right to see the items and columns that the view leaves out.
    boolean confidential =
        !policy.isEmpty() || (checksRights && item.block.storedView().isPresent());
    if (!confidential && !checksRights && !item.source().source.table.isConnectorTable()) {
      return item.source().source.table.name;
    }
    Table marked =
        MarkedSource.of(
            requireNonNull(item.table()),
            confidential
                ? CatalogTable.Route.CONFIDENTIAL_PLAIN_SQL
                : CatalogTable.Route.PLAIN_SQL);
    sources.put(SessionTables.nameOf(marked), marked);
    return marked.getTableName();
  }

  /** For the overlay. */
  Map<String, Table> sources() {
    return sources;
  }
}

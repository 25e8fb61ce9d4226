package io.ddbquery.streams.read;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.streams.flow.RowCursor;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.table.TableCatalog;
import io.ddbquery.streams.table.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A read as it was asked for. */
public final class ReadRequest {
  final TableCatalog catalog;
  final FileSystems files;
  final TableName table;

  /** Empty for all. */
  final List<String> columns;

  final Predicate<Map<String, @Nullable String>> partitions;

  public ReadRequest(TableCatalog catalog, FileSystems files, TableName table) {
    this(catalog, files, table, Collections.emptyList(), values -> true);
  }

  private ReadRequest(
      TableCatalog catalog,
      FileSystems files,
      TableName table,
      List<String> columns,
      Predicate<Map<String, @Nullable String>> partitions) {
    this.catalog = catalog;
    this.files = files;
    this.table = table;
    this.columns = columns;
    this.partitions = partitions;
  }

  public ReadRequest withColumns(List<String> names) {
    return new ReadRequest(catalog, files, table, Lists.map(names, Texts::lower), partitions);
  }

  public ReadRequest withPartitions(Predicate<Map<String, @Nullable String>> wanted) {
    return new ReadRequest(catalog, files, table, columns, partitions.and(wanted));
  }

  public RowCursor open() {
    return new TableCursor(this, catalog.table(table));
  }
}

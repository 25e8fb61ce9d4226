package io.ddbquery.streams.read;

import io.ddbquery.catalog.connect.TablePartitions;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.commit.TableFiles;
import io.ddbquery.streams.fit.Fit;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.fit.PerSchema;
import io.ddbquery.streams.flow.RowCursor;
import io.ddbquery.streams.table.StoredTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The rows of a table, partition by partition in the order of their names. */
final class TableCursor implements RowCursor {
  private final ReadRequest request;
  private final StoredTable table;
  private final TableFiles files;
  private final Schema output;

  /** The columns of the output that come from files. */
  private final Schema stored;

  private final int[] sources;
  private final PerSchema<UnaryOperator<Row>> fits;
  private final Iterator<List<String>> batches;
  private Iterator<TableFiles.Folder> batch = Collections.emptyIterator();
  private Iterator<RowCursor> parts = Collections.emptyIterator();
  private @Nullable RowCursor folder;

  /** Holds the values of the present partition between rows. */
  private final @Nullable Object[] values;

  TableCursor(ReadRequest request, StoredTable inCatalog) {
    this.request = request;
    this.files = new TableFiles(request.catalog, request.files, inCatalog);
    this.table = files.table;
    List<String> all = table.columnNames();
    all.addAll(table.keys.schema.names());
    List<String> chosen = request.columns.isEmpty() ? all : request.columns;
    for (String column : chosen) {
      if (!all.contains(column)) {
        throw new DdbQueryException(
            String.format(
                "%s has no column %s.%s",
                table.name, Texts.quote(column), Texts.suggestion(column, all)));
      }
    }
    Schema fromFiles =
        table.columns(Lists.filter(chosen, column -> !table.keys.schema.has(column)));
    stored = fromFiles;
    output = stored.plus(table.keys.schema).select(chosen);
    sources = chosen.stream().mapToInt(stored::indexOf).toArray();
    values = new Object[sources.length];
    fits = new PerSchema<>(own -> Fit.STORED.rows(own, fromFiles));
    Collection<String> names =
        table.keys.isEmpty() ? Collections.singletonList("") : files.partitionNames();
    batches =
        TablePartitions.batches(
                names.stream().filter(this::isWanted).sorted().collect(Collectors.toList()))
            .iterator();
  }

  private boolean isWanted(String name) {
    return request.partitions.test(
        name.isEmpty() ? Collections.emptyMap() : table.keys.texts(name));
  }

  @Override
  public @Nullable Row next() throws IOException, InterruptedException {
    Row row = folder == null ? null : folder.next();
    while (row == null) {
      close();
      if (!parts.hasNext() && !openNextFolder()) {
        return null;
      }
      folder = parts.next();
      row = folder.next();
    }
    if (stored.size() == output.size()) {
      return row;
    }
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] >= 0) {
        values[i] = row.get(sources[i]);
      }
    }
    return Row.of(output, values);
  }

  private boolean openNextFolder() throws IOException {
    while (!batch.hasNext()) {
      if (!batches.hasNext()) {
        return false;
      }
      batch = files.folders(batches.next()).iterator();
    }
    TableFiles.Folder next = batch.next();
    try {
      Arrays.setAll(
          values,
          i -> sources[i] < 0 ? table.keys.value(next.partition, output.names().get(i)) : null);
    } catch (Misfit misfit) {
      throw misfit.explain("read partition " + next.partition + " of " + table.name);
    }
    TableFiles.Contents contents = files.contents(next);
    List<RowCursor> all = new ArrayList<>();
    all.add(open(contents.settled, next.format));
    for (FileStatus file : contents.arriving) {
      all.add(
          new ArrivingFileCursor(
              request.files,
              file,
              next.location,
              one -> open(Collections.singletonList(one), next.format)));
    }
    parts = all.iterator();
    return true;
  }

  private RowCursor open(List<FileStatus> dataFiles, Format format) {
    return new FolderCursor(
        request.files,
        dataFiles,
        format,
        new TableProjection(table, stored, format, request.files.configuration()),
        fits);
  }

  @Override
  public void close() throws IOException {
    if (folder != null) {
      folder.close();
    }
  }
}

package io.ddbquery.streams.read;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.fit.Fit;
import io.ddbquery.streams.fit.PerSchema;
import io.ddbquery.streams.flow.RowCursor;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.storage.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, or of a folder of them, with no table to fit them to. */
public final class BareFileCursor implements RowCursor {
  private final FileSystems files;
  private final Path path;

  /** Empty for all. */
  private final List<String> columns;

  private @Nullable Iterator<FileStatus> left;
  private @Nullable FolderCursor rows;

  public BareFileCursor(String path, List<String> columns, Map<String, String> settings) {
    this.path = new Path(path);
    this.columns = columns;
    this.files = new FileSystems(FileSystems.site(settings));
  }

  @Override
  public @Nullable Row next() throws IOException, InterruptedException {
    if (left == null) {
      FileStatus status = files.of(path).getFileStatus(path);
      left = (status.isDirectory() ? list(path) : Collections.singletonList(status)).iterator();
    }
    Row row = rows == null ? null : rows.next();
    while (row == null && left.hasNext()) {
      rows = open(left.next());
      row = rows.next();
    }
    return row;
  }

  /** A partition column's name may start with an underscore, which hides any other folder. */
  private List<FileStatus> list(Path folder) throws IOException {
    List<FileStatus> all = new ArrayList<>();
    for (FileStatus entry : files.entries(folder)) {
      String name = entry.getPath().getName();
      if (entry.isDirectory() && (!FileSystems.isHidden(name) || name.matches("_.*=.*"))) {
        all.addAll(list(entry.getPath()));
      } else if (!FileSystems.isHidden(name)
          && entry.getLen() > 0
          && !name.endsWith("._COPYING_")) {
        all.add(entry);
      }
    }
    return all;
  }

  private FolderCursor open(FileStatus file) throws IOException {
    if (rows != null) {
      rows.close();
    }
    Row partition = PartitionFolders.values(files.qualified(path), file.getPath());
    return new FolderCursor(
        files,
        Collections.singletonList(file),
        Format.PARQUET,
        new Selection(partition.schema().names()),
        new PerSchema<>(own -> fit(own, partition)));
  }

  /** A column that the file holds too, as those of Polars do, keeps the file's type and value. */
  private UnaryOperator<Row> fit(Schema own, Row partition) {
    Schema added = partition.schema().filter(name -> !own.has(name));
    Schema all = own.plus(added);
    UnaryOperator<Row> fit = Fit.STORED.rows(all, columns.isEmpty() ? all : all.select(columns));
    if (added.size() == 0) {
      return fit;
    }
    List<@Nullable Object> constants = Lists.map(added.names(), name -> partition.get(name));
    return row -> {
      List<@Nullable Object> values = new ArrayList<>(row.values());
      values.addAll(constants);
      return fit.apply(Row.of(all, values.toArray()));
    };
  }

  @Override
  public void close() throws IOException {
    try {
      if (rows != null) {
        rows.close();
      }
    } finally {
      files.close();
    }
  }

  private final class Selection implements Projection {
    private final List<String> inFolders;

    Selection(List<String> inFolders) {
      this.inFolders = inFolders;
    }

    @Override
    public List<@Nullable String> names(List<String> inFile) {
      List<String> known = new ArrayList<>(inFile);
      known.addAll(inFolders);
      for (String column : columns) {
        if (known.stream().noneMatch(column::equalsIgnoreCase)) {
          throw new DdbQueryException(
              String.format(
                  "it has no column %s. Choose among %s.",
                  Texts.quote(column), Texts.shorten(known.toString())));
        }
      }
      return inFile.stream()
          .<@Nullable String>map(
              name ->
                  columns.isEmpty() || columns.stream().anyMatch(name::equalsIgnoreCase)
                      ? name
                      : null)
          .collect(Collectors.toList());
    }

    @Override
    public @Nullable String setting(String name) {
      return files.configuration().get(name);
    }
  }
}

package io.ddbquery.streams.read;

import static java.util.Objects.requireNonNull;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.fit.PerSchema;
import io.ddbquery.streams.flow.RowCursor;
import io.ddbquery.streams.orc.OrcRowCursor;
import io.ddbquery.streams.parquet.ParquetRowCursor;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.storage.Projection;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The rows of a folder's files, one file after another. A failure names its file. */
final class FolderCursor implements RowCursor {
  private final FileSystems files;
  private final Format format;
  private final Projection projection;
  private final PerSchema<UnaryOperator<Row>> fits;
  private final Iterator<FileStatus> left;
  private @Nullable FileStatus status;
  private @Nullable RowCursor file;

  FolderCursor(
      FileSystems files,
      List<FileStatus> all,
      Format format,
      Projection projection,
      PerSchema<UnaryOperator<Row>> fits) {
    this.files = files;
    this.format = format;
    this.projection = projection;
    this.fits = fits;
    this.left = all.iterator();
  }

  @Override
  public @Nullable Row next() throws InterruptedException {
    try {
      Row row = file == null ? null : file.next();
      while (row == null && left.hasNext()) {
        close();
        status = left.next();
        file =
            format == Format.ORC
                ? OrcRowCursor.open(files, status, projection)
                : ParquetRowCursor.open(files, status, projection);
        row = file.next();
      }
      return row == null ? null : fits.of(row.schema()).apply(row);
    } catch (Misfit misfit) {
      throw misfit.explain("read " + requireNonNull(status).getPath());
    } catch (DdbQueryException e) {
      throw new DdbQueryException(
          "cannot read " + requireNonNull(status).getPath() + ": " + e.reason(), e);
    } catch (IOException | RuntimeException e) {
      throw new DdbQueryException(
          String.format(
              "cannot read %s as %s: %s. Unless the file was replaced meanwhile, repair or remove"
                  + " it.",
              requireNonNull(status).getPath(), format, Causes.of(e)),
          e);
    }
  }

  @Override
  public void close() throws IOException {
    RowCursor open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }
}

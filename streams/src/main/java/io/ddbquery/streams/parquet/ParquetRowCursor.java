package io.ddbquery.streams.parquet;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.fit.StoredCalendar;
import io.ddbquery.streams.fit.StoredValues;
import io.ddbquery.streams.flow.RowCursor;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.storage.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The chosen columns of a Parquet file, in the file's own types. */
public final class ParquetRowCursor implements RowCursor {
  private final ParquetFileReader file;
  private final Schema schema;
  private final MessageType chosen;
  private final Rows rows;
  private @Nullable PageReadStore group;
  private @Nullable RecordReader<Row> records;
  private long left;

  private ParquetRowCursor(ParquetFileReader file, Projection projection) {
    this.file = file;
    FileMetaData footer = file.getFileMetaData();
    List<Type> all = footer.getSchema().getFields();
    List<@Nullable String> wanted = projection.names(Lists.map(all, Type::getName));
    List<Type> fields = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      String name = wanted.get(i);
      if (name != null) {
        DataType declared = projection.wantedType(name);
        Type field =
            declared != null && declared.isWhole()
                ? StoredScalars.asWholeNumber(all.get(i))
                : all.get(i);
        fields.add(field);
        names.add(name);
        types.add(StoredValues.type(name, StoredGroups.typeOfField(field)));
      }
    }
    schema = Schema.of(names, types);
    chosen = new MessageType(footer.getSchema().getName(), fields);
    StoredCalendar calendar = StoredCalendar.chosen(projection.setting(StoredCalendar.SETTING));
    rows =
        new Rows(
            new StoredGroups(new StoredTimes(footer.getKeyValueMetaData(), calendar)),
            chosen,
            schema);
    file.setRequestedSchema(chosen);
    left = fields.isEmpty() ? file.getRecordCount() : 0;
  }

  public static RowCursor open(FileSystems files, FileStatus status, Projection projection)
      throws IOException {
    ParquetFileReader file;
    try {
      file =
          ParquetFileReader.open(
              new Origin(files.of(status.getPath()), status),
              HadoopReadOptions.builder(files.configuration())
                  .usePageChecksumVerification(true)
                  .withUseHadoopVectoredIo(false)
                  .withCodecFactory(new Codecs(files.configuration()))
                  .build());
    } catch (ParquetCryptoRuntimeException e) {
      throw encrypted(e);
    }
    try {
      return new ParquetRowCursor(file, projection);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public @Nullable Row next() throws IOException {
    while (left == 0) {
      releaseGroup();
      try {
        group = schema.size() == 0 ? null : file.readNextRowGroup();
      } catch (ParquetCryptoRuntimeException e) {
        throw encrypted(e);
      }
      if (group == null) {
        return null;
      }
      FileMetaData footer = file.getFileMetaData();
      left = group.getRowCount();
      records =
          new ColumnIOFactory(footer.getCreatedBy())
              .getColumnIO(chosen, footer.getSchema())
              .getRecordReader(group, rows);
    }
    left--;
    return records == null ? Row.of(schema) : records.read();
  }

  private static DdbQueryException encrypted(ParquetCryptoRuntimeException cause) {
    return new DdbQueryException(
        "it is encrypted, which streams do not read. Read a decrypted copy.", cause);
  }

  private void releaseGroup() {
    if (group != null) {
      group.close();
      group = null;
      records = null;
    }
  }

  @Override
  public void close() throws IOException {
    releaseGroup();
    file.close();
  }

  private static final class Rows extends RecordMaterializer<Row> {
    private final GroupConverter root;
    private @Nullable Row last;

    Rows(StoredGroups groups, MessageType message, Schema schema) {
      root = groups.rows(message, schema, row -> last = row);
    }

    @Override
    public Row getCurrentRecord() {
      return requireNonNull(last);
    }

    @Override
    public GroupConverter getRootConverter() {
      return root;
    }
  }

  /** Parquet's own class would take the JVM's shared file system. */
  private static final class Origin implements InputFile {
    private final FileSystem system;
    private final FileStatus status;

    Origin(FileSystem system, FileStatus status) {
      this.system = system;
      this.status = status;
    }

    @Override
    public long getLength() {
      return status.getLen();
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      return HadoopStreams.wrap(system.open(status.getPath()));
    }

    @Override
    public String toString() {
      return status.getPath().getName();
    }
  }
}

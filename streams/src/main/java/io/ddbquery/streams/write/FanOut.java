package io.ddbquery.streams.write;

import io.ddbquery.core.Lists;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.storage.RowFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Spreads rows of one schema over their partitions' files, of which only a few are open. */
final class FanOut implements Closeable {
  /** With the buffer of each, this bounds a write's heap. */
  private static final int MOST_OPEN = 8;

  static final long BUFFER_BYTES = 16 << 20;
  private static final int ROWS_BETWEEN_SIZES = 64;

  /** Starts a partition's next file. Several threads may call it. */
  interface Opener {
    RowFile open(String partition) throws IOException;
  }

  final Schema schema;
  private final Opener opener;
  private final long fileBytes;
  private final Map<String, Rolling> direct = new HashMap<>();
  private final Overflow overflow;

  FanOut(Schema schema, Opener opener, long fileBytes) {
    this.schema = schema;
    this.opener = opener;
    this.fileBytes = fileBytes;
    this.overflow = new Overflow(schema);
  }

  void write(String partition, Row row) throws IOException {
    Rolling files = direct.get(partition);
    if (files == null && direct.isEmpty()) {
      files = openDirect(partition);
    }
    if (files != null) {
      files.write(row);
      return;
    }
    overflow.add(partition, row);
    if (overflow.holdsTooMuch()) {
      makeRoom();
    }
  }

  private Rolling openDirect(String partition) {
    Rolling files = new Rolling(partition);
    direct.put(partition, files);
    return files;
  }

  /**
   * Only a busy partition earns an open file: one that gets a row now and then is slow to write.
   */
  private void makeRoom() throws IOException {
    for (String partition : overflow.busyPartitions()) {
      if (direct.size() < MOST_OPEN) {
        overflow.drain(partition, openDirect(partition)::write);
        overflow.forget(partition);
      }
    }
    if (overflow.holdsTooMuch()) {
      overflow.spill();
    }
  }

  /** Whether it should be finished before more rows come. */
  boolean isFull() {
    return overflow.isFull();
  }

  /** Completes every file. The check runs before each, and may throw. */
  void finish(Runnable check) throws IOException {
    List<Crew.Job> jobs = Lists.map(direct.values(), files -> files::close);
    for (String partition : overflow.partitions()) {
      jobs.add(
          () -> {
            check.run();
            try (Rolling files = new Rolling(partition)) {
              overflow.drain(partition, files::write);
            }
          });
    }
    Crew.run(jobs);
    overflow.close();
  }

  /** For files that will be deleted, so a failure to complete one does not matter. */
  @Override
  public void close() {
    direct.values().forEach(IOUtils::closeStream);
    IOUtils.closeStream(overflow);
  }

  /** One partition's files, one after another. */
  private final class Rolling implements Closeable {
    private final String partition;
    private @Nullable RowFile file;
    private long rows;

    Rolling(String partition) {
      this.partition = partition;
    }

    void write(Row row) throws IOException {
      if (file == null) {
        file = opener.open(partition);
      }
      file.write(row);
      if (++rows % ROWS_BETWEEN_SIZES == 0 && file.bytes() >= fileBytes) {
        close();
      }
    }

    @Override
    public void close() throws IOException {
      RowFile open = file;
      file = null;
      if (open != null) {
        open.close();
      }
    }
  }
}

package io.ddbquery.streams.write;

import static java.util.Objects.requireNonNull;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of the partitions that have no open file. They wait in memory, then in one temporary file,
 * so that rows in any order still make one file for each partition.
 */
final class Overflow implements Closeable {
  private static final long MOST_HELD_BYTES = 16 << 20;
  private static final long MOST_SPILLED_BYTES = 2L << 30;
  private static final int BUSY_SHARE = 16;

  /** Takes a partition's rows back. */
  interface Taker {
    void take(Row row) throws IOException;
  }

  private final Schema schema;
  private final Function<ByteBuffer, Row> reader;
  private final Map<String, Waiting> partitions = new LinkedHashMap<>();
  private @Nullable FileChannel disk;
  private long held;
  private long spilled;

  private static final class Waiting {
    final Bytes bytes = new Bytes();

    /** The start and the length of each piece on disk. */
    final LongStream.Builder pieces = LongStream.builder();
  }

  Overflow(Schema schema) {
    this.schema = schema;
    this.reader = RowCodec.reader(schema);
  }

  void add(String partition, Row row) {
    Bytes bytes = partitions.computeIfAbsent(partition, name -> new Waiting()).bytes;
    int before = bytes.size();
    RowCodec.write(bytes, schema.types(), row);
    held += bytes.size() - before;
  }

  boolean holdsTooMuch() {
    return held > MOST_HELD_BYTES;
  }

  /** Those with a large share of what is in memory. */
  List<String> busyPartitions() {
    return partitions.entrySet().stream()
        .filter(each -> each.getValue().bytes.size() >= held / BUSY_SHARE)
        .map(Map.Entry::getKey)
        .collect(Collectors.toList());
  }

  void forget(String partition) {
    held -= requireNonNull(partitions.remove(partition)).bytes.size();
  }

  boolean isFull() {
    return spilled > MOST_SPILLED_BYTES;
  }

  /** Moves what is in memory to the temporary file. */
  void spill() {
    try {
      writePieces();
    } catch (IOException e) {
      throw new DdbQueryException(
          String.format(
              "cannot keep waiting rows in %s: %s. Free some space there, or set java.io.tmpdir.",
              System.getProperty("java.io.tmpdir"), Causes.of(e)),
          e);
    }
  }

  private void writePieces() throws IOException {
    if (disk == null) {
      // On Unix this unlinks the file at once, so even a crash leaves nothing.
      disk =
          FileChannel.open(
              Files.createTempFile("ddb-streams", ".rows"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    for (Waiting waiting : partitions.values()) {
      ByteBuffer piece = waiting.bytes.contents();
      if (piece.hasRemaining()) {
        waiting.pieces.add(spilled).add(piece.remaining());
      }
      while (piece.hasRemaining()) {
        spilled += disk.write(piece, spilled);
      }
      waiting.bytes.clear();
    }
    held = 0;
  }

  List<String> partitions() {
    return new ArrayList<>(partitions.keySet());
  }

  /** Gives a partition's rows in order. Several threads may call it, while none are added. */
  void drain(String partition, Taker taker) throws IOException {
    Waiting waiting = requireNonNull(partitions.get(partition));
    long[] pieces = waiting.pieces.build().toArray();
    for (int i = 0; i < pieces.length; i += 2) {
      ByteBuffer piece = ByteBuffer.allocate((int) pieces[i + 1]);
      while (piece.hasRemaining()) {
        if (requireNonNull(disk).read(piece, pieces[i] + piece.position()) < 0) {
          throw new EOFException("the temporary file of waiting rows was cut short");
        }
      }
      decode(ByteBuffer.wrap(piece.array()), taker);
    }
    decode(waiting.bytes.contents(), taker);
  }

  private void decode(ByteBuffer rows, Taker taker) throws IOException {
    while (rows.hasRemaining()) {
      taker.take(reader.apply(rows));
    }
  }

  @Override
  public void close() throws IOException {
    if (disk != null) {
      disk.close();
    }
  }
}

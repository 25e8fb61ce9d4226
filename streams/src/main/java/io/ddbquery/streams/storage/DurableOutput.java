package io.ddbquery.streams.storage;

import io.ddbquery.catalog.failure.Causes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.permission.FsCreateModes;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The bytes of a new file, which are synced by the time that it is closed. A full local disk is an
 * IOException here, where Hadoop throws an Error.
 */
final class DurableOutput extends OutputStream {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Path path;
  private final FSDataOutputStream out;
  private final boolean local;
  private boolean closed;

  private DurableOutput(Path path, FSDataOutputStream out, boolean local) {
    this.path = path;
    this.out = out;
    this.local = local;
  }

  static FSDataOutputStream create(FileSystem system, Path path) throws IOException {
    FSDataOutputStream out =
        system.create(
            path,
            FsCreateModes.applyUMask(
                FsPermission.getFileDefault(), FsPermission.getUMask(system.getConf())),
            // On HDFS, hsync reaches only the last block.
            EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE, CreateFlag.SYNC_BLOCK),
            BUFFER_BYTES,
            system.getDefaultReplication(path),
            system.getDefaultBlockSize(path),
            null);
    return new FSDataOutputStream(new DurableOutput(path, out, isLocal(system)), null);
  }

  static boolean isLocal(FileSystem system) {
    return "file".equals(system.getUri().getScheme());
  }

  /** The cause is not chained, since errors show the innermost message. */
  static IOException failure(Path path, Throwable cause) {
    IOException failure =
        new IOException(
            String.format(
                "cannot write %s: %s. Check the disk and its free space.", path, Causes.of(cause)));
    failure.addSuppressed(cause);
    return failure;
  }

  @Override
  public void write(int value) throws IOException {
    try {
      out.write(value);
    } catch (FSError e) {
      throw failure(path, e);
    }
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (FSError e) {
      throw failure(path, e);
    }
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (FSDataOutputStream closing = out) {
      if (!local && closing.hasCapability(StreamCapabilities.HSYNC)) {
        closing.hsync();
      }
    } catch (FSError e) {
      throw failure(path, e);
    }
    // Hadoop's own local file system would ignore hsync.
    if (local) {
      LocalFiles.sync(path);
    }
  }
}

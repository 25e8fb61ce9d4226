package io.ddbquery.streams.commit;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.streams.storage.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The hidden folder of one commit, {@code _ddb/WRITER/RUN}: its files, and its record. */
public final class Workspace implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);
  private static final String RECORD = "_commit.json";
  private static final String DRAFT = "_draft.json";

  final String writer;
  final Path folder;
  private final FileSystems files;
  final Path top;
  private boolean made;

  public Workspace(FileSystems files, Path top, String writer) throws IOException {
    this(files, files.qualified(top), writer, UUID.randomUUID().toString());
  }

  private Workspace(FileSystems files, Path top, String writer, String run) {
    this.files = files;
    this.top = top;
    this.writer = writer;
    this.folder = FileSystems.child(top, "_ddb/" + writer + "/" + run);
  }

  /** Of all the writers of the table in this folder, alive or dead. */
  static List<Workspace> all(FileSystems files, Path top) throws IOException {
    List<Workspace> all = new ArrayList<>();
    for (FileStatus writer : files.entries(FileSystems.child(top, "_ddb"))) {
      String id = writer.getPath().getName();
      // Leases, and the files of tables that are not yet created, have an @ in their names.
      if (writer.isDirectory() && !id.contains("@")) {
        all.addAll(new Workspace(files, top, id).leftovers());
      }
    }
    return all;
  }

  /** For this writer's next commit. */
  public Workspace next() throws IOException {
    return new Workspace(files, top, writer);
  }

  /** Every run of this writer that has left something. */
  List<Workspace> leftovers() throws IOException {
    return files.entries(folder.getParent()).stream()
        .filter(FileStatus::isDirectory)
        .map(run -> new Workspace(files, top, writer, run.getPath().getName()))
        .collect(Collectors.toList());
  }

  /** Deletes what earlier runs left, of which none may be a recorded commit. */
  public void clear() throws IOException {
    for (Workspace run : leftovers()) {
      run.delete();
    }
  }

  /** The same files, below a table's location, where a successor with this id will look. */
  public Workspace movedTo(Path location, String id) throws IOException {
    Workspace moved = new Workspace(files, files.qualified(location), id, folder.getName());
    if (moved.folder.equals(folder)) {
      return this;
    } else if (made) {
      files.makeFolder(moved.folder.getParent());
      files.move(folder, moved.folder);
      files.deleteEmpty(folder.getParent(), top);
      moved.made = true;
    }
    return moved;
  }

  /** Whether it lies where the writers of a table in this location look. */
  public boolean isIn(Path location) throws IOException {
    return top.equals(files.qualified(location));
  }

  public Path newFile(String name) throws IOException {
    if (!made) {
      files.makeFolder(folder);
      made = true;
    }
    return file(name);
  }

  Path file(String name) {
    return FileSystems.child(folder, name);
  }

  Set<String> fileNames() throws IOException {
    return files.entries(folder).stream()
        .map(entry -> entry.getPath().getName())
        .collect(Collectors.toSet());
  }

  void writeDraft(CommitRecord record) throws IOException {
    Path draft = newFile(DRAFT);
    try (OutputStream out = files.create(draft)) {
      out.write(record.toJson());
    }
    files.sync(FileSystems.withParents(Collections.singleton(folder)));
    Set<String> present = fileNames();
    if (!record.folders.stream().allMatch(change -> present.containsAll(change.files))) {
      throw new DdbQueryException(
          String.format(
              "files of this write have gone from %s, so it committed nothing more. Check for an"
                  + " INSERT OVERWRITE, or another writer with the id %s.",
              folder, writer));
    }
  }

  /** The record appears whole, by a rename. That is the moment of the commit. */
  void recordDraft() throws IOException {
    files.move(file(DRAFT), file(RECORD));
  }

  /** Stops a writer that has lost its turn from recording a commit. */
  void deleteDraft() throws IOException {
    if (files.exists(file(DRAFT))) {
      files.delete(file(DRAFT));
    }
  }

  /** When the record was written. Empty if there is none. */
  Optional<Long> recordTime() throws IOException {
    return files.status(file(RECORD)).map(FileStatus::getModificationTime);
  }

  Optional<CommitRecord> record() throws IOException {
    try (InputStream in = files.of(folder).open(file(RECORD))) {
      return Optional.of(CommitRecord.read(in));
    } catch (IOException e) {
      if (files.exists(file(RECORD))) {
        throw e;
      }
      return Optional.empty();
    }
  }

  void deleteRecord() throws IOException {
    files.delete(file(RECORD));
    files.sync(Collections.singleton(folder));
  }

  void delete() throws IOException {
    files.delete(folder);
    files.deleteEmpty(folder.getParent(), top);
  }

  @Override
  public void close() {
    if (made) {
      discard();
    }
  }

  /** Deletes the files, unless a commit still needs them. What stays is hidden, and harmless. */
  void discard() {
    try {
      if (!files.exists(file(RECORD))) {
        delete();
      }
    } catch (IOException e) {
      LOG.warn(
          "ddb_query: cannot clear {}; the next writer with the id {} will", folder, writer, e);
    }
  }
}

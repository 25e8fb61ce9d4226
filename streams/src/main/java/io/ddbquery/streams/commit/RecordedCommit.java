package io.ddbquery.streams.commit;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.streams.commit.CommitRecord.FolderChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;

/** A commit that is recorded and not finished. Its writer may be alive or dead. */
final class RecordedCommit {
  final Workspace workspace;
  final CommitRecord record;

  /** The names of its files that had not moved in when it was found. */
  final Set<String> waiting;

  private final long time;
  private final boolean hasMovedFiles;

  private RecordedCommit(Workspace workspace, CommitRecord record, long time) throws IOException {
    this.workspace = workspace;
    this.record = record;
    this.time = time;
    Set<String> names = workspace.fileNames();
    this.waiting = names;
    this.hasMovedFiles = record.folders.stream().anyMatch(each -> !names.containsAll(each.files));
  }

  /** The oldest first. Only writers that took no turns can have left more than one. */
  static List<RecordedCommit> among(List<Workspace> workspaces) {
    List<RecordedCommit> found = new ArrayList<>();
    for (Workspace workspace : workspaces) {
      try {
        Optional<Long> time = workspace.recordTime();
        Optional<CommitRecord> record = time.isPresent() ? workspace.record() : Optional.empty();
        if (time.isPresent() && record.isPresent()) {
          found.add(new RecordedCommit(workspace, record.get(), time.get()));
        }
      } catch (IOException | RuntimeException e) {
        throw failure("read", workspace, e);
      }
    }
    found.sort(Comparator.comparingLong(commit -> commit.time));
    return found;
  }

  static DdbQueryException failure(String action, Workspace workspace, Exception cause) {
    return new DdbQueryException(
        String.format(
            "cannot %s the commit left in %s: %s. Put that right and start again, or delete the"
                + " folder to give up its rows.",
            action, workspace.folder, Causes.of(cause)),
        cause);
  }

  /**
   * Whether the folder has been replaced since, by an engine or a release that takes no turns. The
   * files that still wait would then be stale. A commit adds partitions before it moves a file, and
   * deletes nothing while a file waits, so what is gone was removed by someone else.
   */
  boolean isOvertaken(FolderChange folder, boolean inCatalog, Collection<FileStatus> entries) {
    if (folder.files.stream().noneMatch(waiting::contains)) {
      return false;
    } else if (!inCatalog && hasMovedFiles) {
      return true;
    }
    return (!folder.replaced.isEmpty() || !waiting.containsAll(folder.files))
        && entries.stream()
            .map(entry -> entry.getPath().getName())
            .noneMatch(name -> folder.replaced.containsKey(name) || folder.files.contains(name));
  }
}

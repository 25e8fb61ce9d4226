package io.ddbquery.streams.commit;

import io.ddbquery.catalog.connect.TablePartitions;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.streams.commit.CommitRecord.FolderChange;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.table.StoredTable;
import io.ddbquery.streams.table.TableCatalog;
import io.ddbquery.streams.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The steps of a recorded commit, each of which bears repeating. The catalog comes first, where a
 * refusal can still call it off with no row changed. New files move in before old ones go, so that
 * a crash in between hides no row.
 */
final class CommitRun {
  private static final Logger LOG = LoggerFactory.getLogger(CommitRun.class);

  private final TableCatalog catalog;
  private final FileSystems files;
  private final TableName name;
  private final Turn turn;
  private final Workspace workspace;
  private final CommitRecord record;
  private final CatalogEntries entries;
  private final List<FolderChange> folders;

  /** Where the catalog says that each partition lies. */
  private final Map<String, Path> places = new HashMap<>();

  private final Set<String> sized = new LinkedHashSet<>();

  /** An empty partition whose drop may have reached the catalog after the turn was lost. */
  private @Nullable FolderChange dropping;

  CommitRun(
      TableCatalog catalog,
      FileSystems files,
      TableName name,
      Turn turn,
      Workspace workspace,
      CommitRecord record) {
    this.catalog = catalog;
    this.files = files;
    this.name = name;
    this.turn = turn;
    this.workspace = workspace;
    this.record = record;
    this.entries = new CatalogEntries(catalog, name);
    this.folders = new ArrayList<>(record.folders);
  }

  /** For a commit that was left behind: looks at what has become of its folders since. */
  void catchUp(RecordedCommit left) throws IOException {
    StoredTable table = catalog.table(name);
    if (folders.stream().anyMatch(folder -> folder.partition.isEmpty() != table.keys.isEmpty())) {
      throw new DdbQueryException("it is for a table with other partition columns.");
    } else if (table.keys.isEmpty()) {
      places.put("", table.location());
    } else {
      catalog
          .partitions(table, Lists.map(folders, folder -> folder.partition))
          .forEach((partition, stored) -> places.put(partition, table.locationOf(stored)));
    }
    folders.clear();
    for (FolderChange folder : record.folders) {
      boolean inCatalog = places.containsKey(folder.partition);
      if (left.isOvertaken(folder, inCatalog, files.visibleEntries(placeOf(folder)))) {
        LOG.warn(
            "ddb_query: {} was replaced after the commit in {}, whose rows for it are left out",
            folder.location,
            workspace.folder);
      } else if (inCatalog || !folder.dropsPartition()) {
        folders.add(folder);
      }
    }
  }

  private Path placeOf(FolderChange folder) {
    return places.getOrDefault(folder.partition, folder.location);
  }

  /** Adds columns and partitions. */
  void prepare() throws IOException {
    files.sync(Collections.singleton(workspace.folder));
    List<FolderChange> filled = Lists.filter(folders, folder -> !folder.files.isEmpty());
    for (FolderChange folder : filled) {
      turn.require();
      files.makeFolder(placeOf(folder));
    }
    turn.require();
    StoredTable table = entries.prepareTable(record);
    if (table.keys.isEmpty()) {
      places.put("", table.location());
      return;
    }
    for (List<FolderChange> batch : TablePartitions.batches(filled)) {
      turn.require();
      Map<String, Partition> stored = entries.preparePartitions(table, batch);
      for (FolderChange folder : batch) {
        Partition partition = stored.get(folder.partition);
        if (partition == null) {
          throw new DdbQueryException(
              String.format(
                  "the catalog does not show partition %s of %s after adding it. Check for one"
                      + " that differs only in case or spelling.",
                  folder.partition, name));
        }
        places.put(folder.partition, table.locationOf(partition));
        if (CatalogEntries.hasSize(partition)) {
          sized.add(folder.partition);
        }
      }
    }
  }

  /** A successor takes a file that is gone as moved: it may have been replaced since. */
  void publish(boolean own) throws IOException {
    Set<String> waiting = workspace.fileNames();
    List<Path> filled = new ArrayList<>();
    for (FolderChange folder : folders) {
      for (String file : folder.files) {
        turn.require();
        Path target = FileSystems.child(placeOf(folder), file);
        if (waiting.contains(file)) {
          moveIn(workspace.file(file), target);
        } else if (own && !files.exists(target)) {
          throw new DdbQueryException("someone deleted " + workspace.file(file) + ".");
        }
        filled.add(placeOf(folder));
      }
    }
    files.sync(FileSystems.withParents(filled));
    List<Path> cleared = new ArrayList<>();
    for (FolderChange folder : folders) {
      if (!folder.replaced.isEmpty()) {
        deleteReplaced(folder);
        cleared.add(placeOf(folder));
      }
    }
    files.sync(cleared);
    for (FolderChange folder : folders) {
      if (folder.dropsPartition()) {
        drop(folder);
      }
    }
    if (!sized.isEmpty()) {
      turn.require();
      entries.forgetSizes(catalog.table(name), new ArrayList<>(sized));
    }
    turn.require();
    workspace.deleteRecord();
  }

  /** Where a move is a copy and a delete, a crash can leave both files. */
  private void moveIn(Path staged, Path target) throws IOException {
    if (files.exists(target)) {
      files.delete(staged);
    } else {
      files.move(staged, target);
    }
  }

  private void deleteReplaced(FolderChange folder) throws IOException {
    for (FileStatus entry : files.visibleEntries(placeOf(folder))) {
      if (folder.replaces(entry)) {
        turn.require();
        files.delete(entry.getPath());
      }
    }
  }

  /** Rows that an engine added after the commit was planned keep their partition. */
  private void drop(FolderChange folder) throws IOException {
    boolean empty = files.visibleEntries(placeOf(folder)).isEmpty();
    if (empty || folder.keepsFiles(workspace.top)) {
      turn.require();
      dropping = empty ? folder : null;
      entries.drop(folder.partition);
      turn.require();
      dropping = null;
      files.deleteEmpty(placeOf(folder), workspace.top);
    }
  }

  /**
   * Comes in a later turn, if this one was lost. A catalog cannot refuse a drop that arrives late,
   * and by then another commit may have put rows into the partition.
   */
  void undoLateDrop() throws IOException {
    FolderChange folder = dropping;
    if (folder != null && !files.visibleEntries(placeOf(folder)).isEmpty()) {
      entries.add(catalog.table(name), folder);
    }
    dropping = null;
  }
}

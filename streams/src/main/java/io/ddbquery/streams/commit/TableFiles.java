package io.ddbquery.streams.commit;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.commit.CommitRecord.FolderChange;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.table.StoredTable;
import io.ddbquery.streams.table.TableCatalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;

/**
 * A table's columns, partitions and files as they will be once its recorded commits are finished.
 * It changes nothing and waits for nobody, so a reader needs no right to write.
 */
public final class TableFiles {
  public final StoredTable table;
  private final TableCatalog catalog;
  private final FileSystems files;

  /** By partition, the oldest commit first. */
  private final Map<String, Map<RecordedCommit, FolderChange>> changes = new HashMap<>();

  /** A partition, or a table that has none. */
  public static final class Folder {
    public final String partition;
    public final Path location;
    public final Format format;
    private final boolean inCatalog;

    private Folder(String partition, Path location, Format format, boolean inCatalog) {
      this.partition = partition;
      this.location = location;
      this.format = format;
      this.inCatalog = inCatalog;
    }
  }

  /** A folder's data files. */
  public static final class Contents {
    public final List<FileStatus> settled;

    /** These lie in a writer's hidden folder, and may move in at any moment. */
    public final List<FileStatus> arriving;

    private Contents(List<FileStatus> settled, List<FileStatus> arriving) {
      this.settled = settled;
      this.arriving = arriving;
    }
  }

  public TableFiles(TableCatalog catalog, FileSystems files, StoredTable inCatalog) {
    this.catalog = catalog;
    this.files = files;
    StoredTable grown = inCatalog;
    for (RecordedCommit commit : RecordedCommit.among(workspaces(files, inCatalog))) {
      List<String> stored = grown.columnNames();
      if (commit.record.addsColumns) {
        grown =
            new StoredTable(
                grown.name,
                grown.entryWith(commit.record.columns.filter(name -> !stored.contains(name))));
      }
      for (FolderChange change : commit.record.folders) {
        changes
            .computeIfAbsent(change.partition, name -> new LinkedHashMap<>())
            .put(commit, change);
      }
    }
    this.table = grown;
  }

  private static List<Workspace> workspaces(FileSystems files, StoredTable table) {
    Optional<Path> top = table.findLocation();
    try {
      return top.isPresent() ? Workspace.all(files, top.get()) : Collections.emptyList();
    } catch (IOException e) {
      throw new DdbQueryException(
          String.format(
              "cannot look for unfinished commits in the folder of %s: %s. Check the table's"
                  + " location and your right to read it.",
              table.name, Causes.of(e)),
          e);
    }
  }

  /** Of a partitioned table. One that is about to be dropped is among them, with no files. */
  public Set<String> partitionNames() {
    Set<String> names = new HashSet<>(catalog.partitionNames(table.name));
    names.addAll(changes.keySet());
    return names;
  }

  /** Those of these partitions that exist or will, in the same order. */
  public List<Folder> folders(List<String> names) {
    List<Folder> folders = new ArrayList<>();
    if (table.keys.isEmpty()) {
      folders.add(new Folder("", table.location(), table.format, true));
      return folders;
    }
    Map<String, Partition> stored = catalog.partitions(table, names);
    for (String name : names) {
      Partition partition = stored.get(name);
      if (partition != null) {
        folders.add(new Folder(name, table.locationOf(partition), table.formatOf(partition), true));
      } else {
        Lists.find(changesOf(name).values(), change -> !change.dropsPartition())
            .ifPresent(
                change -> folders.add(new Folder(name, change.location, table.format, false)));
      }
    }
    return folders;
  }

  private Map<RecordedCommit, FolderChange> changesOf(String partition) {
    return changes.getOrDefault(partition, Collections.emptyMap());
  }

  public Contents contents(Folder folder) throws IOException {
    Map<RecordedCommit, FolderChange> open = changesOf(folder.partition);
    // The hidden files are looked for first, so that one that moves meanwhile is seen.
    Map<String, FileStatus> hidden = hiddenFiles(open);
    Map<String, FileStatus> entries = new TreeMap<>();
    files
        .visibleEntries(folder.location)
        .forEach(entry -> entries.put(entry.getPath().getName(), entry));
    for (Map.Entry<RecordedCommit, FolderChange> each : open.entrySet()) {
      RecordedCommit commit = each.getKey();
      FolderChange change = each.getValue();
      if (!commit.workspace.recordTime().isPresent()) {
        // It has been finished or called off, so the folder speaks for itself.
        open.remove(commit);
        return contents(folder);
      } else if (change.keepsFiles(commit.workspace.top)) {
        entries.clear();
      } else if (!commit.isOvertaken(change, folder.inCatalog, entries.values())) {
        entries.values().removeIf(change::replaces);
        change.files.forEach(name -> entries.computeIfAbsent(name, hidden::get));
      }
    }
    List<FileStatus> arriving = new ArrayList<>();
    for (Map.Entry<String, FileStatus> file : hidden.entrySet()) {
      if (entries.remove(file.getKey(), file.getValue())) {
        arriving.add(file.getValue());
      }
    }
    return new Contents(files.dataFiles(entries.values()), arriving);
  }

  private Map<String, FileStatus> hiddenFiles(Map<RecordedCommit, FolderChange> open)
      throws IOException {
    Map<String, FileStatus> hidden = new TreeMap<>();
    for (Map.Entry<RecordedCommit, FolderChange> each : open.entrySet()) {
      for (String name : each.getValue().files) {
        files.status(each.getKey().workspace.file(name)).ifPresent(file -> hidden.put(name, file));
      }
    }
    return hidden;
  }
}

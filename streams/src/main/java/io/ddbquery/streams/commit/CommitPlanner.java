package io.ddbquery.streams.commit;

import static java.util.Objects.requireNonNull;

import io.ddbquery.catalog.connect.TablePartitions;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.streams.PartitionLocator;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.WriteMode;
import io.ddbquery.streams.commit.CommitRecord.FolderChange;
import io.ddbquery.streams.storage.FileSystems;
import io.ddbquery.streams.table.StoredTable;
import io.ddbquery.streams.table.TableCatalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/** Works out each commit of one write, and changes nothing. */
public final class CommitPlanner {
  private final TableCatalog catalog;
  private final FileSystems files;
  private final WriteMode mode;
  private final boolean addsPartitions;
  private final PartitionLocator locator;

  public CommitPlanner(
      TableCatalog catalog,
      FileSystems files,
      WriteMode mode,
      boolean addsPartitions,
      PartitionLocator locator) {
    this.catalog = catalog;
    this.files = files;
    this.mode = mode;
    this.addsPartitions = addsPartitions;
    this.locator = locator;
  }

  public static DdbQueryException missingPartition(String action, String partition) {
    return new DdbQueryException(
        String.format(
            "cannot %s: partition %s does not exist. Add it, or leave existingPartitionsOnly()"
                + " out.",
            action, partition));
  }

  /** Takes the names of each partition's files. */
  public CommitRecord plan(
      StoredTable table, Schema columns, boolean addsColumns, Map<String, List<String>> staged)
      throws IOException {
    List<FolderChange> folders = new ArrayList<>();
    if (table.keys.isEmpty()) {
      folders.add(
          new FolderChange(
              "",
              files.qualified(table.location()),
              staged.getOrDefault("", Collections.emptyList())));
      if (mode != WriteMode.APPEND) {
        replaceContents(folders.get(0));
      }
    } else {
      folders = partitions(table, staged);
    }
    return new CommitRecord(columns, addsColumns, folders);
  }

  private List<FolderChange> partitions(StoredTable table, Map<String, List<String>> staged)
      throws IOException {
    Map<String, List<String>> byName = underStoredNames(table, staged);
    Path top = files.qualified(table.location());
    List<FolderChange> folders = new ArrayList<>();
    boolean unusual = false;
    for (List<String> batch : TablePartitions.batches(new ArrayList<>(byName.keySet()))) {
      Map<String, Partition> stored = catalog.partitions(table, batch);
      for (String name : batch) {
        Partition partition = stored.get(name);
        List<String> newFiles = requireNonNull(byName.get(name));
        requireWritable(table, name, partition, newFiles);
        Path location =
            partition == null ? locate(table, name) : files.qualified(table.locationOf(partition));
        FolderChange folder = new FolderChange(name, location, newFiles);
        // A dropped partition's files stay if they lie where this write would not have put them.
        boolean ours =
            !folder.dropsPartition()
                || FileSystems.isWithin(location, top)
                || location.equals(locate(table, name));
        if (ours && mode != WriteMode.APPEND) {
          replaceContents(folder);
        }
        boolean usual = location.equals(FileSystems.child(top, name));
        unusual |=
            (!usual && (partition == null || !folder.replaced.isEmpty()))
                || folder.replaced.containsValue(0L);
        folders.add(folder);
      }
    }
    if (unusual) {
      requireOwnFolders(table, folders, top);
    }
    return folders;
  }

  /** Each partition to change, by its name in the catalog. One with no files is to be dropped. */
  private Map<String, List<String>> underStoredNames(
      StoredTable table, Map<String, List<String>> staged) {
    boolean replacesAll = mode == WriteMode.REPLACE_TABLE;
    Map<String, List<String>> byName = new LinkedHashMap<>(staged);
    boolean spellingMatters =
        table.keys.hasSeveralSpellings() && (!addsPartitions || mode != WriteMode.APPEND);
    if (replacesAll || spellingMatters) {
      Set<String> stored = new TreeSet<>(catalog.partitionNames(table.name));
      for (String name : stored) {
        String usual = table.keys.usualName(name);
        if (!stored.contains(usual) && byName.containsKey(usual)) {
          byName.put(name, byName.remove(usual));
        } else if (replacesAll || (staged.containsKey(usual) && mode != WriteMode.APPEND)) {
          byName.putIfAbsent(name, Collections.emptyList());
        }
      }
    }
    return byName;
  }

  private void requireWritable(
      StoredTable table, String name, @Nullable Partition partition, List<String> newFiles) {
    if (newFiles.isEmpty()) {
      return;
    } else if (partition == null && !addsPartitions) {
      throw missingPartition("write to " + table.name, name);
    } else if (partition != null && table.formatOf(partition) != table.format) {
      throw new DdbQueryException(
          String.format(
              "partition %s of %s is not stored as %s, as the table is. Rewrite it with an engine,"
                  + " or drop it.",
              name, table.name, table.format));
    }
  }

  private Path locate(StoredTable table, String name) throws IOException {
    String given = locator.locate(name, table.keys.texts(name));
    if (given.isEmpty() || Arrays.asList(given.split("/")).contains("..")) {
      throw new DdbQueryException(
          String.format(
              "partitionLocations gave %s for %s. Give a folder, with no .. in its path.",
              Texts.quote(given), name));
    }
    boolean absolute = given.matches("(?s)([a-zA-Z][a-zA-Z0-9+.-]*:)?/.*");
    return files.qualified(absolute ? new Path(given) : FileSystems.child(table.location(), given));
  }

  private void replaceContents(FolderChange folder) throws IOException {
    for (FileStatus entry : files.visibleEntries(folder.location)) {
      folder.replaced.put(
          entry.getPath().getName(), entry.isDirectory() ? 0 : entry.getModificationTime());
    }
  }

  /** Where partitions share a folder, a change to one would add or delete rows of the other. */
  private void requireOwnFolders(StoredTable table, List<FolderChange> folders, Path top)
      throws IOException {
    Map<String, Path> locations = new HashMap<>();
    for (List<String> batch : TablePartitions.batches(catalog.partitionNames(table.name))) {
      for (Map.Entry<String, Partition> partition : catalog.partitions(table, batch).entrySet()) {
        locations.put(partition.getKey(), files.qualified(table.locationOf(partition.getValue())));
      }
    }
    folders.forEach(folder -> locations.put(folder.partition, folder.location));
    Map<Path, Integer> partitionsWithin = new HashMap<>();
    for (Path location : locations.values()) {
      for (Path above = location; above != null; above = above.getParent()) {
        partitionsWithin.merge(above, 1, Integer::sum);
      }
    }
    for (FolderChange folder : folders) {
      boolean shared =
          partitionsWithin.getOrDefault(folder.location, 0) > 1
              || FileSystems.isWithin(top, folder.location);
      if (shared && (!folder.files.isEmpty() || !folder.replaced.isEmpty())) {
        throw new DdbQueryException(
            String.format(
                "partition %s of %s lies in %s, which also holds the table or another partition."
                    + " Give it a folder of its own.",
                folder.partition, table.name, folder.location));
      }
    }
  }
}

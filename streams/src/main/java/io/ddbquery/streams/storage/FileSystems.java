package io.ddbquery.streams.storage;

import io.ddbquery.catalog.glue.GlueCredentials;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.catalog.site.SiteFiles;
import io.ddbquery.core.Lists;
import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** File systems that are not shared with the rest of the JVM, so that they can be closed. */
public final class FileSystems implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(FileSystems.class);
  private static final String S3_CREDENTIALS = "fs.s3a.aws.credentials.provider";

  /** Writers remove the empty folders that they share, so another may find one just gone. */
  private static final int ATTEMPTS = 8;

  private interface Attempt<T> {
    T run() throws IOException;
  }

  private final Site site;
  private final Map<String, FileSystem> open = new HashMap<>();
  private @Nullable Configuration configuration;

  public FileSystems(Site site) {
    this.site = site;
  }

  /** The site files, with these settings over them. */
  public static Site site(Map<String, String> settings) {
    return new SiteFiles(null, System.getenv()).read(settings);
  }

  /** Hadoop's defaults, with the site's settings over them. Do not change it. */
  public synchronized Configuration configuration() {
    if (configuration == null) {
      Configuration all = new Configuration();
      String folder = System.getenv().getOrDefault("HADOOP_CONF_DIR", "/etc/hadoop/conf");
      // It names the NameNodes of a highly available cluster.
      all.addResource(new Path(new File(folder, "hdfs-site.xml").toURI()));
      // S3A's own keys come first. Its default list would skip profiles and web identity.
      all.set(
          S3_CREDENTIALS,
          "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
              + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,"
              + GlueCredentials.class.getName());
      site.configuration().forEach(entry -> all.set(entry.getKey(), entry.getValue()));
      configuration = all;
    }
    return configuration;
  }

  public synchronized FileSystem of(Path path) throws IOException {
    URI uri =
        path.toUri().getScheme() == null ? FileSystem.getDefaultUri(configuration()) : path.toUri();
    String key = uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "");
    FileSystem system = open.get(key);
    if (system == null) {
      if (key.equals("file://") && !site.get("fs.file.impl").isPresent()) {
        system = new LocalFiles();
        system.initialize(URI.create("file:///"), configuration());
      } else {
        system = FileSystem.newInstance(uri, configuration());
      }
      open.put(key, system);
    }
    return system;
  }

  /** In the one spelling by which paths can be compared. */
  public Path qualified(Path path) throws IOException {
    return of(path).makeQualified(path);
  }

  /** By name. Empty if there is no such folder. */
  public List<FileStatus> entries(Path folder) throws IOException {
    try {
      return Arrays.stream(of(folder).listStatus(folder)).sorted().collect(Collectors.toList());
    } catch (FileNotFoundException e) {
      return new ArrayList<>();
    }
  }

  public Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(of(path).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** The files and folders in this one that engines look at. */
  public List<FileStatus> visibleEntries(Path folder) throws IOException {
    return Lists.filter(entries(folder), entry -> !isHidden(entry.getPath().getName()));
  }

  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** At any depth, since Hive writes a folder for each branch of a union. */
  public List<FileStatus> dataFiles(Path folder) throws IOException {
    return dataFiles(visibleEntries(folder));
  }

  /** The data files among these entries of a folder, and below them. */
  public List<FileStatus> dataFiles(Collection<FileStatus> entries) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        files.addAll(dataFiles(entry.getPath()));
      } else if (entry.getLen() > 0 && !entry.getPath().getName().endsWith("._COPYING_")) {
        files.add(entry);
      }
    }
    return files;
  }

  /** A name may hold a colon, which Path would take for the end of a scheme. */
  public static Path child(Path folder, String name) {
    return new Path(folder, new Path(null, null, "./" + name));
  }

  /** Whether the path is the folder, or lies below it. Both are qualified. */
  public static boolean isWithin(Path path, Path folder) {
    return path.equals(folder) || (path.getParent() != null && isWithin(path.getParent(), folder));
  }

  public boolean exists(Path path) throws IOException {
    return of(path).exists(path);
  }

  public void makeFolder(Path folder) throws IOException {
    retried(
        () -> {
          if (!of(folder).mkdirs(folder)) {
            throw new IOException("cannot make the folder " + folder + ". Check its permissions.");
          }
          return true;
        });
  }

  private static <T> T retried(Attempt<T> attempt) throws IOException {
    for (int left = ATTEMPTS - 1; ; left--) {
      try {
        return attempt.run();
      } catch (IOException e) {
        if (left == 0) {
          throw e;
        }
      }
    }
  }

  /** Starts a file, over any of that name. Closing it syncs its bytes. */
  public FSDataOutputStream create(Path path) throws IOException {
    return DurableOutput.create(of(path), path);
  }

  /** Writes a small file whose loss with the power does no harm, in a folder that others remove. */
  public void touch(Path path, byte[] content) throws IOException {
    retried(
        () -> {
          try (OutputStream out = of(path).create(path, true)) {
            out.write(content);
          } catch (FSError e) {
            throw DurableOutput.failure(path, e);
          }
          return true;
        });
  }

  /**
   * Makes the entries of these folders outlast a loss of power. Only local ones need it: HDFS has
   * synced them already, and so has an object store. A folder that is gone is no failure.
   */
  public void sync(Collection<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (DurableOutput.isLocal(of(folder))) {
        LocalFiles.sync(folder);
      }
    }
  }

  /** These folders and all above them, any of which may be new. */
  public static Set<Path> withParents(Collection<Path> folders) {
    Set<Path> all = new LinkedHashSet<>();
    for (Path folder : folders) {
      Path above = folder;
      while (above != null && all.add(above)) {
        above = above.getParent();
      }
    }
    return all;
  }

  /** With all that is below it. One that is already gone is no failure. */
  public void delete(Path path) throws IOException {
    if (!of(path).delete(path, true) && exists(path)) {
      throw new IOException("cannot delete " + path);
    }
  }

  /** Tidies up: removes the folder and its parents below the top, as far as they are empty. */
  public void deleteEmpty(Path folder, Path top) {
    try {
      boolean below = !folder.equals(top) && isWithin(folder, top);
      if (below
          && entries(folder).isEmpty()
          && (of(folder).delete(folder, false) || !exists(folder))) {
        deleteEmpty(folder.getParent(), top);
      }
    } catch (IOException e) {
      LOG.debug("ddb_query: left {} in place", folder, e);
    }
  }

  /** The target must not exist. Where a rename cannot reach it, a hidden copy is made first. */
  @SuppressWarnings("ReferenceEquality") // There is one instance for each file system.
  public void move(Path from, Path to) throws IOException {
    FileSystem source = of(from);
    FileSystem target = of(to);
    if (source == target && source.rename(from, to)) {
      return;
    }
    Path copy = child(to.getParent(), "_" + to.getName());
    if (source.getFileStatus(from).isDirectory()) {
      makeFolder(to);
      for (FileStatus entry : entries(from)) {
        move(entry.getPath(), child(to, entry.getPath().getName()));
      }
    } else {
      try (InputStream in = source.open(from);
          OutputStream out = create(copy)) {
        IOUtils.copyBytes(in, out, configuration(), false);
      }
      if (!target.rename(copy, to)) {
        throw new IOException("cannot move " + from + " to " + to);
      }
      sync(Collections.singleton(to.getParent()));
    }
    delete(from);
  }

  @Override
  public synchronized void close() {
    for (FileSystem system : open.values()) {
      try {
        system.close();
      } catch (IOException e) {
        LOG.warn("ddb_query: cannot close {}", system.getUri(), e);
      }
    }
    open.clear();
  }
}

package io.ddbquery.sandbox.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system. Without its native library, the stock one runs chmod for each file
 * that it makes: about ninety processes for a job.
 */
public final class InProcessFileSystem extends LocalFileSystem {
  public InProcessFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path path, FsPermission permission) throws IOException {
            if (Files.isSymbolicLink(pathToFile(path).toPath())) {
              return;
            }
            String rights =
                permission.getUserAction().SYMBOL
                    + permission.getGroupAction().SYMBOL
                    + permission.getOtherAction().SYMBOL;
            Files.setPosixFilePermissions(
                pathToFile(path).toPath(), PosixFilePermissions.fromString(rights));
          }
        });
  }

  /** Each job would copy Hive's own jar, which takes half as long as a small job. */
  @Override
  public void copyFromLocalFile(boolean deleteSource, Path from, Path to) throws IOException {
    if (!deleteSource && to.getName().equals("job.jar")) {
      Files.createSymbolicLink(pathToFile(to).toPath(), pathToFile(from).toPath());
    } else {
      super.copyFromLocalFile(deleteSource, from, to);
    }
  }

  /** Never over a file, as in the file system that Hive installs here. Its inserts rely on that. */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return !pathToFile(to).isFile() && super.rename(from, to);
  }
}

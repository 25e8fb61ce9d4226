package io.ddbquery.hook;

import io.ddbquery.core.fetch.CostReport;
import io.ddbquery.core.fetch.CostReportFile;
import io.ddbquery.core.fetch.OwnThread;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * For {@code hive.exec.post.hooks} and {@code hive.exec.failure.hooks}: tells whoever typed a query
 * what it read from each table. The function sees this name in those settings, and then has its
 * tasks leave the {@link CostReportFile files} that are summed here.
 */
public final class ReportCostHook implements ExecuteWithHookContext {
  private static final Logger LOG = LoggerFactory.getLogger(ReportCostHook.class);
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int MOST_PAUSES = 15;

  @Override
  public void run(HookContext context) {
    if (context.getHookType() == HookContext.HookType.PRE_EXEC_HOOK) {
      return;
    }
    try {
      report(context);
    } catch (IOException | RuntimeException | LinkageError e) {
      // A hook that throws would fail the query, or hide why it failed.
      LOG.warn("ddb_query: cannot report the query's cost.", e);
    }
  }

  private static void report(HookContext context) throws IOException {
    Configuration conf = context.getConf();
    Path folder = new Path(CostReportFile.folder(name -> conf.get(name, "")));
    FileSystem files = folder.getFileSystem(conf);
    boolean failed = context.getHookType() == HookContext.HookType.ON_FAILURE_HOOK;
    List<String> names =
        OwnThread.call(() -> failed ? namesOnceStopped(files, folder) : namesIn(files, folder));
    if (names.isEmpty()) {
      return;
    }
    CostReport cost = new CostReport();
    names.forEach(name -> cost.add(CostReportFile.encodedIn(name)));
    String user = context.getUserName();
    cost.lines(
            user != null ? user : context.getUgi().getShortUserName(),
            conf.get("hive.query.id", ""))
        .forEach(SessionState.getConsole()::printInfo);
    // Hive may run the query again, under the same id.
    OwnThread.call(() -> files.delete(folder, true));
  }

  /** After a failure, the job's other tasks are still being stopped. */
  private static List<String> namesOnceStopped(FileSystem files, Path folder) throws IOException {
    List<String> names = namesIn(files, folder);
    for (int i = 0; i < MOST_PAUSES && names.stream().anyMatch(CostReportFile::isRunning); i++) {
      LockSupport.parkNanos(PAUSE);
      names = namesIn(files, folder);
    }
    return names;
  }

  private static List<String> namesIn(FileSystem files, Path folder) throws IOException {
    try {
      return Arrays.stream(files.listStatus(folder))
          .map(file -> file.getPath().getName())
          .collect(Collectors.toList());
    } catch (FileNotFoundException noCalls) {
      return Collections.emptyList();
    }
  }
}

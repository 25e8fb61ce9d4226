package io.ddbquery.function.hive;

import io.ddbquery.core.fetch.CostReport;
import io.ddbquery.core.fetch.CostReportFile;
import io.ddbquery.core.fetch.OwnThread;
import io.ddbquery.core.reflect.Reflection;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.LogUtils;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * One call's side of the hook that reports cost. A job's task leaves its cost in {@link
 * CostReportFile files}. A fetch task runs after every hook, so it prints the lines itself.
 */
final class CostNotice {
  private static final Logger LOG = LoggerFactory.getLogger(CostNotice.class);
  private static final String HOOK = "io.ddbquery.hook.ReportCostHook";

  private final Configuration conf;
  private final UUID call = UUID.randomUUID();
  private final Map<String, Path> byTable = new HashMap<>();
  private boolean ended;

  CostNotice(Configuration conf) {
    this.conf = conf;
  }

  static boolean isWanted(Configuration conf) {
    return conf.getTrimmedStringCollection("hive.exec.post.hooks").contains(HOOK)
        || conf.getTrimmedStringCollection("hive.exec.failure.hooks").contains(HOOK);
  }

  /** A running task leaves its cost too, since it may be killed without a word. */
  synchronized void leave(CostReport cost, boolean running) {
    if (ended) {
      return;
    }
    ended = !running;
    try {
      Path folder = new Path(CostReportFile.folder(name -> conf.get(name, "")));
      FileSystem files = folder.getFileSystem(conf);
      for (String text : cost.encode()) {
        String table = CostReport.tableOf(text);
        Path next = new Path(folder, CostReportFile.name(call, running, text));
        Path last = byTable.get(table);
        if (!next.equals(last)) {
          byTable.put(table, OwnThread.call(() -> replace(files, last, next)));
        }
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("ddb_query: the cost line may leave out this task ({}).", e.toString());
    }
  }

  private static Path replace(FileSystem files, @Nullable Path last, Path next) throws IOException {
    if (last == null) {
      files.create(next).close();
    } else if (!files.rename(last, next)) {
      throw new IOException("cannot rename " + last);
    }
    return next;
  }

  void print(CostReport cost, String user) {
    // HiveServer2 picks the operation's log by this context, which a fetching thread lacks.
    // Hive 2.3 has none.
    Map<String, String> context = MDC.getCopyOfContextMap();
    try {
      if (Reflection.has(LogUtils.class, "registerLoggingContext")) {
        LogUtils.registerLoggingContext(conf);
      }
      cost.lines(user, conf.get("hive.query.id", "")).forEach(SessionState.getConsole()::printInfo);
    } finally {
      MDC.clear();
      if (context != null) {
        MDC.setContextMap(context);
      }
    }
  }
}

package io.ddbquery.hive.session;

import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.LoggerFactory;

/**
 * Warns the session's user. The console of Hive 2.3 and 3.1 has no warnings, and an error reads as
 * if the statement had failed.
 */
public final class SessionConsole {
  private SessionConsole() {}

  /** HiveServer2 passes the lines of the console's logger on to the client. */
  public static void warn(String text) {
    SessionState.getConsole().getErrStream().println(text);
    LoggerFactory.getLogger("SessionState").warn(text);
  }
}

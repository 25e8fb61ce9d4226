package io.ddbquery.hive.plain.session;

import org.apache.hadoop.hive.ql.DriverContext;
import org.apache.hadoop.hive.ql.exec.DependencyCollectionTask;
import org.apache.hadoop.hive.ql.exec.TaskFactory;
import org.apache.hadoop.hive.ql.plan.DependencyCollectionWork;

/**
 * Runs our own code among a statement's tasks, which no semantic hook can. It extends the task that
 * does nothing, because every Hive has that one.
 */
public final class ActionTask extends DependencyCollectionTask {
  private static final long serialVersionUID = 1;

  private final transient Runnable action;

  public ActionTask(Runnable action) {
    this.action = action;
    setId("Stage-" + TaskFactory.getAndIncrementId());
    setWork(new DependencyCollectionWork());
  }

  /** Hive 4 calls this form. */
  public int execute() {
    action.run();
    return 0;
  }

  @Override
  public int execute(DriverContext driver) {
    return execute();
  }
}

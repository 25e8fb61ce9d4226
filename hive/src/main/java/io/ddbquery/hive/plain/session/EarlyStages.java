package io.ddbquery.hive.plain.session;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.hive.plain.syntax.SqlText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans each of a statement's {@link KeptRows} as an insert into a scratch folder, and puts those
 * tasks before the statement's own. Hive's materialized CTEs would do the same, but not in a view,
 * a subquery, MERGE or Hive 4's CREATE TABLE AS, and it checks no grants on what they read.
 */
public final class EarlyStages {
  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);
  private static final String QUERY_ID = "hive.query.id";

  private final HiveConf conf;
  private final List<List<Task<?>>> stages = new ArrayList<>();
  private final List<Context> contexts = new ArrayList<>();
  private final List<ReadEntity> inputs = new ArrayList<>();

  /** These must be the statement's own settings, since planning a call can change them. */
  public EarlyStages(HiveConf conf) {
    this.conf = conf;
  }

  /** Gives the table that will hold the rows. */
  public Table plan(KeptRows rows) {
    String queryId = conf.get(QUERY_ID, "");
    try {
      Context context = new Context(conf);
      contexts.add(context);
      context.setHDFSCleanup(true);
      Path folder = context.getMRTmpPath();
      folder.getFileSystem(conf).mkdirs(folder);
      String insert =
          rows.with
              + " INSERT OVERWRITE DIRECTORY "
              + SqlText.literal(folder.toString())
              + " STORED AS ORC "
              + rows.query;
      context.setCmd(insert);
      ASTNode tree = ParseUtils.parse(insert, context);
      QueryState state = Reflection.createHidden(QueryState.class, conf);
      // Hive 2.3 has just drawn a new one.
      conf.set(QUERY_ID, queryId);
      BaseSemanticAnalyzer analyzer = SemanticAnalyzerFactory.get(state, tree);
      analyzer.analyze(tree, context);
      stages.add(tasksOf(Reflection.require(analyzer, "getAllRootTasks")));
      for (ReadEntity input : Reflection.list(analyzer, "getAllInputs", ReadEntity.class)) {
        input.setDirect(input.isDirect() && !rows.inStoredView);
        inputs.add(input);
      }
      List<FieldSchema> columns = new ArrayList<>();
      for (FieldSchema column : analyzer.getResultSchema()) {
        // Hive writes a column of bare NULLs as text.
        String type = column.getType().equals("void") ? "string" : column.getType();
        columns.add(new FieldSchema(rows.columns.get(columns.size()), type, null));
      }
      return OverlayTables.orc(SessionState.get().getCurrentDatabase(), rows.name, columns, folder);
    } catch (Exception e) {
      // Each Hive declares other exceptions here.
      removeScratchFolders();
      throw new DdbQueryException(
          "Hive cannot plan the rows that give a source its keys: " + e.getMessage(), e);
    }
  }

  /**
   * What the stages read. Hive checks grants on its inputs, locks them and takes their snapshots.
   */
  public List<ReadEntity> inputs() {
    return inputs;
  }

  /**
   * Puts the stages before the statement's own.
   *
   * @param own the live list of its first tasks
   * @param runs false under EXPLAIN
   */
  public void putBefore(List<Task<?>> own, boolean runs) {
    if (stages.isEmpty()) {
      return;
    }
    List<List<Task<?>>> order = new ArrayList<>(stages);
    order.add(new ArrayList<>(own));
    if (!runs) {
      removeScratchFolders();
    } else if (!own.isEmpty()) {
      order.add(Collections.singletonList(new ActionTask(this::removeScratchFolders)));
    }
    for (int i = 1; i < order.size(); i++) {
      for (Task<?> leaf :
          tasksOf(Reflection.callStatic(Task.class, "findLeafs", order.get(i - 1)))) {
        order.get(i).forEach(leaf::addDependentTask);
      }
    }
    own.clear();
    own.addAll(order.get(0));
  }

  /** After a failure the rows stay in the session's scratch folder, until the session ends. */
  private void removeScratchFolders() {
    for (Context context : contexts) {
      try {
        context.clear();
      } catch (IOException e) {
        LOG.warn("ddb_query: cannot delete a scratch folder: {}", e.toString());
      }
    }
  }

  @SuppressWarnings("unchecked") // Each Hive declares the type of these lists differently.
  public static List<Task<?>> tasksOf(Object list) {
    return (List<Task<?>>) list;
  }
}

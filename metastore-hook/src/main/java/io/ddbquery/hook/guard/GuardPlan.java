package io.ddbquery.hook.guard;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.catalog.guard.Guard;
import io.ddbquery.catalog.guard.ThriftStorage;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.hive.plain.session.ActionTask;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;

/**
 * Adds a {@link GuardUpdate} to the end of a statement that makes, changes or drops a plain source.
 */
public final class GuardPlan {
  private final boolean creates;
  private final boolean changes;
  private final boolean copies;
  private final boolean setsTableName;

  /** Takes the statement before Hive analyzes it, which may change the tree. */
  public GuardPlan(ASTNode statement) {
    creates = is(statement, "TOK_CREATETABLE") && !has(statement, "KW_TEMPORARY");
    // A guard moves with its table, so a new name needs nothing.
    changes =
        is(statement, "TOK_DROPTABLE", "TOK_TRUNCATETABLE")
            || (is(statement, "TOK_ALTERTABLE") && !has(statement, "TOK_ALTERTABLE_RENAME"));
    copies =
        creates
            && SyntaxTrees.find(statement, "TOK_LIKETABLE")
                .filter(like -> like.getChildCount() > 0)
                .isPresent();
    setsTableName =
        (creates || (changes && has(statement, "TOK_ALTERTABLE_PROPERTIES")))
            && SyntaxTrees.outermost(statement, "TOK_TABLEPROPERTY").stream()
                .map(property -> property.getChild(0).getText())
                .anyMatch(
                    key -> key.substring(1, key.length() - 1).equals(Setting.TABLE_NAME.key()));
  }

  private static boolean has(ASTNode statement, String kind) {
    return SyntaxTrees.find(statement, kind).isPresent();
  }

  /** Throws if the statement would make a source that can have no guard. */
  public void addTo(
      List<Task<? extends Serializable>> roots,
      HiveSemanticAnalyzerHookContext context,
      StoredTables tables) {
    if (!creates && !changes) {
      return;
    }
    HiveConf conf = (HiveConf) context.getConf();
    for (Entity output : context.getOutputs()) {
      if (output.getType() != Entity.Type.TABLE) {
        continue;
      }
      Table table = output.getTable().getTTable();
      if (concerns(table)) {
        if (changes && setsTableName) {
          requireGuardable(table, conf);
        }
        ActionTask guard = new ActionTask(new GuardUpdate(conf, tables, table, creates)::run);
        leaves(roots).forEach(leaf -> leaf.addDependentTask(guard));
        return;
      }
    }
  }

  private boolean concerns(Table table) {
    if (creates) {
      return setsTableName || copies;
    }
    return !table.isTemporary()
        && !String.valueOf(table.getTableType()).endsWith("_VIEW")
        && (setsTableName
            || Guard.isFor(ThriftTables.describe(table))
            || ThriftStorage.of(table).isMarked());
  }

  private static void requireGuardable(Table table, HiveConf conf) {
    CatalogTable described = ThriftTables.describe(table);
    Optional<String> obstacle = GuardUpdate.obstacle(table);
    if (!described.isSource()
        && !described.properties.containsKey("storage_handler")
        && obstacle.isPresent()
        && new Guard(conf).isEmpty(described.qualifiedName(), table.getSd().getLocation())) {
      throw Guard.refusal(described.qualifiedName(), obstacle.get());
    }
  }

  private static List<Task<?>> leaves(List<Task<? extends Serializable>> roots) {
    List<Task<?>> leaves = new ArrayList<>();
    Set<Task<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Task<?>> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      Task<?> task = open.pop();
      if (seen.add(task)) {
        List<? extends Task<?>> next = task.getDependentTasks();
        if (next == null || next.isEmpty()) {
          leaves.add(task);
        } else {
          open.addAll(next);
        }
      }
    }
    return leaves;
  }
}

package io.ddbquery.hive.plain;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.plain.PlainSource;
import io.ddbquery.core.plain.TableDescriptions;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.hive.plain.query.ColumnTypes;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.QueryReader;
import io.ddbquery.hive.plain.session.EarlyStages;
import io.ddbquery.hive.plain.session.ExplainedReads;
import io.ddbquery.hive.plain.session.KeptRows;
import io.ddbquery.hive.plain.session.OverlayTables;
import io.ddbquery.hive.plain.session.RegisteredFunction;
import io.ddbquery.hive.plain.session.ScanTasks;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.plain.session.StatementSettings;
import io.ddbquery.hive.plain.session.TableOverlay;
import io.ddbquery.hive.plain.session.TypeProbe;
import io.ddbquery.hive.plain.syntax.EditedText;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import io.ddbquery.hive.session.Authorization;
import io.ddbquery.hive.trust.AlterStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.ExplainTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the hook does for one statement, before Hive analyzes it and after. */
public final class StatementRewrite {
  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);

  private final HiveSemanticAnalyzerHookContext context;
  private final HiveConf conf;
  private final SessionTables tables;
  private final StatementSettings settings;
  private final EarlyStages early;
  private final ScanTasks scans = new ScanTasks();
  private final List<Supplier<String>> explanations = new ArrayList<>();
  private @Nullable TableOverlay overlay;
  private @Nullable QueryInputs inputs;

  /** Whether the statement reads rows, and does not just define or describe something. */
  private boolean reads;

  public StatementRewrite(HiveSemanticAnalyzerHookContext context, TableDescriptions descriptions) {
    this.context = context;
    conf = (HiveConf) context.getConf();
    tables = SessionTables.ofCurrentSession(conf, context.getCommand(), descriptions);
    settings = new StatementSettings(conf);
    early = new EarlyStages(conf);
  }

  /** The tree for Hive to analyze. */
  public ASTNode before(ASTNode tree) {
    settings.restore();
    AlterStatement.check(statementOf(tree), context.getCommand());
    for (Table target : harmless(() -> writeTargets(tree))) {
      CatalogTable source = ThriftTables.describe(target);
      if (!source.isConnectorTable()) {
        throw PlainSource.writeRefusal(source);
      }
    }
    List<Table> sources = harmless(() -> sourcesIn(tree));
    if (sources.isEmpty()) {
      return tree;
    }
    if (!reads) {
      // A view's text is stored as typed, for every engine to read, and rewritten at each use.
      show(OverlayTables.forUnopenable(sources, conf));
      return tree;
    }
    return rewrite(tree, statementOf(tree), queriesIn(tree).get(0), sources);
  }

  private List<Table> sourcesIn(ASTNode tree) {
    if (queriesIn(tree).isEmpty()) {
      return new ArrayList<>();
    }
    reads =
        !SyntaxTrees.kind(statementOf(tree))
            .matches("TOK_(CREATEVIEW|ALTERVIEW|\\w+_SCHEDULED_QUERY)");
    return tables.sourcesIn(tree);
  }

  private static ASTNode statementOf(ASTNode tree) {
    return is(tree, "TOK_EXPLAIN") ? child(tree, 0) : tree;
  }

  private static List<ASTNode> queriesIn(ASTNode tree) {
    return SyntaxTrees.outermost(
        tree, "TOK_QUERY", "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM");
  }

  /** Until a source is found, no fault may fail the statement. {@link #after} is the safety net. */
  private static <T> List<T> harmless(Supplier<List<T>> search) {
    try {
      return search.get();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.warn("ddb_query: cannot tell whether this statement names a source: {}", e.toString());
      return new ArrayList<>();
    }
  }

  private List<Table> writeTargets(ASTNode tree) {
    List<Table> targets = new ArrayList<>();
    for (ASTNode node : SyntaxTrees.all(tree)) {
      List<ASTNode> names = new ArrayList<>();
      if (is(node, "TOK_DESTINATION", "TOK_INSERT_INTO", "TOK_LOAD")) {
        SyntaxTrees.find(node, "TOK_TAB").ifPresent(table -> names.add(child(table, 0)));
      } else if (is(node, "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM")) {
        names.addAll(SyntaxTrees.outermost(child(node, 0), "TOK_TABNAME"));
      }
      names.forEach(
          name -> tables.named(name).filter(SessionTables::isSource).ifPresent(targets::add));
    }
    return targets;
  }

  private ASTNode rewrite(ASTNode tree, ASTNode statement, ASTNode query, List<Table> sources) {
    SqlText typed = new SqlText(context.getCommand(), conf);
    ColumnTypes types =
        new ColumnTypes(conf, new TypeProbe(conf, OverlayTables.forUnopenable(sources, conf)));
    QueryBlock root = new QueryReader(tables, types).read(new EditedText(typed), query);
    List<FromItem> sourceItems =
        root.allItems().filter(FromItem::isSource).collect(Collectors.toList());
    if (sourceItems.isEmpty()) {
      return tree;
    }
    if (is(statement, "TOK_CREATE_MATERIALIZED_VIEW")) {
      sourceItems.forEach(SourceReads::refuseInMaterializedView);
      return tree;
    }
    Authorization authorization = new Authorization(conf, context.getCommand());
    boolean isAsTyped = typed.tree.toStringTree().equals(tree.toStringTree());
    TableEdits edits =
        new TableEdits(
            root,
            TableEdits.Reach.of(root, authorization.hasPolicies(), isAsTyped),
            tables.currentDatabase());
    KeptInputs kept = new KeptInputs(edits);
    CallMarks marks = new CallMarks(tables.rights().areChecked());
    LookupSql lookups =
        new LookupSql(source -> RegisteredFunction.find(source, conf), authorization, marks);
    new SourceReads(root, lookups, edits, kept, scans).plan(sourceItems);
    explanations.addAll(lookups.explanations());
    settings.bypassCaches();
    if (!scans.isEmpty() || !kept.all().isEmpty()) {
      settings.runAsJob();
    }
    Map<String, Table> shown = new HashMap<>(edits.views());
    shown.putAll(marks.sources());
    Set<String> madeUp = new HashSet<>(edits.views().keySet());
    if (!kept.all().isEmpty()) {
      // Hive checks single columns only for the statement's own plan.
      root.allItems().filter(item -> item.table() != null).forEach(lookups::requireGrant);
    }
    for (KeptRows rows : kept.all()) {
      show(shown);
      shown.put(rows.name, early.plan(rows));
      madeUp.add(rows.name);
      if (kept.isReadWithLateralViews(rows) && Planners.cboPlansLateralView(false)) {
        settings.keepFiltersInPlace();
      }
    }
    show(shown);
    settings.allowPlanningWithoutCbo();
    inputs = new QueryInputs(root, madeUp, conf);
    return edits.applyTo(tree, conf);
  }

  private void show(Map<String, Table> overlayTables) {
    if (!overlayTables.isEmpty()) {
      overlay = new TableOverlay(conf, overlayTables);
    }
  }

  /** Takes the statement's live first tasks, and its live inputs, which Hive authorizes next. */
  public void after(List<? extends Task<?>> roots, @Nullable Set<ReadEntity> read) {
    if (overlay != null) {
      overlay.close();
    }
    settings.restore();
    finishPlan(roots);
    if (!reads || read == null) {
      return;
    }
    read.addAll(early.inputs());
    for (Table table : harmless(() -> QueryInputs.sourcesAmong(read))) {
      if (!ThriftTables.describe(table).isConnectorTable()) {
        throw new DdbQueryException(
            SessionTables.nameOf(table)
                + " would read as empty, because this use of it could not be made a lookup. Call"
                + " ddb_query for it. If the log shows a fault of the metastore, run the query"
                + " again.");
      }
    }
    if (inputs != null) {
      inputs.correct(read);
    }
  }

  private void finishPlan(List<? extends Task<?>> roots) {
    if (inputs == null) {
      return;
    }
    boolean explains = roots.size() == 1 && roots.get(0) instanceof ExplainTask;
    List<Task<?>> own =
        EarlyStages.tasksOf(
            explains ? Reflection.require(roots.get(0).getWork(), "getRootTasks") : roots);
    early.putBefore(own, !explains);
    scans.setIn(own);
    if (explains) {
      own.add(ExplainedReads.stageOf(Lists.map(explanations, Supplier::get)));
    }
  }
}

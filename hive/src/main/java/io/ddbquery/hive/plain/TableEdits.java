package io.ddbquery.hive.plain;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;
import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.session.OverlayTables;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import io.ddbquery.hive.plain.syntax.TableTokens;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveVersionInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts queries in the place of tables. As a rule it edits the statement's text, which is then
 * parsed anew. Where Hive's own tree must be kept, it only renames tables in it, to views of ours.
 * A stored view is never pasted in, for that would change whose rights count: Hive is shown the
 * view with another query.
 */
final class TableEdits {
  /** What of a statement can be changed so that Hive goes on with the change. */
  enum Reach {
    /** Its text, which is parsed anew. */
    TEXT,
    /** Hive's own tree, whose conditions Hive carries over into an UPDATE or a DELETE. */
    TREE,
    /** The names of its tables, because Hive may parse it again from its tokens. */
    TABLE_NAMES;

    /** The statement is as typed unless another hook has changed its tree. */
    static Reach of(QueryBlock root, boolean hasPolicies, boolean isAsTyped) {
      if (hasPolicies || !isAsTyped || is(root.node, "TOK_MERGE")) {
        return TABLE_NAMES;
      }
      if (is(root.node, "TOK_QUERY")) {
        return TEXT;
      }
      // For a storage handler's table, such as Iceberg's, Hive may copy the condition's tokens.
      Table target = root.items().get(0).table();
      return target == null || target.getParameters().containsKey("storage_handler")
          ? TABLE_NAMES
          : TREE;
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);
  private static final String ONE_ROW = "ddb_query_one_row";

  private final QueryBlock root;
  private final Reach reach;
  private final boolean dropsWith;
  private final boolean hasInnerWith;
  private final String database;
  private final Map<FromItem, String> renamed = new LinkedHashMap<>();
  private final Map<FromItem, String> inlined = new LinkedHashMap<>();
  private final Map<String, Table> views = new HashMap<>();
  private final Set<FromItem> unnamedViews = new HashSet<>();
  private final Map<ASTNode, String> grafted = new LinkedHashMap<>();

  TableEdits(QueryBlock root, Reach reach, String database) {
    this.root = root;
    this.reach = reach;
    this.database = database;
    hasInnerWith = CteInlining.hasInnerWith(root);
    // In a view of ours, Hive would give a CTE the masks of a table of the same name.
    dropsWith = (hasInnerWith || reach != Reach.TEXT) && CteInlining.apply(root);
  }

  /** Whether more than the names of a block's tables can change. */
  boolean canEdit(QueryBlock block) {
    return reach == Reach.TEXT
        || block.namedBy() != null
        || mergeOperand()
            .filter(
                operand ->
                    block.withEnclosing().stream()
                        .anyMatch(around -> operand.equals(around.owner())))
            .isPresent();
  }

  /** The subquery after USING in a MERGE, whose text Hive takes as a whole. */
  private Optional<FromItem> mergeOperand() {
    return is(root.node, "TOK_MERGE")
        ? Optional.of(root.items().get(1)).filter(item -> is(item.base, "TOK_SUBQUERY"))
        : Optional.empty();
  }

  void replace(FromItem item, String query) {
    if (canEdit(item.block) || !takesViews()) {
      item.block.text.replace(item.base, "(" + query + ") " + SqlText.name(item.alias));
      if (!canEdit(item.block)) {
        inlined.put(item, query);
      }
    } else {
      List<FieldSchema> columns =
          Lists.map(
              item.block.types.namesOf(item),
              name -> new FieldSchema(name, item.block.types.typeOf(item, name), null));
      String name = rename(item);
      views.put(name, OverlayTables.view(database, name, columns, query));
    }
    changed(item.block);
  }

  /** Hive 2.3 fails on any view in MERGE, UPDATE or DELETE. */
  private boolean takesViews() {
    return is(root.node, "TOK_QUERY") || !HiveVersionInfo.getVersion().startsWith("2.");
  }

  /** The FROM clause for a select of constants: none, unless that would cost the statement CBO. */
  String fromOneRow() {
    if (Planners.cboPlansSelectWithoutFrom()
        || !is(root.node, "TOK_QUERY")
        || !Planners.mayNeedCbo(root, Collections.emptyList())) {
      return "";
    }
    views.computeIfAbsent(ONE_ROW, name -> OverlayTables.oneRow(name, SessionState.get()));
    return " FROM " + ONE_ROW;
  }

  /** Carries an edit out to the item that names the block's view or CTE. */
  void changed(QueryBlock block) {
    FromItem user = block.namedBy();
    if (user == null) {
      return;
    }
    Table view = user.table();
    if (view == null) {
      replace(user, CteInlining.queryOf(user));
      return;
    }
    Table redefined =
        OverlayTables.redefined(view, block.text.between(0, block.text.original.text.length()));
    String name = rename(user);
    if (!user.hasPolicy() && readsRedefined(redefined.getViewExpandedText(), view)) {
      // Under its own name, Hive would take it for a view that reads itself.
      redefined.setTableName(name);
      unnamedViews.add(user);
    }
    views.put(name, redefined);
    if (user.hasPolicy()
        && root.allItems().filter(item -> view.equals(item.table())).count() == 1) {
      // Hive applies a view's masks in a query that names it again.
      views.put(SessionTables.nameOf(view), redefined);
    }
    changed(user.block);
  }

  /** Whether a query reads a redefined copy of this view, as it does to take keys from it. */
  private boolean readsRedefined(String query, Table view) {
    return renamed.entrySet().stream()
        .filter(entry -> views.containsKey(entry.getValue()))
        .filter(entry -> query.contains(SqlText.name(entry.getValue())))
        .anyMatch(
            entry ->
                view.equals(entry.getKey().table())
                    || readsRedefined(
                        requireNonNull(views.get(entry.getValue())).getViewExpandedText(), view));
  }

  /** The uses of stored views that Hive sees under a name of ours, and so checks no columns of. */
  Set<FromItem> unnamedViews() {
    return unnamedViews;
  }

  private String rename(FromItem item) {
    String name = renamed.computeIfAbsent(item, first -> "ddb_query_view_" + renamed.size());
    String database = item.table() == null ? "" : SqlText.name(item.table().getDbName()) + ".";
    item.block.text.replace(
        item.base, database + SqlText.name(name) + " " + SqlText.name(item.alias));
    return name;
  }

  /** Whether a subquery in this block can be given another query, in the text or in the tree. */
  boolean canReplaceQueriesIn(QueryBlock block) {
    return canEdit(block) || reach == Reach.TREE;
  }

  /** Gives a subquery in an expression another query. */
  void replaceQuery(QueryBlock subquery, String query) {
    subquery.text.replace(subquery.node, "(" + query + ")");
    if (!canEdit(subquery)) {
      grafted.put(subquery.node, query);
    }
    changed(subquery);
  }

  /** Puts a table of ours in the place of an item, without its lateral views. */
  void replaceByTable(FromItem item, String name) {
    item.block.text.replace(item.base, qualified(name) + " " + SqlText.name(item.alias));
    if (!canEdit(item.block) && item.isWholeTable()) {
      renamed.put(item, name);
      inlined.remove(item);
    } else if (!canEdit(item.block)) {
      grafted.put(child(item.base, 0), "SELECT * FROM " + qualified(name));
    }
    changed(item.block);
  }

  /** With its database, no CTE can take the name. */
  String qualified(String name) {
    return SqlText.name(database) + "." + name;
  }

  /**
   * The WITH clause for a query that is planned apart from the statement. Empty if one clause
   * cannot say what the statement's names mean.
   */
  Optional<String> withClause() {
    if (dropsWith) {
      return Optional.of("");
    }
    return hasInnerWith ? Optional.empty() : Optional.of(root.with().map(root.text::of).orElse(""));
  }

  /** For the overlay. */
  Map<String, Table> views() {
    return views;
  }

  ASTNode applyTo(ASTNode tree, HiveConf conf) {
    views.forEach(
        (name, view) -> LOG.debug("ddb_query: {} is {}", name, view.getViewExpandedText()));

    if (reach != Reach.TEXT) {
      // Its text is taken first, since a renamed table changes the tree.
      Optional<String> operandText = mergeOperand().map(FromItem::baseText);
      renamed.forEach(
          (item, name) -> {
            if (item.block.namedBy() == null) {
              TableTokens.rename(item.base, name);
            }
          });
      inlined.forEach(
          (item, query) -> {
            if (is(root.node, "TOK_MERGE")) {
              TableTokens.paste(item.base, query);
            } else {
              TableTokens.graft(item.base, query, item.alias, conf);
            }
          });
      grafted.forEach((node, query) -> TableTokens.graftQuery(node, query, conf));
      operandText.ifPresent(text -> TableTokens.retypeSubquery(root.items().get(1).base, text));
      return tree;
    }
    if (!root.text.isEdited()) {
      return tree;
    }
    String text = wholeText();
    LOG.debug("ddb_query: running {}", text);
    ASTNode fresh = new SqlText(text, conf).tree;
    // Hive reads the text of these from the tokens of the statement as typed.
    if (is(tree, "TOK_EXPLAIN")) {
      copyPlace(child(tree, 0), child(fresh, 0));
    }
    for (ASTNode hint : SyntaxTrees.outermost(fresh, "QUERY_HINT")) {
      SyntaxTrees.outermost(tree, "QUERY_HINT").stream()
          .filter(typed -> typed.toStringTree().equals(hint.toStringTree()))
          .forEach(typed -> copyPlace(typed, hint));
    }
    return fresh;
  }

  private static void copyPlace(ASTNode from, ASTNode to) {
    to.setTokenStartIndex(from.getTokenStartIndex());
    to.setTokenStopIndex(from.getTokenStopIndex());
  }

  /** The statement with all edits to its text. */
  String wholeText() {
    return root.text.between(0, root.text.original.text.length());
  }
}

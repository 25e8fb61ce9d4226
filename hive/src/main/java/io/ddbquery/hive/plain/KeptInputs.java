package io.ddbquery.hive.plain;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.hive.plain.keys.Materializer;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.LateralViews;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.plain.query.UsedColumns;
import io.ddbquery.hive.plain.session.KeptRows;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.plain.syntax.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has earlier stages store the parts of a statement that must be computed only once. */
final class KeptInputs implements Materializer {
  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);

  private final TableEdits edits;
  private final List<KeptRows> kept = new ArrayList<>();
  private final Set<KeptRows> readWithLateralViews = new HashSet<>();

  KeptInputs(TableEdits edits) {
    this.edits = edits;
  }

  @Override
  public String fromOneRow() {
    return edits.fromOneRow();
  }

  @Override
  public boolean canMaterialize(FromItem item) {
    if (!Repeatability.ofLateralViews(item)) {
      return canMaterializeAnyPartOf(item.block) && new LateralViews(item).canBeStored();
    }
    return canMaterializeAnyPartOf(item.block)
        || (canKeepRows()
            && (item.isWholeTable()
                || (is(item.base, "TOK_SUBQUERY") && edits.canReplaceQueriesIn(item.block))));
  }

  @Override
  public boolean canMaterialize(QueryBlock subquery) {
    return (canKeepRows() && edits.canReplaceQueriesIn(subquery))
        || (Repeatability.givenItems(subquery)
            && subquery.subqueries().isEmpty()
            && subquery.items().stream()
                .allMatch(item -> Repeatability.of(item) || canMaterialize(item)));
  }

  boolean canMaterializeAnyPartOf(QueryBlock block) {
    return canKeepRows() && edits.canEdit(block);
  }

  @Override
  public void materialize(FromItem item) {
    if (!Repeatability.ofLateralViews(item)) {
      LateralViews views = new LateralViews(item);
      item.block.text.replace(
          item.node, views.readFrom(keep(item.block, views.columns(), views.rows())));
      views.spellOutStars();
      item.markMaterialized(true);
      readWithLateralViews.add(kept.get(kept.size() - 1));
      edits.changed(item.block);
      return;
    }
    String name =
        keepAs(item.block, UsedColumns.mentioned(item), item.baseText() + ownFilter(item));
    edits.replaceByTable(item, name);
    item.markMaterialized(false);
  }

  /** The part of WHERE that drops rows of this item alone, so that they need not be stored. */
  private static String ownFilter(FromItem item) {
    StringJoiner filter = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    if (!item.hasLateralViews() && !item.isNulledAt(QueryBlock.AFTER_JOINS)) {
      item.block.where().stream()
          .filter(
              conjunct -> conjunct.inputs().filter(Collections.singleton(item)::equals).isPresent())
          .forEach(conjunct -> filter.add(conjunct.text()));
    }
    return filter.toString();
  }

  @Override
  public void materialize(QueryBlock subquery) {
    if (edits.canReplaceQueriesIn(subquery)) {
      String column = subquery.types.namesOf(subquery).get(0);
      String table =
          keep(
              subquery,
              Collections.singletonList(column),
              subquery.text.of(subquery.node) + " ddb_in");
      edits.replaceQuery(
          subquery, "SELECT ddb_in." + SqlText.name(column) + " FROM " + table + " ddb_in");
    } else {
      // Its tables can still be renamed.
      subquery.items().stream().filter(item -> !Repeatability.of(item)).forEach(this::materialize);
    }
    subquery.markMaterialized();
  }

  @Override
  public boolean dropCondition(SqlExpression conjunct) {
    boolean possible = edits.canEdit(conjunct.block);
    if (possible) {
      conjunct.block.text.replace(conjunct.node, "true");
      edits.changed(conjunct.block);
    }
    return possible;
  }

  boolean canKeepRows() {
    return edits.withClause().isPresent();
  }

  /** Has an earlier stage store these columns, and gives the table that holds them. */
  String keep(QueryBlock block, List<String> columns, String from) {
    return edits.qualified(keepAs(block, columns, from));
  }

  private String keepAs(QueryBlock block, List<String> columns, String from) {
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + from);
    columns.forEach(column -> select.add(SqlText.name(column)));
    if (columns.isEmpty()) {
      select.add("1");
    }
    KeptRows rows =
        new KeptRows(
            "ddb_query_once_" + kept.size(),
            edits.withClause().orElse(""),
            select.toString(),
            columns.isEmpty() ? Collections.singletonList("ddb_one") : columns,
            block.storedView().isPresent());
    LOG.debug("ddb_query: {} is {}", rows.name, rows.query);
    kept.add(rows);
    return rows.name;
  }

  boolean isReadWithLateralViews(KeptRows rows) {
    return readWithLateralViews.contains(rows);
  }

  /** Each may read those before it. */
  List<KeptRows> all() {
    return kept;
  }
}

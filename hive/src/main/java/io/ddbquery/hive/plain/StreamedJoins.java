package io.ddbquery.hive.plain;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;
import static io.ddbquery.core.access.Predicate.Trait.REQUIRED;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.keys.ItemColumns;
import io.ddbquery.hive.plain.keys.LatestItem;
import io.ddbquery.hive.plain.keys.Predicates;
import io.ddbquery.hive.plain.keys.RowLimit;
import io.ddbquery.hive.plain.keys.SqlValue;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.JoinKind;
import io.ddbquery.hive.plain.query.NoRows;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.plain.query.Star;
import io.ddbquery.hive.plain.query.UsedColumns;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Turns a FROM clause of one item, joined only to sources, into lateral views. That looks each row
 * up as it passes, with no shuffle and no second read.
 */
final class StreamedJoins {
  /** A source with the join that brings it in. */
  private static final class Step {
    final FromItem item;
    final boolean outer;
    final List<SqlExpression> on;

    /** The items before it in the stream. */
    final List<FromItem> earlier;

    Step(FromItem item, FromItem joined, List<FromItem> earlier) {
      this.item = item;
      this.outer = joined.join != JoinKind.INNER;
      this.on = joined.on();
      this.earlier = new ArrayList<>(earlier);
    }

    boolean hasValuesFor(Predicate<SqlValue> predicate) {
      return earlier.containsAll(Predicates.inputsOf(predicate));
    }
  }

  /**
   * Hive walks and prints all that follows a lateral view twice, so a long chain doubles at each.
   */
  private static final int MOST_IN_A_CHAIN = 6;

  private final LookupSql lookups;
  private final TableEdits edits;
  private final KeptInputs kept;

  /** A lateral view can cost a statement CBO, and Hive's old planner lacks some SQL. */
  private final boolean hasOnlyStreams;

  private final boolean needsCbo;
  private final QueryBlock root;

  StreamedJoins(QueryBlock root, LookupSql lookups, TableEdits edits, KeptInputs kept) {
    this.root = root;
    this.lookups = lookups;
    this.edits = edits;
    this.kept = kept;
    hasOnlyStreams = root.allItems().allMatch(StreamedJoins::isInStream);
    needsCbo = Planners.needsCbo(root);
  }

  private static boolean isInStream(FromItem item) {
    return item.block.items().stream().filter(other -> !other.isSource()).count() <= 1;
  }

  /** Returns whether the block's sources have become lateral views. */
  boolean rewrite(QueryBlock block) {
    List<Step> steps = fits(block) ? steps(block) : new ArrayList<>();
    if (steps.isEmpty()) {
      return false;
    }
    FromItem input = steps.get(0).earlier.get(0);
    if (!input.isReady()
        || (needsCbo
            && !steps.stream().allMatch(step -> Planners.cboPlansLateralView(step.outer)))) {
      return false;
    }
    List<SqlExpression> filters = new ArrayList<>();
    Step last = steps.get(steps.size() - 1);
    boolean hasSubquery = !block.subqueries().isEmpty();
    steps.stream()
        .filter(step -> !step.outer && (hasSubquery || !wholeCondition(step).isPresent()))
        .forEach(step -> filters.addAll(step.on));
    filters.addAll(block.where());
    Optional<LatestItem> latest = hasSubquery ? latestItem(last, filters) : Optional.empty();
    boolean canJoinBack =
        kept.canMaterializeAnyPartOf(block) || (steps.size() == 1 && Repeatability.of(input));
    boolean isLong = input.lookupsInStream() + steps.size() > MOST_IN_A_CHAIN;
    boolean mayNeedCbo = !hasOnlyStreams || Planners.mayNeedCbo(root, block.subqueries());
    if (hasSubquery != latest.isPresent() || (canJoinBack && (isLong || mayNeedCbo))) {
      return false;
    }
    latest.ifPresent(found -> filters.remove(found.condition));
    Map<Step, Access<SqlValue>> reads = new LinkedHashMap<>();
    for (Step step : steps) {
      Optional<Access<SqlValue>> access =
          step.equals(last) && latest.isPresent()
              ? latest.map(found -> found.access)
              : access(step, filters);
      // To choose between lookups and a scan, the keys must be counted first.
      if (!access.isPresent()
          || !canBeLateralView(step)
          || (canJoinBack && step.item.source().costs.countsFirst(access.get()))) {
        return false;
      }
      reads.put(step, access.get());
    }
    StringBuilder from = new StringBuilder(input.text());
    for (Step step : steps) {
      from.append(step.outer ? " LATERAL VIEW OUTER " : " LATERAL VIEW ")
          .append(lookups.call(step.item, requireNonNull(reads.get(step))))
          .append(' ')
          .append(SqlText.name(step.item.alias));
    }
    latest.ifPresent(found -> found.inner.markPlanned());
    if (input.index > 0) {
      keepOrderOfStars(block);
    }
    String condition = Lists.join(filters, SqlExpression::text, " AND ");
    Optional<ASTNode> where = block.clause("TOK_WHERE");
    if (where.isPresent()) {
      block.text.replace(child(where.get(), 0), filters.isEmpty() ? "true" : condition);
    } else if (!filters.isEmpty()) {
      from.append(" WHERE ").append(condition);
    }
    block.text.replace(
        child(SyntaxTrees.childrenOfKind(block.node, "TOK_FROM").get(0), 0), from.toString());
    steps.forEach(step -> step.item.markStreamed());
    edits.changed(block);
    return true;
  }

  private boolean fits(QueryBlock block) {
    SqlText typed = block.text.original;
    return block.items().size() > 1
        && edits.canEdit(block)
        && block.outer() == null
        && block.subqueries().size() <= 1
        && block.items().stream().noneMatch(FromItem::hasUsing)
        && !block.selectList().isEmpty()
        // With FROM before SELECT, there is no WHERE right after the joins.
        && typed.start(block.selectList().get(0)) < typed.start(block.items().get(0).node);
  }

  /** There are no steps unless all items but one are sources that can be looked up for that one. */
  private List<Step> steps(QueryBlock block) {
    List<FromItem> items = block.items();
    List<Step> steps = new ArrayList<>();
    FromItem second = items.get(1);
    if (items.size() == 2 && isOpen(items.get(0)) && !second.hasLateralViews()) {
      if (second.join == JoinKind.INNER || second.join == JoinKind.RIGHT) {
        steps.add(new Step(items.get(0), second, items.subList(1, 2)));
      }
      return steps;
    }
    for (FromItem item : items.subList(1, items.size())) {
      // Moved to WHERE, a bare name could also be a later source's.
      boolean canMove =
          item.index == items.size() - 1
              || item.on().stream()
                  .flatMap(on -> on.mentions().stream())
                  .noneMatch(name -> name.bareName().isPresent());
      if (!isOpen(item)
          || !canMove
          || (item.join != JoinKind.INNER && item.join != JoinKind.LEFT)) {
        return new ArrayList<>();
      }
      steps.add(new Step(item, item, items.subList(0, item.index)));
    }
    return steps;
  }

  private boolean isOpen(FromItem item) {
    return item.isUnplanned()
        && item.isWholeTable()
        && !item.hasLateralViews()
        && !NoRows.areNeededOf(item)
        && lookups.policyOf(item).isEmpty();
  }

  /** A lateral view's columns come last, but this source was named first. */
  private static void keepOrderOfStars(QueryBlock block) {
    String stars = Lists.join(block.items(), item -> SqlText.name(item.alias) + ".*", ", ");
    for (ASTNode node : block.ownNodes()) {
      if (SyntaxTrees.is(node, "TOK_ALLCOLREF") && node.getChildCount() == 0) {
        block.text.replace(node, stars);
      }
    }
  }

  /** A call such as hash(*) or a column pattern cannot be spelt out table by table. */
  private static boolean hasFixedOrderOfColumns(QueryBlock block) {
    return block.ownNodes().stream()
        .filter(node -> !SyntaxTrees.is(node, "TOK_ALLCOLREF"))
        .anyMatch(node -> Star.of(block, node).filter(Star::isBare).isPresent());
  }

  private boolean canBeLateralView(Step step) {
    FromItem item = step.item;
    List<String> columns = UsedColumns.mentioned(item);
    boolean convertsTooMuch =
        !columns.equals(UsedColumns.needed(item))
            && (kept.canMaterializeAnyPartOf(item.block) || Repeatability.of(step.earlier.get(0)));
    boolean reordersColumns = item.index == 0 && hasFixedOrderOfColumns(item.block);
    return !convertsTooMuch && !reordersColumns;
  }

  private Optional<LatestItem> latestItem(Step step, List<SqlExpression> filters) {
    return step.outer
        ? Optional.empty()
        : LatestItem.of(columnsOf(step), selected(step), filters, lookups.policyOf(step.item))
            .filter(latest -> latest.access.pushed.stream().allMatch(step::hasValuesFor));
  }

  /** Empty unless each row gives a key of its own. */
  private Optional<Access<SqlValue>> access(Step step, List<SqlExpression> filters) {
    Optional<List<Predicate<SqlValue>>> on = wholeCondition(step);
    if (step.outer) {
      // An outer join keeps no residual filter, so the call must apply the whole ON clause.
      return on.flatMap(predicates -> withLimit(step, predicates));
    }
    List<Predicate<SqlValue>> predicates = new ArrayList<>(on.orElseGet(ArrayList::new));
    // The filters stay in the query, as the residual filter.
    Predicates.onKeys(filters, columnsOf(step)).stream()
        .filter(step::hasValuesFor)
        .forEach(predicates::add);
    List<Predicate<SqlValue>> constants = new ArrayList<>(predicates);
    constants.removeIf(predicate -> predicate.is(PER_ROW));
    // Where constants give the key, the join back serves all rows with one lookup.
    return !on.isPresent() && plan(step, constants).isLookup()
        ? Optional.empty()
        : withLimit(step, predicates).filter(StreamedJoins::isLookupPerRow);
  }

  /**
   * Empty where a limit takes two reads, as min beside max does, for which a stream has no room.
   */
  private Optional<Access<SqlValue>> withLimit(Step step, List<Predicate<SqlValue>> predicates) {
    RowLimit limit =
        RowLimit.of(step.item, lookups.policyOf(step.item))
            .filter(one -> one.conditions.stream().allMatch(step::hasValuesFor))
            .orElse(null);
    if (limit != null) {
      List<Predicate<SqlValue>> all = new ArrayList<>(predicates);
      all.addAll(limit.conditions);
      List<Access<SqlValue>> reads =
          Lists.map(limit.requests(selected(step), all), step.item.source().planner::plan);
      if (reads.stream()
          .allMatch(read -> isLookupPerRow(read) && read.limit != ReadRequest.NO_LIMIT)) {
        return reads.size() == 1 ? Optional.of(reads.get(0)) : Optional.empty();
      }
    }
    return Optional.of(plan(step, predicates));
  }

  /** The ON clause as predicates, if a lookup for each row can apply all of it. */
  private Optional<List<Predicate<SqlValue>>> wholeCondition(Step step) {
    return Predicates.equivalentTo(step.on, columnsOf(step))
        .filter(all -> all.stream().allMatch(step::hasValuesFor))
        .map(all -> Lists.map(all, one -> one.with(REQUIRED)))
        .filter(all -> isLookupPerRow(plan(step, all)));
  }

  private ItemColumns columnsOf(Step step) {
    return ItemColumns.of(step.item, lookups.policyOf(step.item));
  }

  private static List<Column> selected(Step step) {
    return LookupSql.columnsNamed(step.item, UsedColumns.mentioned(step.item));
  }

  private static Access<SqlValue> plan(Step step, List<Predicate<SqlValue>> predicates) {
    return step.item.source().planner.plan(ReadRequest.of(selected(step), predicates));
  }

  private static boolean isLookupPerRow(Access<SqlValue> access) {
    return access.isLookup() && access.isPerRow();
  }
}

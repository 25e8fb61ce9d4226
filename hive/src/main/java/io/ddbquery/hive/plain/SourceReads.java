package io.ddbquery.hive.plain;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.keys.KeyQuery;
import io.ddbquery.hive.plain.keys.KeySearch;
import io.ddbquery.hive.plain.keys.RowLimit;
import io.ddbquery.hive.plain.keys.SqlValue;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.NoRows;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.session.ScanTasks;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the planner how to read each source in a statement, and puts the answer in the source's
 * place. One source can give the keys of the next, so it goes round until none is left.
 */
final class SourceReads {
  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);

  private final QueryBlock root;
  private final LookupSql lookups;
  private final TableEdits edits;
  private final KeptInputs kept;
  private final StreamedJoins streams;
  private final ScanSql scans;

  /** Why the latest attempt at each source failed. */
  private final Map<FromItem, DdbQueryException> refusals = new HashMap<>();

  SourceReads(
      QueryBlock root, LookupSql lookups, TableEdits edits, KeptInputs kept, ScanTasks tasks) {
    scans = new ScanSql(lookups, kept, tasks);
    this.root = root;
    this.lookups = lookups;
    this.edits = edits;
    this.kept = kept;
    streams = new StreamedJoins(root, lookups, edits, kept);
  }

  /** Hive rebuilds a materialized view without the hook, and would find the source empty. */
  static void refuseInMaterializedView(FromItem item) {
    if (!hasConnector(item)) {
      throw new DdbQueryException(
          "a materialized view cannot read "
              + item.source().source.name()
              + ", because Hive cannot know when DynamoDB changes. Use a view, or CREATE TABLE AS"
              + " SELECT.");
    }
  }

  void plan(List<FromItem> sources) {
    if (lookups.hasPolicies()) {
      root.allItems().filter(item -> item.table() != null).forEach(this::notePolicy);
    }
    sources.forEach(lookups::requireGrant);
    List<FromItem> open = new ArrayList<>(sources);
    // A subquery that stands by itself may give a bound to a source around it.
    open.sort(
        Comparator.comparing(
            item ->
                item.block.withEnclosing().stream()
                    .noneMatch(block -> block.outer() != null && !block.isCorrelated())));
    while (!open.isEmpty()) {
      if (open.stream().noneMatch(this::lookUp) && open.stream().noneMatch(this::readWithoutKey)) {
        throw requireNonNull(
            refusals.get(sources.stream().filter(open::contains).findFirst().get()));
      }
      open.removeIf(item -> !item.isUnplanned());
    }
    edits.unnamedViews().forEach(lookups::requireGrant);
  }

  private void notePolicy(FromItem item) {
    Authorization.Policy policy = lookups.policyOf(item);
    if (!item.isSource() && !policy.isEmpty()) {
      item.markPolicy();
    }
    List<String> expressions = new ArrayList<>(policy.masks.values());
    policy.rowFilter.ifPresent(expressions::add);
    if (!expressions.stream().allMatch(one -> Repeatability.of(item.block, one))) {
      item.markVarying();
    }
  }

  private boolean lookUp(FromItem item) {
    try {
      requireWhole(item);
      if (NoRows.areNeededOf(item)) {
        Access<SqlValue> nothing =
            item.source().planner.withoutKey(ReadRequest.noRows(lookups.selected(item)));
        return replace(item, lookups.rows(item, nothing, edits.fromOneRow()));
      }
      if (streams.rewrite(item.block)) {
        return true;
      }
      KeySearch search = new KeySearch(item, lookups.selected(item), lookups.policyOf(item), kept);
      StringJoiner union = new StringJoiner(" UNION ALL ");
      for (KeyQuery keys : search.run()) {
        String rows = scans.cheapest(item, keys);
        union.add(LookupSql.onceEach(rows, search.duplicatesBy(keys)));
      }
      if (union.length() == 0) {
        throw search.refusal();
      }
      return replace(item, union.toString());
    } catch (DdbQueryException e) {
      refusals.put(item, e);
      return false;
    }
  }

  private static void requireWhole(FromItem item) {
    if (!item.isWholeTable()) {
      throw new DdbQueryException(
          item.source().source.name()
              + " is read by key, and takes no TABLESAMPLE, AS OF or table properties. Leave that"
              + " out.");
    }
  }

  private boolean readWithoutKey(FromItem item) {
    try {
      requireWhole(item);
      List<Column> columns = lookups.selected(item);
      ReadRequest<SqlValue> request =
          RowLimit.of(item, lookups.policyOf(item))
              .flatMap(limit -> limit.withoutKey(columns))
              .orElseGet(() -> ReadRequest.of(columns, Collections.emptyList()));
      Access<SqlValue> access = item.source().planner.withoutKey(request);
      switch (access.kind) {
        case PREVIEW:
          return replace(item, lookups.rows(item, access, edits.fromOneRow()));
        case SCAN:
          return replace(item, scans.scan(item, access));
        default:
          return access.kind == Access.Kind.CONNECTOR && leaveToConnector(item);
      }
    } catch (DdbQueryException e) {
      refusals.put(item, e);
      return hasConnector(item) && leaveToConnector(item);
    }
  }

  private boolean leaveToConnector(FromItem item) {
    LOG.info(
        "Leaving {} to its connector. {}",
        item.source().source.name(),
        requireNonNull(refusals.get(item)).getMessage());
    item.markPlanned();
    return true;
  }

  private boolean replace(FromItem item, String rows) {
    edits.replace(item, lookups.withAllColumns(item, rows));
    item.markPlanned();
    return true;
  }

  private static boolean hasConnector(FromItem item) {
    return SessionTables.hasConnector(item.source().source.table);
  }
}

package io.ddbquery.hive.plain;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.CountFirst;
import io.ddbquery.core.access.ScanCosts;
import io.ddbquery.core.access.ScanSplit;
import io.ddbquery.hive.plain.keys.KeyQuery;
import io.ddbquery.hive.plain.keys.SqlValue;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.session.ScanTasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Writes the reads that may scan: a whole table, or a join that counts its keys first. */
final class ScanSql {
  private final LookupSql lookups;
  private final KeptInputs kept;
  private final ScanTasks tasks;

  ScanSql(LookupSql lookups, KeptInputs kept, ScanTasks tasks) {
    this.lookups = lookups;
    this.kept = kept;
    this.tasks = tasks;
  }

  String scan(FromItem item, Access<SqlValue> access) {
    lookups.explain(() -> item.source().explain(access));
    return scan(item, access, kept.fromOneRow());
  }

  /** It reads nothing if the FROM clause has no row. */
  private String scan(FromItem item, Access<SqlValue> access, String fromClause) {
    ScanSplit split = item.source().costs.split(1);
    String call = lookups.unexplainedCall(item, access, "part", String.valueOf(split.segments));
    String parts =
        String.format(
            "SELECT posexplode(split(space(%s), ' ')) AS (part, blank)%s",
            split.segments - 1, fromClause);
    tasks.add(split);
    // The rows of one explode stay in one task, unless a shuffle shares them out.
    String shared =
        split.tasks == 1
            ? parts
            : "SELECT part, 1 AS spacer FROM (SELECT part FROM ("
                + parts
                + ") ddb_parts GROUP BY part) ddb_shared";
    return "SELECT " + call + " FROM (" + shared + ") ddb_segments";
  }

  /** The lookups for these keys, or a scan where that costs fewer read units. */
  String cheapest(FromItem item, KeyQuery keys) {
    ScanCosts costs = item.source().costs;
    Access<SqlValue> access = costs.cheaper(keys.access);
    if (access.kind == Access.Kind.SCAN) {
      return scan(item, access);
    }
    return Optional.of(access)
        .filter(lookup -> kept.canKeepRows() && keys.hasOnlyKeys())
        .flatMap(lookup -> costs.countFirst(lookup, Long.MAX_VALUE))
        .filter(CountFirst::mayScan)
        .map(choice -> countFirst(item, keys, choice))
        .orElseGet(() -> lookups.rows(item, access, keys.fromClause(kept::fromOneRow)));
  }

  /**
   * An earlier stage stores the distinct keys, up to the threshold, each with its number and their
   * count. Below the threshold they are all looked up. Otherwise the last of them starts the scan.
   */
  private String countFirst(FromItem item, KeyQuery keys, CountFirst<SqlValue> choice) {
    lookups.explain(() -> item.source().explain(choice));
    long threshold = Math.min(choice.threshold, Integer.MAX_VALUE);
    List<String> columns = new ArrayList<>(keys.columnNames());
    String counted =
        String.format(
            "(SELECT *, count(*) OVER () AS total, row_number() OVER () AS place FROM (SELECT *"
                + " FROM (%s) ddb_groups WHERE %s LIMIT %s) ddb_first) ddb_counted",
            keys.distinctKeys(kept::fromOneRow),
            Lists.join(columns, name -> name + " IS NOT NULL", " AND "),
            threshold);
    Collections.addAll(columns, "total", "place");
    String table = kept.keep(item.block, columns, counted);
    return String.format(
        "SELECT %s FROM %s WHERE total < %s UNION ALL %s",
        lookups.unexplainedCall(item, choice.lookup),
        table,
        threshold,
        scan(item, choice.scan, " FROM " + table + " WHERE place = " + threshold));
  }
}

package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.settings.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the calls of one statement among which the total of each table is split. */
public final class TableUses {
  /** In place of a table that each row names, and that so may be any. */
  private static final String ANY = "";

  private final Map<String, Integer> calls = new HashMap<>();

  /** A call that has no total, or has a ledger, takes no share. */
  public TableUses(List<LookupPlan> statement) {
    statement.stream()
        .filter(plan -> plan.settings.splitsTotal())
        .forEach(plan -> calls.merge(tableOf(plan), 1, Integer::sum));
  }

  /** How many calls may read the table of this one, itself included. */
  public int sharingWith(LookupPlan call) {
    String table = tableOf(call);
    int sharing =
        table.equals(ANY)
            ? calls.values().stream().mapToInt(Integer::intValue).sum()
            : calls.getOrDefault(table, 0) + calls.getOrDefault(ANY, 0);
    return Math.max(1, sharing);
  }

  /** For an engine that could not find the calls. To read on could pass the total. */
  public static DdbQueryException uncounted() {
    return new DdbQueryException(
        String.format(
            "the calls of this query that share %s cannot be counted. Set %s on the source or its"
                + " database.",
            Setting.MAX_TOTAL_READ_UNITS, Setting.LEDGER_TABLE));
  }

  /** A table's name and its ARN may be one table. */
  private static String tableOf(LookupPlan plan) {
    String table = plan.fixedTable();
    return table == null ? ANY : table.substring(table.lastIndexOf('/') + 1);
  }
}

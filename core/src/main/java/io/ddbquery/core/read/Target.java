package io.ddbquery.core.read;

import io.ddbquery.core.Lists;
import java.util.Collections;
import java.util.List;

/**
 * What many reads have in common. There is one instance for each in a task, so they compare by
 * identity.
 */
public final class Target {
  /** Comparing each attribute with more names than this would cost more than it saves. */
  private static final int MOST_COMPARED = 32;

  public final TableSchema table;
  public final IndexSchema index;
  public final boolean consistent;
  public final boolean descending;

  /** The attributes to return, which include the keys; empty for whole items. */
  public final List<String> projection;

  /** In any case, the attributes that are of use; empty for all. */
  private final String[] used;

  public Target(
      TableSchema table,
      IndexSchema index,
      boolean consistent,
      boolean descending,
      List<String> projection) {
    this(table, index, consistent, descending, projection, Collections.emptyList());
  }

  /** DynamoDB cannot project a name in any case. Whole items come, of which only these are used. */
  public Target(
      TableSchema table,
      IndexSchema index,
      boolean consistent,
      boolean descending,
      List<String> projection,
      List<String> usedInAnyCase) {
    this.used =
        usedInAnyCase.size() > MOST_COMPARED ? new String[0] : usedInAnyCase.toArray(new String[0]);
    this.table = table;
    this.index = index;
    this.consistent = consistent;
    this.descending = descending;
    this.projection = Lists.copyOf(projection);
  }

  /** False for an attribute of a response that need not be parsed. */
  public boolean uses(String attribute) {
    for (String name : used) {
      if (name.equalsIgnoreCase(attribute)) {
        return true;
      }
    }
    return used.length == 0;
  }

  /** Names what owns the read capacity: the table, or a global index. */
  public String capacityOwner() {
    return (index.global ? "index " + index.name + " of " : "") + "table " + table.name;
  }
}

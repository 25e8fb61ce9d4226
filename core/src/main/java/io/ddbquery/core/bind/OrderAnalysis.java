package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.value.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether the sort key can give a call's order, and what the task must add to it. */
final class OrderAnalysis {
  private final TableSchema table;

  /** Names the table or the index. */
  private final String subject;

  private final List<KeyBinding> keys;
  private final KeyParts parts;
  private final boolean descending;
  private final boolean perPartition;
  private final boolean withTies;

  OrderAnalysis(
      TableSchema table,
      String subject,
      List<KeyBinding> keys,
      KeyParts parts,
      boolean descending,
      boolean perPartition,
      boolean withTies) {
    this.perPartition = perPartition;
    this.withTies = withTies;
    this.table = table;
    this.subject = subject;
    this.keys = keys;
    this.parts = parts;
    this.descending = descending;
  }

  /** Null if the stored order will do. Throws if the key cannot give this order. */
  @Nullable KeyOrder of(@Nullable Column orderBy) {
    if (orderBy == null) {
      return descending && !withTies ? ofLeadingCounter() : null;
    }
    KeyBinding key =
        Lists.find(keys, next -> !next.key.partition && holds(next, orderBy))
            .orElseThrow(
                () ->
                    table.error(
                        String.format(
                            "ORDER BY names %s, which is not the sort key of %s. Sort in the outer"
                                + " query",
                            orderBy.name, subject)));
    boolean scattered = false;
    for (KeyBinding earlier : keys.subList(0, keys.indexOf(key))) {
      if (!(perPartition && earlier.key.partition) && !earlier.isTiedBy(Operator.EQ::equals)) {
        throw needsEquality(orderBy, earlier.key.name);
      }
      scattered |=
          !earlier.key.partition
              && Stream.concat(earlier.columns.stream(), earlier.templateParts())
                  .anyMatch(part -> !part.spelling.isUnique());
    }
    if (orderBy.readsWhole(key.key.name)) {
      KeyPart whole = parts.whole(orderBy, key.key).orElse(null);
      return whole == null || key.isTiedBy(Operator.EQ::equals) ? null : ofPart(whole, scattered);
    }
    for (KeyPart part : key.templateParts().collect(Collectors.toList())) {
      if (part.isOf(orderBy)) {
        return part.has(Operator.EQ::equals) ? null : ofPart(part, scattered);
      }
      if (!part.has(Operator.EQ::equals)) {
        throw needsEquality(orderBy, requireNonNull(part.column).name);
      }
      scattered |= !part.spelling.isUnique();
    }
    return null;
  }

  private static boolean holds(KeyBinding key, Column column) {
    return column.readsWhole(key.key.name)
        || key.templateParts().anyMatch(part -> part.isOf(column));
  }

  private @Nullable KeyOrder ofPart(KeyPart part, boolean scattered) {
    Column column = requireNonNull(part.column);
    if (!part.spelling.keepsOrder()) {
      throw table.error(
          "ORDER BY "
              + column.name
              + " cannot be followed, because its text in "
              + part.key.name
              + " does not sort as its values do. "
              + (column.type.isText() && part.key.type == Value.Type.N
                  ? "Declare it as a number, or sort"
                  : "Sort")
              + " in the outer query");
    }
    // Text that does not convert has no place in the order, so it has to be looked at.
    boolean converted = part.key.type == Value.Type.S && !column.type.isText();
    return scattered || converted || withTies ? parts.order(part, descending, scattered) : null;
  }

  /** The long form names no column to order by, but a counter in its source can overflow too. */
  private @Nullable KeyOrder ofLeadingCounter() {
    return keys.stream()
        .filter(key -> !key.key.partition)
        .limit(1)
        .flatMap(key -> key.templateParts().limit(1))
        .filter(part -> requireNonNull(part.column).width() > 0 && part.spelling.keepsOrder())
        .map(part -> parts.order(part, true, false))
        .findFirst()
        .orElse(null);
  }

  private DdbQueryException needsEquality(Column orderBy, String open) {
    return table.error(
        String.format(
            "ORDER BY %s needs = on %s, and cannot go with IN or a range there. Sort in the outer"
                + " query",
            orderBy.name, open));
  }
}

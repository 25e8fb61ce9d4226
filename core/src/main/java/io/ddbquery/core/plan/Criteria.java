package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call asks of its table, apart from the columns. An operand that is NULL is not given. */
public final class Criteria implements Serializable {
  private static final long serialVersionUID = 1L;

  public final Operand table;
  public final Operand index;
  public final List<PlannedCondition> conditions;

  /** The values of the key attributes in order, for a short form with no WHERE. */
  public final List<Operand> keys;

  /** With those values: the columns that may turn out to be the key's. */
  public final List<Column> keyColumns;

  public final @Nullable PlannedScan scan;
  public final @Nullable Column orderBy;
  public final Operand descending;
  public final Operand limit;
  public final Operand consistentRead;

  /** Whether the order and the limit hold within each value of the partition key. */
  public final boolean perPartition;

  /** Whether the items that tie with the last one under the limit are given too. */
  public final boolean withTies;

  /** Whether an index may be read that nobody has named. The long form never allows it. */
  public final boolean choosesIndex;

  Criteria(
      Operand table,
      Operand index,
      List<PlannedCondition> conditions,
      List<Operand> keys,
      List<Column> keyColumns,
      @Nullable PlannedScan scan,
      @Nullable Column orderBy,
      Operand descending,
      Operand limit,
      Operand consistentRead,
      boolean perPartition,
      boolean withTies,
      boolean choosesIndex) {
    this.table = table;
    this.index = index;
    this.conditions = Lists.copyOf(conditions);
    this.keys = Lists.copyOf(keys);
    this.keyColumns = Lists.copyOf(keyColumns);
    this.scan = scan;
    this.orderBy = orderBy;
    this.descending = descending;
    this.limit = limit;
    this.consistentRead = consistentRead;
    this.perPartition = perPartition;
    this.withTies = withTies;
    this.choosesIndex = choosesIndex;
  }

  /** The argument slots that each row has to fill. */
  public IntStream usedSlots() {
    Stream<Operand> values =
        Stream.concat(
            keys.stream(), conditions.stream().flatMap(condition -> condition.values.stream()));
    Stream<Operand> counts =
        scan == null ? Stream.of(limit) : Stream.of(limit, scan.number, scan.total);
    return Stream.concat(shapeOperands(), Stream.concat(values, counts))
        .filter(operand -> !operand.isLiteral())
        .mapToInt(operand -> operand.slot);
  }

  /** The operands that say where and how to look, as against the values to look for. */
  public Stream<Operand> shapeOperands() {
    return Stream.concat(
        Stream.of(table, index, descending, consistentRead),
        conditions.stream()
            .flatMap(
                condition ->
                    Stream.of(condition.attribute, condition.operator, condition.attributeType)));
  }

  public String table(@Nullable Object[] row) {
    Object name = table.in(row);
    if (name == null || !Setting.TABLE_NAME.accepts(name.toString())) {
      throw new DdbQueryException(
          String.format(
              "tableName must be %s, found %s.",
              Setting.TABLE_NAME.allowed(), name == null ? "NULL" : Texts.quote(name.toString())));
    }
    return name.toString();
  }

  public @Nullable String index(@Nullable Object[] row) {
    Object name = index.in(row);
    return name == null || name.toString().isEmpty() ? null : name.toString();
  }

  public boolean descending(@Nullable Object[] row) {
    return flag("descending", descending.in(row), false);
  }

  public boolean consistentRead(@Nullable Object[] row, Settings settings) {
    return flag("consistentRead", consistentRead.in(row), settings.flag(Setting.CONSISTENT_READ));
  }

  /** {@link Long#MAX_VALUE} if there is none. */
  public long limit(@Nullable Object[] row) {
    Object given = limit.in(row);
    if (given == null) {
      return Long.MAX_VALUE;
    }
    if (given instanceof Long && (Long) given >= 0) {
      return (Long) given;
    }
    if (!given.toString().matches("\\d{1,18}")) {
      throw new DdbQueryException(
          "limit must be a whole number from 0 up, found " + Texts.quote(given.toString()) + ".");
    }
    return Long.parseLong(given.toString());
  }

  private static boolean flag(String field, @Nullable Object given, boolean otherwise) {
    if (given != null && !given.toString().matches("(?i)true|false")) {
      throw new DdbQueryException(
          field + " must be true or false, found " + Texts.quote(given.toString()) + ".");
    }
    return given == null ? otherwise : Boolean.parseBoolean(given.toString());
  }
}

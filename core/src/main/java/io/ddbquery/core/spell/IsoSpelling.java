package io.ddbquery.core.spell;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Order;
import io.ddbquery.core.value.Times;
import io.ddbquery.core.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A time in a text key with no format. All that is known is that it starts with its local day. */
final class IsoSpelling implements Spelling {
  private static final BigDecimal WIDEST_OFFSET =
      BigDecimal.valueOf(ZoneOffset.MAX.getTotalSeconds());

  private final Column column;
  private final BigDecimal step;

  /** The step is the seconds between neighbouring values of the column. */
  IsoSpelling(Column column, BigDecimal step) {
    this.column = column;
    this.step = step;
  }

  @Override
  public @Nullable Value spell(Value value) {
    return column.type.kind == DataType.Kind.DATE ? day(value.decimal()) : null;
  }

  @Override
  public boolean isOnly(Value value) {
    return false;
  }

  /** A string in ISO 8601 is also looked up as it was typed. One in SQL's form says nothing. */
  @Override
  public List<Value> partitionKeys(Object given, Value value) {
    List<Value> keys = new ArrayList<>(Spelling.super.partitionKeys(given, value));
    if (given instanceof String && !given.toString().contains(" ")) {
      keys.add(Value.string(given.toString()));
    } else if (column.type.kind == DataType.Kind.TIMESTAMP) {
      throw new DdbQueryException(
          String.format(
              "column %s is a timestamp in a text partition key, which has no single spelling. Set"
                  + " %s to its pattern, such as yyyy-MM-dd'T'HH:mm:ss'Z'.",
              column.name, Setting.FORMAT.keyFor(column.name)));
    }
    return keys;
  }

  /** The key's day says nothing of its offset, so a later key may lie in any zone. */
  @Override
  public Value reach(Value stored, boolean descending) {
    LocalDate day = LocalDate.parse(stored.text().substring(0, "yyyy-MM-dd".length()));
    BigDecimal start = Times.toEpochSeconds(Times.startOf(day));
    BigDecimal edge =
        descending ? start.add(Times.DAY).add(WIDEST_OFFSET) : start.subtract(WIDEST_OFFSET);
    return Value.number(edge.divide(step, 0, RoundingMode.FLOOR).multiply(step));
  }

  @Override
  public Interval range(Interval values) {
    BigDecimal first = values.firstMultiple(step);
    BigDecimal last = values.lastMultiple(step);
    Value lastDay = last == null ? null : day(last.add(step).add(WIDEST_OFFSET));
    return Interval.ALL
        .above(first == null ? null : day(first.subtract(WIDEST_OFFSET)), false)
        .below(lastDay == null ? null : Order.successor(lastDay).orElse(null), true);
  }

  private static @Nullable Value day(BigDecimal seconds) {
    Instant instant = Times.fromEpochSeconds(seconds);
    return instant == null ? null : Value.string(Times.dayOf(instant).toString());
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  @Override
  public boolean isTight() {
    return false;
  }
}

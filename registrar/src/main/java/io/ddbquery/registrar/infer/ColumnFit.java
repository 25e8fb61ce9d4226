package io.ddbquery.registrar.infer;

import io.ddbquery.core.bind.SourceRows;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.math.BigDecimal;
import java.util.Optional;

/** Reads sampled rows as a query would, to see whether a column holds their values. */
public final class ColumnFit {
  private final Sample rows;
  private final SourceRows reading;

  public ColumnFit(Sample rows, TableLayout layout) {
    this.rows = rows;
    this.reading = rows.seenThrough(layout);
  }

  /** The first value that does not fit, with the fix. */
  public Optional<String> mismatch(Column column, boolean givesNull) {
    Converter converter = reading.converter(column);
    for (Item item : rows.items) {
      try {
        converter.convert(Value.map(item));
      } catch (Mismatch mismatch) {
        String why =
            "column "
                + column.name
                + ": "
                + mismatch.explain(rows.table.name, rows.table.primary.keyNames(), item).reason();
        return Optional.of(
            givesNull ? why.replaceFirst(", or set \\S+$", ", or it stays NULL.") : why);
      }
    }
    return Optional.empty();
  }

  /** For a column with no mismatch: a decimal drops digits without a word. */
  public Optional<String> rounding(Column column) {
    Converter converter = reading.converter(column);
    for (Item item : rows.items) {
      Object read = converter.convert(Value.map(item));
      Value stored = read instanceof BigDecimal ? column.storedIn(item).asNumber() : null;
      if (stored != null && stored.decimal().compareTo((BigDecimal) read) != 0) {
        return Optional.of(
            String.format(
                "column %s is %s, which rounds some sampled values. Give it a larger scale, or"
                    + " declare it as string.",
                column.name, column.type));
      }
    }
    return Optional.empty();
  }
}

package io.ddbquery.core.bind;

import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Converters;
import io.ddbquery.core.convert.EngineValues;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.value.Item;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Sees sampled items as a query of the source would, for checks that run outside any engine. */
public final class SourceRows {
  /** Something about a key that a lookup gets wrong, or does at a cost. */
  public static final class Finding {
    /** Whether lookups miss items or fail. If not, this is a warning. */
    public final boolean fails;

    public final String message;

    Finding(boolean fails, String message) {
      this.fails = fails;
      this.message = message;
    }
  }

  private final TableLayout layout;
  private final TableSchema table;
  private final Membership membership;
  private final ItemFilter filter;

  /** Throws if the source's condition is wrong. Items that expire before now are no rows. */
  public SourceRows(TableLayout layout, TableSchema table, Instant now) {
    this.layout = layout;
    this.table = table;
    membership = Membership.of(layout, now);
    filter =
        new KeyParts(table, membership.templates, ChronoUnit.NANOS, () -> {}).rowsOf(membership);
  }

  /** Whether the item fits the source's templates, condition and TTL. */
  public boolean isRow(Item item) {
    return filter.test(item);
  }

  /** Reads the column from a whole item, given as a map value. It throws {@link Mismatch}. */
  public Converter converter(Column column) {
    return Converters.strict(EngineValues.JDK).withKeys(table.allKeyNames()).of(column);
  }

  /** Checks how the keys of these rows are spelt. Throws if a template does not suit its key. */
  public List<Finding> auditKeys(IndexSchema index, List<Item> rows) {
    return KeyAudit.of(layout, table, index, rows);
  }
}

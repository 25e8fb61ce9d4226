package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.rights.SiteList;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a task needs to know of one call. It travels as one string, which holds no secret. */
public final class LookupPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  public final List<Column> columns;
  public final Criteria criteria;
  public final Membership membership;
  public final Settings settings;

  /** The level that named the table. */
  private final String origin;

  /** The table that the columns were made for, if they came from the catalog or the session. */
  private final @Nullable String onlyTable;

  /** The tables that rows may name, where grants bind the user. */
  private final @Nullable SiteList openTables;

  /** Whether errors and logs must show no stored value or key. */
  public final boolean confidential;

  LookupPlan(
      List<Column> columns,
      Criteria criteria,
      Membership membership,
      Settings settings,
      String origin,
      @Nullable String onlyTable) {
    this.columns = Lists.copyOf(columns);
    this.criteria = criteria;
    this.membership = membership;
    this.origin = origin;
    this.onlyTable = onlyTable;
    String table = fixedTable();
    this.settings = table == null ? settings : settings.forResource(table);
    openTables = null;
    confidential = false;
  }

  private LookupPlan(LookupPlan plan, @Nullable SiteList openTables, boolean confidential) {
    columns = plan.columns;
    criteria = plan.criteria;
    membership = plan.membership;
    settings = plan.settings;
    origin = plan.origin;
    onlyTable = plan.onlyTable;
    this.openTables = openTables;
    this.confidential = confidential;
  }

  LookupPlan limitedTo(SiteList tables) {
    return new LookupPlan(this, tables, confidential);
  }

  LookupPlan confidential() {
    return new LookupPlan(this, openTables, true);
  }

  /** The table that this row reads. */
  public String table(@Nullable Object[] row) {
    String table = criteria.table(row);
    if (openTables != null) {
      openTables.requireOpen(table);
    }
    if (onlyTable != null && !onlyTable.equals(table)) {
      throw new DdbQueryException(
          String.format(
              "tableName is %s, but the mappings come from %s, which describes table %s. Give"
                  + " hiveDdbColumnMapping and hiveTypeMapping, or a source for %s.",
              table, origin, onlyTable, table));
    }
    return table;
  }

  /** The table, if planning knows that every row reads the same one. */
  public @Nullable String fixedTable() {
    return criteria.table.literal == null ? onlyTable : criteria.table.literal.toString();
  }

  /** Whether a value that does not fit its column reads as NULL. */
  public boolean mismatchGivesNull() {
    return settings.mismatchGivesNull() || columns.stream().anyMatch(Column::listsMismatches);
  }

  public String encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  /** Only for text from {@link #encode} in the same query. A plan is never stored. */
  public static LookupPlan decode(String encoded) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(encoded)))) {
      return (LookupPlan) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new DdbQueryException(
          "this task cannot read its plan. Check that every node has the same ddb-query.jar.", e);
    }
  }

  /** What is read and as whom, and where each choice came from. */
  @Override
  public String toString() {
    String table =
        criteria.table.isLiteral()
            ? "table " + criteria.table.literal + " from " + origin
            : "table from each row";
    String index = criteria.index.literal == null ? "" : ", index " + criteria.index.literal;
    return Texts.oneLine(
        (criteria.scan == null ? "" : "scan of ") + table + index + ", " + settings);
  }
}

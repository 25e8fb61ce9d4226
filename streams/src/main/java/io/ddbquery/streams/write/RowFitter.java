package io.ddbquery.streams.write;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.SchemaMode;
import io.ddbquery.streams.fit.Fit;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.fit.PerSchema;
import io.ddbquery.streams.orc.OrcRowFile;
import io.ddbquery.streams.table.StoredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fits rows to a table: its columns in order, then its partition columns. Under ADD_COLUMNS, its
 * columns grow with the rows'.
 */
final class RowFitter {
  private final WriteRequest request;
  private final StoredTable table;
  private final Schema keys;
  private final Map<String, @Nullable Object> fixed = new LinkedHashMap<>();
  private final Map<Object, String> names = new HashMap<>();
  private Schema columns;
  private PerSchema<UnaryOperator<Row>> fits = new PerSchema<>(this::fitFor);

  RowFitter(WriteRequest request, StoredTable table) {
    this.request = request;
    this.table = table;
    this.keys = table.keys.schema;
    this.columns = table.columns();
    if (request.format != null && request.format != table.format) {
      throw new DdbQueryException(
          String.format(
              "%s is stored as %s, not %s. Leave format(...) out.",
              table.name, table.format, request.format));
    }
    if ((request.partitionedBy != null && !request.partitionedBy.equals(keys.names()))
        || !keys.names().containsAll(request.fixedValues.keySet())) {
      throw new DdbQueryException(
          String.format(
              "%s is partitioned by %s. Name those columns in partitionedBy(...) and"
                  + " partition(...), or leave them out.",
              table.name, keys.names()));
    }
    try {
      request.fixedValues.forEach((key, value) -> fixed.put(key, table.keys.coerce(value, key)));
    } catch (Misfit misfit) {
      throw misfit.explain("write to " + table.name);
    }
  }

  /** Of the files. It is another object once it has grown. */
  Schema columns() {
    return columns;
  }

  /** Throws {@link Misfit}. */
  Row fit(Row row) {
    Row fitted = fits.of(row.schema()).apply(row);
    if (table.format == Format.ORC) {
      for (int i = 0; i < columns.size(); i++) {
        if (OrcRowFile.cannotHold(fitted.get(i))) {
          throw new Misfit(
                  "holds a time in the last second of 1969, which ORC would store a second late."
                      + " Drop its fraction, or use Parquet.")
              .inField(columns.names().get(i));
        }
      }
    }
    return fitted;
  }

  private UnaryOperator<Row> fitFor(Schema own) {
    Schema extra = own.filter(name -> !columns.has(name) && !keys.has(name));
    if (request.schemaMode == SchemaMode.ADD_COLUMNS && extra.size() > 0) {
      NewTable.requirePlainNames(extra, table.name);
      columns = columns.plus(Schema.of(Lists.map(extra.names(), Texts::lower), extra.types()));
      fits = new PerSchema<>(this::fitFor);
    }
    Fit fit =
        request.schemaMode == SchemaMode.ADD_COLUMNS
            ? Fit.FILLING
            : Fit.valueOf(request.schemaMode.name());
    Schema lacking = keys.filter(key -> fixed.containsKey(key) && !own.has(key));
    Schema filled = own.plus(lacking);
    UnaryOperator<Row> fitting = fit.rows(filled, columns.plus(keys));
    if (fixed.isEmpty()) {
      return fitting;
    }
    return row -> {
      List<@Nullable Object> values = new ArrayList<>(row.values());
      lacking.names().forEach(key -> values.add(fixed.get(key)));
      return withFixedValues(fitting.apply(Row.of(filled, values.toArray())));
    };
  }

  private Row withFixedValues(Row row) {
    fixed.forEach(
        (key, value) -> {
          if (!Objects.equals(value, "".equals(row.get(key)) ? null : row.get(key))) {
            throw new Misfit(
                    String.format(
                        "holds %s, but partition(...) says %s. Leave one of them out.",
                        Texts.shorten(String.valueOf(row.get(key))), value))
                .inField(key);
          }
        });
    return row;
  }

  /**
   * The name of a fitted row's partition, which is empty if the table has none. Throws {@link
   * Misfit}.
   */
  String partitionOf(Row fitted) {
    if (keys.size() == 0) {
      return "";
    }
    int first = columns.size();
    Object values =
        keys.size() == 1
            ? fitted.get(first)
            : new ArrayList<>(fitted.values().subList(first, first + keys.size()));
    String name = names.get(values);
    if (name == null) {
      name = table.keys.name(fitted.values().subList(first, first + keys.size()));
      names.put(values, name);
    }
    return name;
  }

  /** So that an endless stream does not gather them. */
  void forgetPartitions() {
    names.clear();
  }
}

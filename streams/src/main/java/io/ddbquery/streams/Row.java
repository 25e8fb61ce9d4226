package io.ddbquery.streams;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A row, or the value of a struct. It shares its lists, maps and arrays with whoever made it, so do
 * not change them. Values are checked against their types when they are used.
 */
public final class Row {
  private final Schema schema;
  private final @Nullable Object[] values;

  private Row(Schema schema, @Nullable Object[] values) {
    this.schema = schema;
    this.values = values;
  }

  /** Takes one value for each column, in order. */
  public static Row of(Schema schema, @Nullable Object @Nullable ... values) {
    // Java passes a lone null as the array.
    @Nullable Object[] own =
        values == null ? new Object[1] : Arrays.copyOf(values, values.length, Object[].class);
    if (own.length != schema.size()) {
      throw new DdbQueryException(
          String.format(
              "a row has %s values for the %s columns %s. Give one for each.",
              own.length, schema.size(), Texts.shorten(schema.names().toString())));
    }
    return new Row(schema, own);
  }

  public Schema schema() {
    return schema;
  }

  public @Nullable Object get(String column) {
    return values[schema.position(column)];
  }

  public @Nullable Object get(int position) {
    return values[position];
  }

  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** Binary values are compared by their bytes, at any depth. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row
        && schema.equals(((Row) other).schema)
        && Objects.equals(comparable(values()), comparable(((Row) other).values()));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(comparable(values()));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < values.length; i++) {
      text.add(schema.names().get(i) + "=" + comparable(values[i]));
    }
    return text.toString();
  }

  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof byte[]) {
      return Arrays.toString((byte[]) value);
    } else if (value instanceof List) {
      return Lists.map((List<?>) value, Row::comparable);
    } else if (value instanceof Map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((key, entry) -> entries.put(key, comparable(entry)));
      return entries;
    }
    return value;
  }
}

package io.ddbquery.streams.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ddbquery.catalog.partition.PartitionNames;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.fit.Fit;
import io.ddbquery.streams.fit.Misfit;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's partition columns: their values as text in the catalog, and back. */
public final class PartitionKeys {
  /** Of a folder's name, in bytes, on most file systems. */
  private static final int LONGEST_STEP = 255;

  /** Of a partition's name in a metastore. */
  private static final int LONGEST_NAME = 767;

  public final Schema schema;

  PartitionKeys(Schema schema) {
    this.schema = schema;
    for (String key : schema.names()) {
      DataType type = schema.type(key);
      if (!type.children.isEmpty() || type.kind == DataType.Kind.BINARY) {
        throw new DdbQueryException(
            String.format(
                "partition column %s is %s. Partition by text, a number, a boolean or a time.",
                key, type));
      }
    }
  }

  public boolean isEmpty() {
    return schema.size() == 0;
  }

  /** The name for values that fit the columns. Throws {@link Misfit}. */
  public String name(List<@Nullable Object> values) {
    String name = spell(values);
    String[] steps = name.split("/", -1);
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (PartitionNames.DEFAULT_VALUE.equals(value) || String.valueOf(value).indexOf('\0') >= 0) {
        throw new Misfit(
                "holds "
                    + Texts.quote(String.valueOf(value))
                    + ", which a catalog cannot keep as a partition's value. Change it.")
            .inField(schema.names().get(i));
      } else if (steps[i].getBytes(UTF_8).length > LONGEST_STEP || name.length() > LONGEST_NAME) {
        throw new Misfit(
                String.format(
                    "holds a value too long for a partition: a folder's name has at most %s bytes,"
                        + " and all of them %s. Shorten it.",
                    LONGEST_STEP, LONGEST_NAME))
            .inField(schema.names().get(i));
      }
    }
    return name;
  }

  private String spell(List<@Nullable Object> values) {
    return PartitionNames.name(schema.names(), Lists.map(values, PartitionKeys::text));
  }

  /** As Hive spells it. */
  private static String text(@Nullable Object value) {
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).stripTrailingZeros().toPlainString();
    } else if (value instanceof Instant) {
      return value.toString().replace('T', ' ').replaceFirst("(\\.\\d*[1-9])0*Z$|Z$", "$1");
    }
    return value == null || value.equals("") ? PartitionNames.DEFAULT_VALUE : value.toString();
  }

  /** Each column's text in the catalog, or null for NULL. */
  public Map<String, @Nullable String> texts(String name) {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    for (String text : PartitionNames.values(name)) {
      texts.put(
          schema.names().get(texts.size()),
          text.equals(PartitionNames.DEFAULT_VALUE) ? null : text);
    }
    return Collections.unmodifiableMap(texts);
  }

  /** Throws {@link Misfit} for text that is no value of the column. */
  public @Nullable Object value(String name, String key) {
    return read(texts(name).get(key), key, Fit.STORED);
  }

  /** A value of any class, or its text, as a value of the column. Throws {@link Misfit}. */
  public @Nullable Object coerce(@Nullable Object value, String key) {
    return value == null || value.equals("") ? null : read(text(value), key, Fit.STRICT);
  }

  private @Nullable Object read(@Nullable String text, String key, Fit fit) {
    DataType type = schema.type(key);
    try {
      return text == null ? null : fit.values(type, type).apply(parse(text, type));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new Misfit(
              String.format(
                  "holds %s, which is no %s. Correct the partition's value.",
                  Texts.quote(String.valueOf(text)), type))
          .inField(key);
    } catch (Misfit misfit) {
      throw misfit.inField(key);
    }
  }

  private static Object parse(String text, DataType type) {
    switch (type.kind) {
      case FLOAT:
        return Float.valueOf(text);
      case DOUBLE:
        return Double.valueOf(text);
      case DECIMAL:
        return new BigDecimal(text);
      case BOOLEAN:
        if (!text.matches("(?i)true|false")) {
          throw new IllegalArgumentException(text);
        }
        return Boolean.valueOf(text);
      case DATE:
        return LocalDate.parse(
            text, DateTimeFormatter.ofPattern("uuuu-M-d").withResolverStyle(ResolverStyle.STRICT));
      case TIMESTAMP:
        return LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00")
            .toInstant(ZoneOffset.UTC);
      default:
        return type.isWhole() ? (Object) new BigDecimal(text).longValueExact() : text;
    }
  }

  /** Whether several names can stand for the same values, as {@code n=01} and {@code n=1} do. */
  public boolean hasSeveralSpellings() {
    return schema.types().stream()
        .anyMatch(type -> !type.isText() || type.kind == DataType.Kind.CHAR);
  }

  /** The name that streams give to the values of this one. */
  public String usualName(String name) {
    try {
      List<@Nullable Object> values = Lists.map(schema.names(), key -> value(name, key));
      return spell(values);
    } catch (Misfit noValue) {
      return name;
    }
  }
}

package io.ddbquery.core.convert;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.StoredFormat;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.StoredValueException;
import io.ddbquery.core.value.TimeFormats;
import io.ddbquery.core.value.Value;
import java.util.List;

/** A value that does not fit its type. It learns its path on the way out of the converters. */
public final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String path;
  private final String problem;
  private final String advice;

  private Mismatch(String path, String problem, String advice) {
    super(null, null, false, false);
    this.path = path;
    this.problem = problem;
    this.advice = advice;
  }

  private Mismatch(Value value, Object wanted, String advice) {
    this("", " as " + wanted + ": found " + value.type + " " + value, advice);
  }

  static Mismatch of(Value value, DataType wanted) {
    return new Mismatch(
        value, wanted, "Declare it as " + (value.type == Value.Type.B ? "binary" : "string"));
  }

  static Mismatch of(Value value, Column column) {
    StoredFormat format = column.format;
    if (format == null) {
      return column.type.isTime() && value.type != Value.Type.B
          ? new Mismatch(
              value, column.type, formatAdvice(column.name, value) + ", declare it as string")
          : of(value, column.type);
    }
    String limits =
        format.isPacked()
            ? " (at most "
                + (Unpacking.MOST_BYTES >> 20)
                + " MB and "
                + Unpacking.MOST_VALUES
                + " values)"
            : "";
    return new Mismatch(
        value,
        column.type + " in format " + format + limits,
        format.isPacked()
            ? "Check " + Setting.FORMAT.keyFor(column.name)
            : formatAdvice(column.name, value));
  }

  static Mismatch ofOtherType(Value value, DataType wanted) {
    return new Mismatch(value, wanted, "Declare the type that the connector reads it as");
  }

  static Mismatch ofMissingField(DataType struct, String field) {
    return new Mismatch("", " as " + struct + ": it has no field " + field, "Declare it as a map");
  }

  static Mismatch ofKey(Value value, Column column, Value spelt) {
    return new Mismatch(
        value,
        column.type + ", which a lookup spells " + spelt + " in a key",
        "Declare it as string"
            + (column.type.isNumber()
                ? ", give it a template such as {" + column.name + ":" + value.text().length() + "}"
                : ""));
  }

  /** The start of a sentence that says which setting describes such a stored time. */
  public static String formatAdvice(String column, Value stored) {
    return "Set "
        + Setting.FORMAT.keyFor(column)
        + TimeFormats.guess(stored)
            .map(format -> "=" + (format.matches("\\w+") ? format : Texts.quote(format)))
            .orElse(" to its format")
        + " on the source or in OPTIONS";
  }

  /** The step is {@code .name} or {@code [position]}. */
  Mismatch below(String step) {
    return new Mismatch(step + path, problem, advice);
  }

  /** The error to show, for an item of this table whose key has these attributes. */
  public DdbQueryException explain(String table, List<String> keyNames, Item item) {
    String key = Lists.join(keyNames, name -> name + "=" + item.get(name), ", ");
    String attribute = path.replaceFirst("^\\.", "");
    String orNull = ", or set " + Setting.ON_MISMATCH + "=null.";
    // The rest of a path may be a map's key, which is stored data too.
    String root = attribute.replaceFirst("(?s)[.\\[].*", "");
    return new StoredValueException(
        "cannot read attribute \""
            + attribute
            + "\""
            + problem
            + " (table "
            + table
            + ", item "
            + key
            + "). "
            + advice
            + orNull,
        "attribute \""
            + root
            + "\" of an item of table "
            + table
            + " does not fit its column. Have an admin run ddb-registrar doctor"
            + orNull);
  }
}

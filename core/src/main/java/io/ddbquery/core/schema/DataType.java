package io.ddbquery.core.schema;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** A SQL type that DynamoDB values can be read as. */
public final class DataType implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Named as in SQL. */
  public enum Kind {
    STRING,
    VARCHAR,
    CHAR,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT
  }

  public final Kind kind;

  /** The length of a varchar or char, or the precision of a decimal. */
  public final int size;

  public final int scale;
  public final List<String> fieldNames;

  /** A struct's field types, or the one type of an array's or a map's values. */
  public final List<DataType> children;

  private DataType(
      Kind kind, int size, int scale, List<String> fieldNames, List<DataType> children) {
    this.kind = kind;
    this.size = size;
    this.scale = scale;
    this.fieldNames = Lists.copyOf(fieldNames);
    this.children = Lists.copyOf(children);
  }

  static DataType scalar(Kind kind, int size, int scale) {
    return new DataType(kind, size, scale, Collections.emptyList(), Collections.emptyList());
  }

  static DataType container(Kind kind, DataType element) {
    return new DataType(kind, 0, 0, Collections.emptyList(), Collections.singletonList(element));
  }

  static DataType struct(List<String> names, List<DataType> types) {
    return new DataType(Kind.STRUCT, 0, 0, names, types);
  }

  public DataType element() {
    return children.get(0);
  }

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  public boolean isWhole() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  public boolean isNumber() {
    return isWhole() || kind == Kind.FLOAT || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
  }

  public boolean isTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  @Override
  public String toString() {
    String name = Texts.lower(kind.name());
    switch (kind) {
      case VARCHAR:
      case CHAR:
        return name + "(" + size + ")";
      case DECIMAL:
        return name + "(" + size + "," + scale + ")";
      case ARRAY:
        return "array<" + element() + ">";
      case MAP:
        return "map<string," + element() + ">";
      case STRUCT:
        StringJoiner fields = new StringJoiner(",", "struct<", ">");
        for (int i = 0; i < children.size(); i++) {
          String field = fieldNames.get(i);
          fields.add(
              (field.matches("\\w+") ? field : Cursor.backticked(field)) + ":" + children.get(i));
        }
        return fields.toString();
      default:
        return name;
    }
  }
}

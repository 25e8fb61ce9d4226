package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.io.Serializable;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One column of the result: its name, its type, and where and how it is stored. */
public final class Column implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Lists the attribute paths that did not fit the columns selected beside it. */
  public static final Column MISMATCHES =
      new Column(
          "_mismatches", TypeParser.parse("_mismatches", "array<string>"), Attribute.MISMATCHES);

  public final String name;
  public final DataType type;
  public final Attribute attribute;
  public final @Nullable StoredFormat format;

  /** The template that the column is read out of, which is that of its attribute. */
  public final @Nullable KeyTemplate template;

  private final int part;

  /** Null unless the column must read as the EMR connector reads it. */
  public final @Nullable ConnectorRule connectorRule;

  public Column(String name, DataType type, Attribute attribute) {
    this(name, type, attribute, null, null, 0, null);
    boolean holdsItem =
        type.kind == DataType.Kind.STRING
            || type.kind == DataType.Kind.MAP
            || type.kind == DataType.Kind.STRUCT;
    if (attribute.isWholeItem() && !holdsItem) {
      throw new DdbQueryException(
          String.format(
              "column %s reads the whole item (*), which cannot be %s. Declare it as string, map"
                  + " or struct.",
              name, type));
    }
  }

  private Column(
      String name,
      DataType type,
      Attribute attribute,
      @Nullable StoredFormat format,
      @Nullable KeyTemplate template,
      int part,
      @Nullable ConnectorRule connectorRule) {
    this.connectorRule = connectorRule;
    this.name = name;
    this.type = type;
    this.attribute = attribute;
    this.format = format;
    this.template = template;
    this.part = part;
  }

  /** Stands for an attribute as it is stored, in a condition that names no column. */
  public static Column stored(String attribute) {
    return new Column(
        attribute, TypeParser.parse(attribute, "string"), Attribute.exactly(attribute));
  }

  /** The column that reads this part of a template. */
  public static Column in(KeyTemplate template, int part) {
    Column column = template.parts.get(part).column;
    return new Column(
        column.name,
        column.type,
        Attribute.exactly(template.attribute),
        column.format,
        template,
        part,
        null);
  }

  public Column storedAs(StoredFormat newFormat) {
    return new Column(name, type, attribute, newFormat, template, part, null);
  }

  Column readBy(ConnectorRule rule) {
    return new Column(name, type, attribute, format, template, part, rule);
  }

  /** The digits that its number is padded to in a template; 0 for none. */
  public int width() {
    return template == null ? 0 : template.parts.get(part).width;
  }

  /** What the item holds for this column, before any conversion. */
  public Value storedIn(Item item) {
    if (template == null) {
      return attribute.in(item);
    }
    String[] parts = template.split(item);
    return parts == null ? Value.NULL : Value.string(parts[part]);
  }

  public boolean isUnformattedTime() {
    return type.isTime() && format == null;
  }

  /** Whether it is all of this key attribute, in a form that a lookup can spell. */
  public boolean readsWhole(String keyAttribute) {
    return template == null
        && type.children.isEmpty()
        && (format == null || !format.isPacked())
        && attribute.among(Collections.singleton(keyAttribute)).isPresent();
  }

  public boolean listsMismatches() {
    return attribute.match == Attribute.Match.MISMATCHES;
  }
}

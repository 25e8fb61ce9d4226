package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The text {@code column:attribute, ...}, which pairs columns with the attributes they read. */
public final class Mapping {
  /** One pair. */
  public static final class Entry {
    public final String column;
    public final Attribute attribute;

    public Entry(String column, Attribute attribute) {
      this.column = column;
      this.attribute = attribute;
    }
  }

  private Mapping() {}

  /** The subject is what errors call the text. */
  public static List<Entry> parse(String subject, String text) {
    Cursor cursor = new Cursor(subject, text);
    List<Entry> entries = new ArrayList<>();
    do {
      String column = part(cursor, ":,", "a column name");
      if (!cursor.take(":")) {
        throw cursor.expected("':' and the attribute of column " + Texts.shorten(column));
      }
      boolean quoted = cursor.sees("`");
      String attribute = part(cursor, ",", "an attribute name");
      Attribute unquoted =
          attribute.equals("*") ? Attribute.WHOLE_ITEM : Attribute.nameOrPath(attribute);
      entries.add(new Entry(column, quoted ? Attribute.exactly(attribute) : unquoted));
    } while (cursor.take(",") && !endsAfterCommas(cursor));
    if (!cursor.atEnd()) {
      throw cursor.expected("a comma");
    }
    return entries;
  }

  /** Pairs a mapping with a list of types. */
  public static List<Column> columns(
      String mappingSubject, String mapping, String typesSubject, String types) {
    List<Entry> entries = parse(mappingSubject, mapping);
    List<DataType> parsedTypes = TypeParser.parseList(typesSubject, types);
    if (entries.size() != parsedTypes.size()) {
      throw new DdbQueryException(
          String.format(
              "%s has %s mappings, but %s has %s types. Give one type for each mapping.",
              mappingSubject, entries.size(), typesSubject, parsedTypes.size()));
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      columns.add(new Column(entries.get(i).column, parsedTypes.get(i), entries.get(i).attribute));
    }
    return columns;
  }

  /** As {@link #columns}, but no name is a path. */
  public static List<Column> columnsWithoutPaths(
      String mappingSubject, String mapping, String typesSubject, String types) {
    List<Column> columns = columns(mappingSubject, mapping, typesSubject, types);
    columns.replaceAll(
        column -> new Column(column.name, column.type, column.attribute.withoutPath()));
    return columns;
  }

  /** Text that {@link #parse} reads back as these entries. */
  public static String format(List<Entry> entries) {
    StringJoiner text = new StringJoiner(",");
    for (Entry entry : entries) {
      boolean bare = entry.attribute.isWholeItem() || entry.attribute.match == Attribute.Match.PATH;
      String attribute = bare ? entry.attribute.name : quotedIfNeeded(entry.attribute.name);
      text.add(quotedIfNeeded(entry.column) + ":" + attribute);
    }
    return text.toString();
  }

  private static String quotedIfNeeded(String name) {
    return name.matches("[\\w-]+") ? name : Cursor.backticked(name);
  }

  private static String part(Cursor cursor, String stops, String what) {
    String part = cursor.sees("`") ? cursor.quoted() : cursor.until(stops);
    if (part.isEmpty()) {
      throw cursor.expected(what);
    }
    return part;
  }

  /** HiveDdbQueryUDTF accepts commas at the end. */
  private static boolean endsAfterCommas(Cursor cursor) {
    int start = cursor.mark();
    while (cursor.sees(",")) {
      cursor.take(",");
    }
    boolean ends = cursor.atEnd();
    cursor.reset(ends ? cursor.mark() : start);
    return ends;
  }
}

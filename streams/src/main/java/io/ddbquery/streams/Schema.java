package io.ddbquery.streams;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.TypeParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Named, typed columns, or the fields of a struct. Names are matched in any case. */
public final class Schema {
  private final List<String> names;
  private final List<DataType> types;
  private final Map<String, Integer> positions = new HashMap<>();

  private Schema(List<String> names, List<DataType> types) {
    this.names = Lists.copyOf(names);
    this.types = Lists.copyOf(types);
    for (int i = 0; i < names.size(); i++) {
      if (positions.put(Texts.lower(names.get(i)), i) != null) {
        throw new DdbQueryException(
            "column " + names.get(i) + " appears twice. Leave one out, or rename it.");
      }
    }
  }

  /** Reads columns as in CREATE TABLE: {@code id bigint, tags array<string>}. */
  public static Schema parse(String columns) {
    Cursor cursor = new Cursor("the schema", columns);
    List<String> names = new ArrayList<>();
    List<DataType> types = new ArrayList<>();
    do {
      String name = cursor.sees("`") ? cursor.quoted() : cursor.word();
      if (name.isEmpty()) {
        throw cursor.expected("a column name");
      }
      names.add(name);
      types.add(TypeParser.next(cursor));
    } while (cursor.take(",") && !cursor.atEnd());
    if (!cursor.atEnd()) {
      throw cursor.expected("a comma");
    }
    return new Schema(names, types);
  }

  public static Schema of(List<String> names, List<DataType> types) {
    if (names.size() != types.size()) {
      throw new DdbQueryException("give one type for each of the columns " + names + ".");
    }
    return new Schema(names, types);
  }

  /** The schema of the rows that are a struct type's values. */
  public static Schema of(DataType struct) {
    return of(struct.fieldNames, struct.children);
  }

  /** These columns, and then the others. */
  public Schema plus(Schema others) {
    List<String> allNames = new ArrayList<>(names);
    List<DataType> allTypes = new ArrayList<>(types);
    allNames.addAll(others.names);
    allTypes.addAll(others.types);
    return new Schema(allNames, allTypes);
  }

  /** The named columns, in the order given. */
  public Schema select(List<String> columns) {
    List<String> chosenNames = new ArrayList<>();
    List<DataType> chosenTypes = new ArrayList<>();
    for (String column : columns) {
      int position = position(column);
      chosenNames.add(names.get(position));
      chosenTypes.add(types.get(position));
    }
    return new Schema(chosenNames, chosenTypes);
  }

  /** The columns whose names pass the test. */
  public Schema filter(Predicate<String> wanted) {
    return select(Lists.filter(names, wanted));
  }

  public int size() {
    return names.size();
  }

  public List<String> names() {
    return names;
  }

  /** A type's {@code toString} is its SQL. */
  public List<DataType> types() {
    return types;
  }

  public DataType type(String column) {
    return types.get(position(column));
  }

  /** -1 if there is no such column. */
  public int indexOf(String column) {
    return positions.getOrDefault(Texts.lower(column), -1);
  }

  public boolean has(String column) {
    return indexOf(column) >= 0;
  }

  /** As {@link #indexOf}, but a missing column is an error. */
  public int position(String column) {
    int position = indexOf(column);
    if (position < 0) {
      throw new DdbQueryException(
          String.format(
              "there is no column %s among %s.%s",
              Texts.quote(column),
              Texts.shorten(names.toString()),
              Texts.suggestion(column, names)));
    }
    return position;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Schema
            && names.equals(((Schema) other).names)
            && toString().equals(other.toString()));
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  /** Text that {@link #parse} reads. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < size(); i++) {
      String name = names.get(i);
      boolean plain = name.chars().allMatch(c -> Cursor.isWordPart((char) c));
      text.add((plain ? name : Cursor.backticked(name)) + " " + types.get(i));
    }
    return text.toString();
  }
}

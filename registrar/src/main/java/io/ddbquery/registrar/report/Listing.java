package io.ddbquery.registrar.report;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.Ansi.Text;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.TextTable;

/** Rows under named columns. A cell is text, or a list of texts. */
public final class Listing {
  private static final int GAP = 2;

  private final List<String> headers;
  private final List<List<Object>> rows = new ArrayList<>();

  public Listing(String... headers) {
    this.headers = Arrays.asList(headers);
  }

  public void add(Object... cells) {
    rows.add(Arrays.asList(cells));
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  List<Map<String, Object>> objects() {
    List<Map<String, Object>> objects = new ArrayList<>();
    for (List<Object> row : rows) {
      Map<String, Object> object = new LinkedHashMap<>();
      for (int i = 0; i < headers.size(); i++) {
        object.put(headers.get(i), row.get(i));
      }
      objects.add(object);
    }
    return objects;
  }

  /** Nothing, not even the headers, if there are no rows. */
  List<String> lines() {
    if (rows.isEmpty()) {
      return Collections.emptyList();
    }
    List<List<String>> cells = new ArrayList<>();
    cells.add(Lists.map(headers, h -> h.toUpperCase(Locale.ROOT)));
    rows.forEach(row -> cells.add(Lists.map(row, Listing::text)));
    Column[] columns = new Column[headers.size()];
    Arrays.setAll(
        columns,
        i ->
            new Column(
                cells.stream().mapToInt(row -> row.get(i).length()).max().orElse(0) + GAP,
                0,
                Column.Overflow.TRUNCATE));
    TextTable table = TextTable.forColumns(CommandLine.Help.defaultColorScheme(Ansi.OFF), columns);
    table.setAdjustLineBreaksForWideCJKCharacters(false);
    cells.forEach(
        row -> table.addRowValues(row.stream().map(Listing::literal).toArray(Text[]::new)));
    return Arrays.asList(table.toString().split("\\R"));
  }

  /** In pieces that end at each {@code @}, so that none of it is read as picocli's markup. */
  private static Text literal(String cell) {
    return Arrays.stream(cell.split("(?<=@)"))
        .map(Ansi.OFF::text)
        .reduce(Ansi.OFF.text(""), Text::concat);
  }

  private static String text(Object cell) {
    return Texts.oneLine(
        cell instanceof List ? Lists.join((List<?>) cell, String::valueOf, ", ") : cell.toString());
  }
}

package io.ddbquery.registrar.source;

import io.ddbquery.catalog.store.TextStorage;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** Sources as the catalog stores them. */
public final class SourceTables {
  /** Does not exist, so that reading a source directly fails with this hint in the error. */
  static final String MISSING_TABLE = "use_ddb_query";

  private static final String VIEW = "VIRTUAL_VIEW";

  private SourceTables() {}

  /** The view selects *, so that its text stays right when columns are added. */
  static Table view(
      SourceName name, List<FieldSchema> columns, Map<String, String> settings, String owner) {
    // A view has no files, but Glue's readers fail on an entry without formats and a SerDe.
    Table view = TextStorage.table(name.database, name.name, VIEW, columns);
    view.setOwner(owner);
    settings.forEach(view::putToParameters);
    view.putToParameters("EXTERNAL", "TRUE");
    String text =
        "SELECT * FROM "
            + Cursor.backticked(name.database)
            + "."
            + Cursor.backticked(MISSING_TABLE);
    view.setViewOriginalText(text);
    view.setViewExpandedText(text);
    return view;
  }

  static boolean isView(Table table) {
    return VIEW.equals(table.getTableType());
  }

  /** The DynamoDB table's name, unchecked. A connector's table defaults to its own. */
  static String dynamoTable(CatalogTable source) {
    String name = Objects.toString(source.properties.get(Setting.TABLE_NAME.key()), "").trim();
    return name.isEmpty() ? source.name : name;
  }

  /** Neither a view nor a connector's table. */
  public static boolean isPlainTable(Table table) {
    return kind(table).equals("table");
  }

  static String kind(Table table) {
    return ThriftTables.describe(table).isConnectorTable()
        ? "connector"
        : isView(table) ? "view" : "table";
  }

  static List<Mapping.Entry> mapping(CatalogTable source) {
    return source
        .settings()
        .get(Setting.COLUMN_MAPPING)
        .map(text -> Mapping.parse(Setting.COLUMN_MAPPING + " of " + source.settings(), text))
        .orElseGet(ArrayList::new);
  }

  /** The columns of the layout, but for those of a type that no query can read. */
  public static List<Column> readableColumns(CatalogTable source, TableLayout layout) {
    return source.columns.keySet().stream()
        .map(name -> readable(() -> layout.column(name)))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .collect(Collectors.toList());
  }

  /** What each column reads. For a source that a query would refuse, what its mapping says. */
  static List<Mapping.Entry> entries(CatalogTable source) {
    List<Mapping.Entry> mapping = mapping(source);
    Optional<TableLayout> layout = readable(() -> TableLayout.of(source));
    return Lists.map(
        source.columns.keySet(),
        name ->
            new Mapping.Entry(
                name,
                layout
                    .flatMap(found -> readable(() -> found.column(name).attribute))
                    .orElseGet(() -> attributeOf(name, mapping))));
  }

  private static <T> Optional<T> readable(Supplier<T> part) {
    try {
      return Optional.of(part.get());
    } catch (DdbQueryException unreadable) {
      return Optional.empty();
    }
  }

  /** What a column reads: its entry in the mapping, or else the attribute of its own name. */
  static Attribute attributeOf(String column, List<Mapping.Entry> mapping) {
    return mapping.stream()
        .filter(entry -> entry.column.equalsIgnoreCase(column))
        .map(entry -> entry.attribute)
        .findFirst()
        .orElse(Attribute.inAnyCase(column));
  }
}

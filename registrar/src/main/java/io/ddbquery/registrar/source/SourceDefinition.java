package io.ddbquery.registrar.source;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.TypeParser;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.defaults.StoredSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** All of a source that is ours, by its meaning and not by how it happens to be spelt. */
public final class SourceDefinition {
  public static final String MAPPING = Setting.COLUMN_MAPPING.key();

  public final List<FieldSchema> columns;

  /** By column. One that is missing here reads the attribute of its own name, in any case. */
  public final Map<String, Attribute> attributes;

  /** With the table's name. The mapping is here only if it cannot be read. */
  public final Map<String, String> settings;

  public SourceDefinition(
      List<FieldSchema> columns, Map<String, Attribute> attributes, Map<String, String> settings) {
    this.columns = Lists.copyOf(columns);
    this.attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  /** Takes a broken source too, so that it can be put right. */
  public static SourceDefinition of(Table table) {
    CatalogTable source = ThriftTables.describe(table);
    Map<String, String> comments = new LinkedHashMap<>();
    if (table.isSetSd() && table.getSd().isSetCols()) {
      table.getSd().getCols().stream()
          .filter(column -> !commentOf(column).isEmpty())
          .forEach(column -> comments.put(column.getName(), column.getComment()));
    }
    List<FieldSchema> columns = new ArrayList<>();
    source.columns.forEach(
        (name, type) ->
            columns.add(new FieldSchema(Texts.lower(name), standard(type), comments.get(name))));

    Map<String, String> settings = StoredSettings.in(source.properties);
    Map<String, Attribute> attributes = attributesIn(source);
    if (!attributes.isEmpty()) {
      settings.remove(MAPPING);
    }
    return new SourceDefinition(columns, attributes, settings);
  }

  private static String standard(String type) {
    try {
      return TypeParser.parse("a type", type).toString();
    } catch (DdbQueryException unreadable) {
      return type;
    }
  }

  /** Empty if there is no mapping, or it is broken. */
  private static Map<String, Attribute> attributesIn(CatalogTable source) {
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    try {
      for (Mapping.Entry entry : SourceTables.mapping(source)) {
        Attribute earlier = attributes.put(Texts.lower(entry.column), entry.attribute);
        if ((earlier != null && !earlier.equals(entry.attribute))
            || !Attribute.inAnyCase(entry.column).among(source.columns.keySet()).isPresent()) {
          return new LinkedHashMap<>();
        }
      }
    } catch (DdbQueryException unreadable) {
      return new LinkedHashMap<>();
    }
    return attributes;
  }

  /** Each part under the name that a plan gives it. */
  Map<String, String> fields() {
    Map<String, String> fields = new TreeMap<>(settings);
    for (FieldSchema column : columns) {
      fields.put("column " + column.getName(), column.getType());
      if (!commentOf(column).isEmpty()) {
        fields.put("comment of " + column.getName(), column.getComment());
      }
    }
    attributes.forEach(
        (column, attribute) -> fields.put("attribute of " + column, AttributeText.of(attribute)));
    return fields;
  }

  /** Empty if it has none. */
  public static String commentOf(FieldSchema column) {
    return Objects.toString(column.getComment(), "");
  }

  /** What has to change for that one to become this. */
  List<Difference> differencesFrom(SourceDefinition stored, SourceName name) {
    Map<String, String> before = stored.fields();
    Map<String, String> after = fields();
    List<String> kept = stored.columnNames();
    kept.retainAll(columnNames());
    // Columns that are dropped, or added at the end, show the new order by themselves.
    if (!columnNames().subList(0, kept.size()).equals(kept)) {
      before.put("column order", String.join(", ", stored.columnNames()));
      after.put("column order", String.join(", ", columnNames()));
    }
    return Difference.between("source " + name, before, after);
  }

  private List<String> columnNames() {
    return Lists.map(columns, FieldSchema::getName);
  }

  /** A copy of the table with this definition, and all else as it was. */
  Table storedIn(Table table) {
    SourceDefinition stored = of(table);
    Map<String, String> properties = new TreeMap<>(ThriftTables.describe(table).properties);
    Map<String, String> wanted = new TreeMap<>(settings);
    if (!attributes.isEmpty()) {
      wanted.put(
          MAPPING,
          attributes.equals(stored.attributes)
              ? StoredSettings.in(properties).get(MAPPING)
              : mapping());
    }
    StoredSettings.replace(properties, wanted);

    Table changed = new Table(table);
    changed.setRetention(Math.max(0, table.getRetention()));
    changed.setParameters(properties);
    changed.getSd().setCols(new ArrayList<>(columns));
    return changed;
  }

  private String mapping() {
    List<Mapping.Entry> entries = new ArrayList<>();
    attributes.forEach((column, attribute) -> entries.add(new Mapping.Entry(column, attribute)));
    return Mapping.format(entries);
  }
}

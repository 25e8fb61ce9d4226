package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A DynamoDB table's name and the columns to see it through: a source, or the default table. */
public final class TableLayout {
  private static final SettingsLevel NO_OPTIONS = SettingsLevel.call(Collections.emptyMap());

  public final String table;

  /** The level that describes the table. */
  public final SettingsLevel origin;

  private final List<String> names = new ArrayList<>();

  /** Made on demand, so that a type that cannot be read fails only the calls that select it. */
  private final List<Supplier<Column>> columns = new ArrayList<>();

  private final Map<Integer, StoredFormat> formats = new HashMap<>();
  private final List<KeyTemplate> templates = new ArrayList<>();

  private TableLayout(String table, SettingsLevel origin) {
    this.table = table;
    this.origin = origin;
  }

  /** Whether the level sets any of the table's name, its mapping and its types. */
  public static boolean isDescribedIn(SettingsLevel level) {
    return level.has(Setting.TABLE_NAME)
        || level.has(Setting.COLUMN_MAPPING)
        || level.has(Setting.COLUMN_TYPES);
  }

  /** The table that a call, a session or a database describes in its settings. */
  public static TableLayout of(SettingsLevel level) {
    return of(level, NO_OPTIONS);
  }

  /** With the formats that a call's options give. */
  public static TableLayout of(SettingsLevel level, SettingsLevel call) {
    TableLayout layout = new TableLayout(part(level, Setting.TABLE_NAME), level);
    for (Column column :
        Mapping.columns(
            Setting.COLUMN_MAPPING + " of " + level,
            part(level, Setting.COLUMN_MAPPING),
            Setting.COLUMN_TYPES + " of " + level,
            part(level, Setting.COLUMN_TYPES))) {
      layout.names.add(column.name);
      layout.columns.add(() -> column);
    }
    layout.takeFormats(call);
    return layout;
  }

  /** The table that a source describes. */
  public static TableLayout of(CatalogTable source) {
    return of(source, NO_OPTIONS, false);
  }

  /**
   * With the formats that a call's options give, which win over the source's.
   *
   * @param misfitsGiveNull whether the query asks for NULL where the connector would fail
   */
  public static TableLayout of(CatalogTable source, SettingsLevel call, boolean misfitsGiveNull) {
    if (!source.isSource()) {
      throw new DdbQueryException(
          source.qualifiedName()
              + " is no source: it has no property "
              + Setting.TABLE_NAME
              + ". Set that property, or make a source with ddb-registrar source add.");
    }
    SettingsLevel level = source.settings();
    if (source.columns.isEmpty()) {
      throw new DdbQueryException(level + " has no columns in the catalog. Add some.");
    }
    TableLayout layout = new TableLayout(level.get(Setting.TABLE_NAME).orElse(source.name), level);
    layout.names.addAll(source.columns.keySet());
    Map<Integer, Attribute> mapped = layout.mappedAttributes();
    source.columns.forEach(
        (name, type) -> {
          Attribute attribute = mapped.get(layout.columns.size());
          layout.columns.add(() -> sourceColumn(source, name, type, attribute, misfitsGiveNull));
        });
    layout.takeFormats(level);
    layout.takeFormats(call);
    level.members(Setting.TEMPLATE).forEach(layout::takeTemplate);
    return layout;
  }

  private void takeFormats(SettingsLevel level) {
    Set<Integer> seen = new HashSet<>();
    level
        .members(Setting.FORMAT)
        .forEach(
            (name, text) -> {
              String subject = Setting.FORMAT.keyFor(name) + " of " + level;
              int index = indexOf(name, subject);
              if (!seen.add(index)) {
                throw new DdbQueryException(
                    subject
                        + " is the second format of column "
                        + names.get(index)
                        + ". Keep one.");
              }
              formats.put(index, StoredFormat.parse(subject, text, columns.get(index).get()));
            });
  }

  private void takeTemplate(String attribute, String text) {
    String subject = Setting.TEMPLATE.keyFor(attribute) + " of " + origin;
    templates.add(
        new TemplateParser(subject, text, name -> formatted(indexOf(name, subject)))
            .parse(attribute));
  }

  private static String part(SettingsLevel level, Setting setting) {
    return level
        .get(setting)
        .orElseThrow(
            () ->
                new DdbQueryException(
                    String.format(
                        "%s describes a table but does not set %s. Set %s, %s and %s in one place,"
                            + " or name a source.",
                        level,
                        setting,
                        Setting.TABLE_NAME,
                        Setting.COLUMN_MAPPING,
                        Setting.COLUMN_TYPES)));
  }

  private Map<Integer, Attribute> mappedAttributes() {
    String subject = Setting.COLUMN_MAPPING + " of " + origin;
    Map<Integer, Attribute> mapped = new HashMap<>();
    for (Mapping.Entry entry :
        origin
            .get(Setting.COLUMN_MAPPING)
            .map(text -> Mapping.parse(subject, text))
            .orElse(Collections.emptyList())) {
      Attribute earlier = mapped.put(indexOf(entry.column, subject), entry.attribute);
      if (earlier != null && !earlier.equals(entry.attribute)) {
        throw new DdbQueryException(
            subject + " maps column " + entry.column + " twice. Keep one entry.");
      }
    }
    return mapped;
  }

  private static Column sourceColumn(
      CatalogTable source,
      String name,
      String typeText,
      @Nullable Attribute mapped,
      boolean misfitsGiveNull) {
    DataType type =
        TypeParser.parse("the type of column " + name + " of " + source.qualifiedName(), typeText);
    if (type.toString().equals("map<string,string>") && source.givesWholeItemIn(name)) {
      boolean plainItem = mapped != null && mapped.isWholeItem();
      return new Column(name, type, plainItem ? Attribute.WHOLE_ITEM : Attribute.CONNECTOR_ITEM);
    }
    Attribute attribute = mapped == null ? Attribute.inAnyCase(name) : mapped;
    if (!source.readsAsConnector() || attribute.isWholeItem()) {
      return new Column(name, type, attribute);
    }
    Value.Type collection = source.connectorTypeOf(name).orElse(Value.Type.L);
    return new Column(name, type, attribute.withoutPath())
        .readBy(new ConnectorRule(collection, !misfitsGiveNull));
  }

  public List<Column> columns() {
    return IntStream.range(0, names.size()).mapToObj(this::column).collect(Collectors.toList());
  }

  /** The columns that could be a key or part of one, whatever the table's key is. */
  public List<Column> scalarColumns() {
    List<Column> scalars = readableColumns();
    scalars.removeIf(column -> !column.type.children.isEmpty());
    return scalars;
  }

  /** All but those whose type cannot be read. */
  public List<Column> readableColumns() {
    List<Column> found = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      readable(i).ifPresent(found::add);
    }
    return found;
  }

  private Optional<Column> readable(int index) {
    try {
      return Optional.of(column(index));
    } catch (DdbQueryException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * The columns that make a key attribute: those of its template, or else the first that reads it.
   */
  public Optional<List<Column>> columnsOf(String keyAttribute) {
    for (KeyTemplate template : templates) {
      if (template.attribute.equals(keyAttribute)) {
        return Optional.of(
            template.parts.stream()
                .map(part -> part.column.name)
                .distinct()
                .map(this::column)
                .collect(Collectors.toList()));
      }
    }
    return Lists.find(scalarColumns(), column -> column.readsWhole(keyAttribute))
        .map(Collections::singletonList);
  }

  public List<KeyTemplate> templates() {
    return Collections.unmodifiableList(templates);
  }

  public boolean hasColumn(String name) {
    return Attribute.inAnyCase(name).among(names).isPresent();
  }

  /** The column of this name, in any case. */
  public Column column(String name) {
    return column(name, "the call");
  }

  /** An error says what named the column. */
  public Column column(String name, String namedBy) {
    return column(indexOf(name, namedBy));
  }

  private Column column(int index) {
    for (KeyTemplate template : templates) {
      for (int part = 0; part < template.parts.size(); part++) {
        if (template.parts.get(part).column.name.equals(names.get(index))) {
          return Column.in(template, part);
        }
      }
    }
    return formatted(index);
  }

  private Column formatted(int index) {
    Column column = columns.get(index).get();
    StoredFormat format = formats.get(index);
    return format == null ? column : column.storedAs(format);
  }

  private int indexOf(String name, String namedBy) {
    return Attribute.inAnyCase(name)
        .among(names)
        .map(names::indexOf)
        .orElseThrow(
            () ->
                new DdbQueryException(
                    String.format(
                        "%s names column %s, but the columns of %s are %s.%s",
                        namedBy,
                        Texts.shorten(name),
                        origin,
                        Texts.shorten(String.join(", ", names)),
                        Texts.suggestion(name, names))));
  }
}

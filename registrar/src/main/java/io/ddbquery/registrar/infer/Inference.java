package io.ddbquery.registrar.infer;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Limits;
import io.ddbquery.core.convert.Unpacking;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.StoredFormat;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Times;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes that a table's keys and a sample show: keys first, then the others by name. */
public final class Inference {
  private final Map<String, Shape> shapes = new LinkedHashMap<>();

  private final List<Item> sample;

  public Inference(List<KeyAttribute> keys, List<Item> sample) {
    this.sample = sample;
    keys.forEach(key -> shapes.computeIfAbsent(key.name, name -> new Shape()).add(key.type));
    Map<String, Shape> others = new TreeMap<>();
    for (Item item : sample) {
      for (int i = 0; i < item.size(); i++) {
        Map<String, Shape> home = shapes.containsKey(item.name(i)) ? shapes : others;
        home.computeIfAbsent(item.name(i), name -> new Shape()).add(item.value(i));
      }
    }
    shapes.putAll(others);
  }

  /** Of the rows of a source, without the attributes that its templates read. */
  public static Inference of(Sample rows, TableLayout layout) {
    Inference inference = new Inference(rows.keys(!Sample.isNarrowedBy(layout.origin)), rows.items);
    inference.shapes.keySet().removeAll(rows.readByTemplates(layout));
    return inference;
  }

  public boolean shows(Attribute attribute) {
    return shapeOf(attribute).isPresent();
  }

  private Optional<Shape> shapeOf(Attribute attribute) {
    return attribute.match == Attribute.Match.PATH
        ? shapeOf(sample.stream().map(attribute::in))
        : attribute.among(shapes.keySet()).map(shapes::get);
  }

  private static Optional<Shape> shapeOf(Stream<@Nullable Value> values) {
    Shape shape = new Shape();
    values.filter(Objects::nonNull).forEach(shape::add);
    return shape.isEmpty() ? Optional.empty() : Optional.of(shape);
  }

  /** The type that suits the format: for JSON, that of what it holds. */
  public String typeOf(Attribute attribute, StoredFormat format) {
    if (format.isPacked()) {
      return shapeOf(sample.stream().map(item -> Unpacking.unpack(attribute.in(item), format.kind)))
          .map(Shape::type)
          .orElse("string");
    }
    return format.isEpoch() || format.pattern().step.compareTo(Times.DAY) < 0
        ? "timestamp"
        : "date";
  }

  /** String, which reads nearly anything, for what the sample does not show. */
  public String typeOf(Attribute attribute) {
    return shapeOf(attribute).map(Shape::type).orElse("string");
  }

  /**
   * An entry for each attribute that these columns do not read, under a name that they leave free.
   */
  public List<Mapping.Entry> entriesBeside(List<Mapping.Entry> existing) {
    Set<String> unread = new LinkedHashSet<>(shapes.keySet());
    existing.forEach(entry -> entry.attribute.among(shapes.keySet()).ifPresent(unread::remove));
    List<String> taken = Lists.map(existing, e -> Texts.lower(e.column));
    List<Mapping.Entry> entries = new ArrayList<>();
    LegalNames.assign(unread, taken)
        .forEach(
            (attribute, column) ->
                entries.add(new Mapping.Entry(column, Attribute.exactly(attribute))));
    return entries;
  }

  /**
   * The mapping to store, after this start. An entry lets a lookup ask for its attribute alone, so
   * all are listed where they fit. A wide table lists only those that a column's own name would not
   * find.
   */
  public String mapping(String start, List<Mapping.Entry> entries) {
    String whole = start + Mapping.format(entries);
    if (!Limits.METASTORE_TABLE.excess("", Setting.COLUMN_MAPPING.key(), whole).isPresent()) {
      return whole;
    }
    return start + Mapping.format(Lists.filter(entries, this::isNeeded));
  }

  /** Without an entry, a column reads its name in any case, so a twin would stand in for it. */
  private boolean isNeeded(Mapping.Entry entry) {
    return !entry.column.equalsIgnoreCase(entry.attribute.name)
        || shapes.keySet().stream()
            .filter(entry.column::equalsIgnoreCase)
            .anyMatch(name -> !name.equals(entry.attribute.name));
  }

  /** What the user should know about the type chosen for this attribute. */
  public Optional<String> remark(Attribute attribute) {
    Shape shape = shapeOf(attribute).orElse(null);
    String name = "Attribute " + Texts.quote(attribute.name);
    if (shape == null) {
      return attribute.isWholeItem()
          ? Optional.empty()
          : Optional.of(
              name
                  + " is not in the sample, so it is read as string."
                  + Texts.suggestion(attribute.name, shapes.keySet()));
    }
    String binaries =
        shape.isUnreadable()
            ? " Its binary values fit no type with the others: they fail a query, unless "
                + Setting.ON_MISMATCH
                + "=null."
            : "";
    return shape
        .mix()
        .map(mix -> name + " has mixed types " + mix + ", so it is read as string." + binaries);
  }
}

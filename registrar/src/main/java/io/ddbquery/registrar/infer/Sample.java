package io.ddbquery.registrar.infer;

import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.bind.SourceRows;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.Page;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.KeyTemplate;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first items of a table, or of the global index that a source reads. */
public final class Sample {
  private static final int MOST_ITEMS = 1000;

  public final TableSchema table;
  public final IndexSchema index;
  public final List<Item> items;

  /** Whether the scan reached the end, so that no item is outside the sample. */
  public final boolean isWhole;

  public Sample(TableSchema table, IndexSchema index, List<Item> items, boolean isWhole) {
    this.isWhole = isWhole;
    this.table = table;
    this.index = index;
    this.items = items;
  }

  /** A local index reads what it does not project from the table, so the table stands for it. */
  public static Sample take(TableProbe probe, TableSchema table, IndexSchema index) {
    Page first = probe.sample(table.name, index.global ? index.name : null, MOST_ITEMS);
    return new Sample(table, index, first.items, first.lastKey == null);
  }

  /** Whether the source's templates, condition or TTL can leave an item out. */
  public static boolean isNarrowedBy(SettingsLevel source) {
    return source.has(Setting.TEMPLATE)
        || source.has(Setting.WHERE)
        || source.has(Setting.TTL_ATTRIBUTE);
  }

  /** How a query that started now would see the items. */
  public SourceRows seenThrough(TableLayout layout) {
    return new SourceRows(layout, table, Instant.now());
  }

  /** The items that are rows. One on which the condition would fail a query stays, to be found. */
  public Sample rowsOf(TableLayout layout) {
    SourceRows rows = seenThrough(layout);
    return new Sample(
        table,
        index,
        Lists.filter(
            items,
            item -> {
              try {
                return rows.isRow(item);
              } catch (Mismatch mismatch) {
                return true;
              }
            }),
        isWhole);
  }

  /** The attributes that templates are for, and those that only repeat a part of the same name. */
  public Set<String> readByTemplates(TableLayout layout) {
    Set<String> read = new HashSet<>();
    for (KeyTemplate template : layout.templates()) {
      read.add(template.attribute);
      for (int part = 0; part < template.parts.size(); part++) {
        Column column = Column.in(template, part);
        attributes().stream()
            .filter(name -> LegalNames.stem(name).equals(column.name) && repeats(name, column))
            .forEach(read::add);
      }
    }
    return read;
  }

  private boolean repeats(String attribute, Column part) {
    return items.stream()
        .allMatch(
            item -> {
              Value value = item.get(attribute);
              Value stored = part.storedIn(item);
              return value.type == Value.Type.NULL
                  || value.equals(value.type == Value.Type.N ? stored.asNumber() : stored);
            });
  }

  /** Those that any item has. */
  public Set<String> attributes() {
    Set<String> names = new TreeSet<>();
    items.forEach(item -> IntStream.range(0, item.size()).mapToObj(item::name).forEach(names::add));
    return names;
  }

  /** The keys that the items can have, whether or not the sample shows them. */
  public List<KeyAttribute> keys(boolean ofEveryIndex) {
    List<KeyAttribute> keys = new ArrayList<>(table.primary.keys);
    (index.global || !ofEveryIndex ? Stream.of(index) : table.indexes.stream())
        .forEach(each -> keys.addAll(each.keys));
    return keys;
  }

  /** As in "6 items". */
  public String count() {
    return items.size() + (items.size() == 1 ? " item" : " items");
  }

  /** A warning, with the fix, for when none of the items is a row of this source. */
  public String noneFits(SettingsLevel source) {
    Set<String> known = attributes();
    return "no item in a sample of "
        + items.size()
        + " is a row of the source. "
        + Lists.find(source.members(Setting.TEMPLATE).keySet(), name -> !known.contains(name))
            .map(
                name ->
                    "None has the attribute of "
                        + Setting.TEMPLATE.keyFor(name)
                        + "."
                        + Texts.suggestion(name, known))
            .orElse(
                String.format(
                    "Unless its items are rare, correct its templates, %s or %s.",
                    Setting.WHERE, Setting.TTL_ATTRIBUTE));
  }

  /** As in "index byDay of table Events". */
  public String origin() {
    return (index.global ? "index " + index.name + " of " : "") + "table " + table.name;
  }
}

package io.ddbquery.registrar.propose;

import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.LegalNames;
import io.ddbquery.registrar.infer.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the templates of one source, key by key, and names their parts. An item is no row if two
 * parts of one name differ in it, so parts share a name only where the sample is good evidence.
 */
final class KeyTemplates {
  private final TableSchema table;
  private final Set<String> reserved;
  private final Set<String> attributes;
  private final Map<String, String> templates = new LinkedHashMap<>();
  private final Map<String, Named> columns = new LinkedHashMap<>();
  private final List<String> conditions = new ArrayList<>();

  /** A part with its column. */
  private static final class Named {
    final KeyPart part;
    final String column;
    final boolean padded;
    final @Nullable String format;

    Named(KeyPart part, String column, boolean padded, @Nullable String format) {
      this.part = part;
      this.column = column;
      this.padded = padded;
      this.format = format;
    }

    String inBraces(boolean mayHoldHash) {
      return "{" + column + (padded ? ":" + part.width() : mayHoldHash ? "*" : "") + "}";
    }
  }

  /** Starts with the keys that tell the entity. No part takes one of the reserved columns. */
  KeyTemplates(Entity entity, TableSchema table, Set<String> reserved) {
    this.table = table;
    this.reserved = reserved;
    this.attributes = new Sample(table, table.primary, entity.items, false).attributes();
    entity.patterns.forEach(
        (key, pattern) ->
            add(
                key,
                pattern,
                at -> {
                  Set<String> foreign = entity.foreignTags(key, at);
                  KeyPart part = new KeyPart(key, pattern, at, entity.items);
                  Named named = name(part, entity.items, false, foreign.isEmpty());
                  foreign.forEach(
                      tag ->
                          conditions.add(Cursor.backticked(named.column) + " <> \"" + tag + '"'));
                  return named.inBraces(false);
                }));
  }

  /** Describes the text keys of an index that holds these items, all or some of the entity's. */
  void addIndex(IndexSchema index, Entity entity, List<Item> items) {
    for (KeyAttribute key : index.keys) {
      if (key.type == Value.Type.S && !templates.containsKey(key.name)) {
        KeyPattern pattern = entity.patternOfIndexKey(key.name, items, attributes);
        KeyPart first = new KeyPart(key.name, pattern, 0, items);
        // A lookup's condition on a plain partition key is enough, and a template could lose rows.
        boolean plain = first.isWholeKey() && first.ownName().filter(own -> !has(own)).isPresent();
        if (!(plain && key.partition && items.size() == entity.items.size())) {
          add(
              key.name,
              pattern,
              at -> {
                Named named = name(new KeyPart(key.name, pattern, at, items), items, true, true);
                return named.inBraces(
                    first.isWholeKey() && !entity.patterns.containsKey(named.part.attribute));
              });
        }
      }
    }
  }

  private void add(String key, KeyPattern pattern, IntFunction<String> part) {
    StringJoiner template = new StringJoiner("#");
    for (int at = 0; at < pattern.tags.size(); at++) {
      String tag = pattern.tags.get(at);
      template.add(tag != null ? tag : part.apply(at));
    }
    templates.put(key, template.toString());
  }

  /** A part that is compared with another entity's tag must stay text. */
  private Named name(KeyPart part, List<Item> items, boolean ofIndex, boolean mayConvert) {
    List<String> repeats =
        attributes.stream()
            .filter(other -> !other.equals(part.attribute) && mayLendItsName(other))
            .filter(part::isRepeatedBy)
            .collect(Collectors.toList());
    Optional<String> lender = lender(part, repeats);
    boolean lentNumber = lender.filter(other -> isNumber(other, items)).isPresent();
    String format =
        part.epochFormat()
            .filter(found -> mayConvert)
            .filter(found -> !EpochTimes.namesNoTime(lender.orElse(part.attribute)))
            .orElse(null);
    boolean padded =
        format != null || (mayConvert && part.isPadded() && (lentNumber || !lender.isPresent()));
    // An unpadded part is text, so a number keeps its own column beside it.
    String suffix = lentNumber && !padded ? "_text" : "";
    String stem =
        part.ownName().orElseGet(() -> lender.map(LegalNames::stem).orElseGet(part::guessedName))
            + suffix;

    boolean nameless = repeats.isEmpty() && !part.ownName().isPresent();
    for (Named earlier : columns.values()) {
      boolean evident =
          earlier.column.equals(stem)
              ? !ofIndex || part.isDistinctive() || part.ownName().isPresent()
              : ofIndex && nameless && part.varies();
      if (evident && (mayConvert || !earlier.padded) && part.equalsInEveryItem(earlier.part)) {
        return earlier;
      }
    }
    String column = stem;
    for (int number = 2; !isFree(column, part, lender.orElse(part.attribute)); number++) {
      column = stem + "_" + number;
    }
    Named named = new Named(part, column, padded, format);
    columns.put(column, named);
    return named;
  }

  /** Where two attributes repeat a part, as the times of creation and update may, neither does. */
  private static Optional<String> lender(KeyPart part, List<String> repeats) {
    Optional<String> own = part.ownName();
    if (own.isPresent()) {
      return repeats.stream().filter(other -> LegalNames.stem(other).equals(own.get())).findFirst();
    }
    return repeats.size() == 1 && part.isDistinctive()
        ? Optional.of(repeats.get(0))
        : repeats.stream().filter(part::isNamedBy).findFirst();
  }

  /** A key that is no text has no template, so only a column of its own can give it to an index. */
  private boolean mayLendItsName(String attribute) {
    return !reserved.contains(LegalNames.stem(attribute))
        && Stream.concat(Stream.of(table.primary), table.indexes.stream())
            .flatMap(index -> index.keys.stream())
            .filter(key -> key.name.equals(attribute))
            .noneMatch(key -> key.type != Value.Type.S || KeyPart.isGeneric(attribute));
  }

  private static boolean isNumber(String attribute, List<Item> items) {
    return items.stream().anyMatch(item -> item.get(attribute).type == Value.Type.N);
  }

  private boolean isFree(String column, KeyPart part, String lender) {
    return !has(column)
        && !reserved.contains(column)
        && attributes.stream()
            .filter(other -> LegalNames.stem(other).equals(column))
            .allMatch(other -> other.equals(lender) || other.equals(part.attribute));
  }

  boolean has(String column) {
    return columns.containsKey(column);
  }

  /** The templates, and then the formats of their parts. */
  Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    templates.forEach((key, template) -> settings.put(Setting.TEMPLATE.keyFor(key), template));
    for (Named named : columns.values()) {
      if (named.format != null) {
        settings.put(Setting.FORMAT.keyFor(named.column), named.format);
      }
    }
    return settings;
  }

  /** These leave out the items of other entities that would fit the templates too. */
  List<String> conditions() {
    return new ArrayList<>(conditions);
  }
}

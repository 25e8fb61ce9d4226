package io.ddbquery.core.bind;

import io.ddbquery.core.Lists;
import io.ddbquery.core.compare.ColumnComparison;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Converters;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.KeyTemplate;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.spell.Spelling;
import io.ddbquery.core.spell.Spellings;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.StoredValueException;
import io.ddbquery.core.value.Value;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds each column that is in a key of one table, or of any of its indexes, to its rule. */
final class KeyRules {
  private final TableSchema table;
  private final List<KeyTemplate> templates;
  private final Spellings spellings;
  private final Converters strict;

  KeyRules(TableSchema table, List<KeyTemplate> templates, ChronoUnit timePrecision) {
    this.templates = templates;
    this.table = table;
    spellings = new Spellings(timePrecision);
    strict =
        Converters.strict(ColumnComparison.asValues(timePrecision)).withKeys(table.allKeyNames());
  }

  /** Empty if the column is in no key. */
  Optional<KeyRule> of(Column column) {
    List<KeyAttribute> keys =
        Stream.concat(Stream.of(table.primary), table.indexes.stream())
            .flatMap(index -> index.keys.stream())
            .filter(
                key ->
                    column.template == null
                        ? column.readsWhole(key.name)
                        : column.template.attribute.equals(key.name))
            .collect(Collectors.toList());
    if (keys.isEmpty()) {
      return Optional.empty();
    }
    Value.Type type = keys.get(0).type;
    Optional<Spelling> spelling =
        column.template == null
            ? spellings.of(column, type)
            : Optional.of(spellings.inText(column, textAfter(column)));
    return spelling.map(
        found ->
            new KeyRule(
                column,
                type,
                keys.stream().anyMatch(key -> key.partition),
                keys.stream().anyMatch(key -> !key.partition),
                found,
                strict.ofStored(column)));
  }

  /** The text that follows the column in its template; empty if it has none. */
  static String textAfter(Column column) {
    KeyTemplate template = column.template;
    for (int i = 0; template != null && i < template.parts.size(); i++) {
      if (template.parts.get(i).column.name.equals(column.name)) {
        return template.textBefore(i + 1);
      }
    }
    return "";
  }

  /**
   * Makes a converter of whole items refuse the keys that break the column's rule. With an action
   * for a mismatch, such a key reads as NULL, and its attribute is added to the paths, if any.
   */
  Converter enforced(
      Column column,
      Converter converter,
      @Nullable Runnable onMismatch,
      @Nullable List<String> paths) {
    if (column.template == null || templates.isEmpty()) {
      return enforcedInKey(column, converter, onMismatch, paths);
    }
    // A column may stand in the keys of several indexes, and a lookup may go through any of them.
    Converter checked = converter;
    for (KeyTemplate template : templates) {
      for (int part = 0; part < template.parts.size(); part++) {
        if (template.parts.get(part).column.name.equals(column.name)) {
          checked = enforcedInKey(Column.in(template, part), checked, onMismatch, paths);
        }
      }
    }
    return checked;
  }

  private Converter enforcedInKey(
      Column column,
      Converter converter,
      @Nullable Runnable onMismatch,
      @Nullable List<String> paths) {
    // The connector gives a key as it gives any value.
    KeyRule rule =
        column.connectorRule != null && !column.type.isTime()
            ? null
            : of(column).filter(KeyRule::applies).orElse(null);
    String indexKey = indexKeyInAnyCase(column);
    if (rule == null && indexKey == null) {
      return converter;
    }
    return whole -> {
      Item item = whole.entries();
      String fault = indexKey == null ? null : KeyRule.faultOfCase(column, item, indexKey);
      if (fault == null && rule != null) {
        fault = rule.fault(column.storedIn(item));
      }
      if (fault == null) {
        return converter.convert(whole);
      }
      if (onMismatch == null) {
        throw mismatch(column, item, fault + ", or set " + Setting.ON_MISMATCH + "=null.");
      }
      onMismatch.run();
      if (paths != null) {
        paths.add(column.attribute.nameIn(item));
      }
      return null;
    };
  }

  /** The key of an index that the column reads, if it also reads other cases of that name. */
  private @Nullable String indexKeyInAnyCase(Column column) {
    return column.template != null || column.attribute.match != Attribute.Match.ANY_CASE
        ? null
        : column
            .attribute
            .among(table.allKeyNames())
            .filter(name -> !table.primary.keyNames().contains(name))
            .orElse(null);
  }

  /** Worded as any other mismatch is. */
  StoredValueException mismatch(Column column, Item item, String explanation) {
    Value stored = column.storedIn(item);
    String key = Lists.join(table.primary.keyNames(), name -> name + "=" + item.get(name), ", ");
    return new StoredValueException(
        "cannot read attribute \""
            + column.attribute.nameIn(item)
            + "\" as "
            + column.type
            + ": found ",
        stored.type + " " + stored + " (table " + table.name + ", item " + key + ")",
        ". " + explanation);
  }
}

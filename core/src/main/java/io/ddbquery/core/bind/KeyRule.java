package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.spell.Spelling;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Times;
import io.ddbquery.core.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored keys of one column that convert to its type, but that a lookup, a range or an
 * order would get wrong. Such a key is a mismatch wherever it is read.
 */
final class KeyRule {
  private final Column column;
  private final Value.Type keyType;
  private final Spelling spelling;
  private final Converter readBack;
  private final boolean needsLeadingDay;
  private final boolean needsOneSpelling;
  private final boolean needsWholeCount;
  private final boolean inSortKey;

  /** The digits that a number in a sort key is padded to; else 0. */
  private final int width;

  /** Whether the text after the number would sort a fraction before its whole number. */
  private final boolean fractionsSortWrongly;

  /**
   * The column may be in the partition key of one index and the sort key of another. The converter
   * reads a stored value as conditions compare it, and must be strict.
   */
  KeyRule(
      Column column,
      Value.Type keyType,
      boolean inPartitionKey,
      boolean inSortKey,
      Spelling spelling,
      Converter readBack) {
    this.column = column;
    this.keyType = keyType;
    this.spelling = spelling;
    this.readBack = readBack;
    this.inSortKey = inSortKey;
    needsLeadingDay = column.isUnformattedTime() && keyType == Value.Type.S;
    needsOneSpelling = inPartitionKey && (column.type.isTime() || rounds(column.type));
    needsWholeCount = column.format != null && column.format.isEpoch();
    width = inSortKey ? column.width() : 0;
    fractionsSortWrongly = column.type.isTime() && KeyRules.textAfter(column).compareTo(".") >= 0;
  }

  /** Whether several stored values can convert to one value of this type, times aside. */
  static boolean rounds(DataType type) {
    return type.kind == DataType.Kind.CHAR || (type.isNumber() && !type.isWhole());
  }

  /** Ends the last sentence of a fault or of advice. */
  static String asSentence(String advice) {
    return advice.replace(", declare it", ", or declare it") + ".";
  }

  /** False if every key passes. */
  boolean applies() {
    return needsLeadingDay || needsOneSpelling || needsWholeCount || width > 0;
  }

  /**
   * What is wrong with this key, and the start of a sentence that gives the fix. Null if it is
   * sound, or does not convert at all.
   */
  @Nullable String fault(Value stored) {
    if (stored.type != keyType) {
      return null;
    }
    if (needsLeadingDay && !Times.startsWithDay(stored.text())) {
      return Times.parse(stored.text()) == null
          ? null
          : "A time in a key must start with yyyy-MM-dd, or a lookup would miss it. "
              + advice(stored);
    }
    if (width > 0 && breaksPadding(stored)) {
      return "A number that is negative, or wider than its padding of "
          + width
          + ", does not sort in a key. Write {"
          + column.name
          + "} in "
          + Setting.TEMPLATE.keyFor(column.attribute.name)
          + " if no key has leading zeros, declare it as string";
    }
    if (inSortKey && spelling.escapesRanges(stored) && converts(stored)) {
      return "A time after the year 2286 has more digits than others, so a range would pass over"
          + " this key. Check "
          + Setting.FORMAT.keyFor(column.name)
          + ", declare it as string";
    }
    boolean hasFraction = needsWholeCount && stored.text().indexOf('.') >= 0;
    return (needsOneSpelling || hasFraction) && isMissedByLookup(stored)
        ? "A lookup of its value would miss this key, which is spelt otherwise. " + advice(stored)
        : null;
  }

  /** The same for a column that reads an index's key in any case. */
  static @Nullable String faultOfCase(Column column, Item item, String indexKey) {
    if (column.attribute.nameIn(item).equals(indexKey)
        || column.storedIn(item).type == Value.Type.NULL) {
      return null;
    }
    return String.format(
        "An index has the key \"%s\" in exactly that case, and so would miss this item. Map %s:%1$s"
            + " in %s",
        indexKey, column.name, Setting.COLUMN_MAPPING);
  }

  private boolean breaksPadding(Value stored) {
    String text = stored.text();
    int point = fractionsSortWrongly ? -1 : text.indexOf('.');
    return (text.startsWith("-") || (point < 0 ? text.length() : point) > width)
        && stored.asNumber() != null;
  }

  private boolean isMissedByLookup(Value stored) {
    try {
      Value value = (Value) requireNonNull(readBack.convert(stored));
      // A sort key is read as a range, unless its value is thought to have one spelling.
      Value spelt = needsOneSpelling || spelling.isOnly(value) ? spelling.spell(value) : null;
      return spelt != null && !spelt.equals(stored);
    } catch (Mismatch mismatch) {
      return false;
    }
  }

  /** Whether it converts to the column's type, sound or not. */
  boolean converts(Value stored) {
    try {
      return readBack.convert(stored) != null;
    } catch (Mismatch mismatch) {
      return false;
    }
  }

  /** The start of a sentence that says what to declare for keys that are spelt like this one. */
  String advice(Value stored) {
    if (column.type.isTime() && column.format == null) {
      return Mismatch.formatAdvice(column.name, stored) + ", declare it as string";
    }
    if (column.type.kind == DataType.Kind.DATE) {
      return "Declare it as timestamp or as string";
    }
    if (column.type.isWhole() && keyType == Value.Type.S) {
      return "Set "
          + Setting.TEMPLATE.keyFor(column.attribute.name)
          + " to a template such as {"
          + column.name
          + ":"
          + stored.text().length()
          + "}, declare it as string";
    }
    boolean scales = column.type.kind == DataType.Kind.DECIMAL && keyType == Value.Type.N;
    return scales ? "Give it a larger scale, declare it as string" : "Declare it as string";
  }
}

package io.ddbquery.core.schema;

import io.ddbquery.core.Lists;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a string attribute is made of columns, such as {@code ORDER#{placed}#{order_id:5}}. */
public final class KeyTemplate implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One pair of braces. */
  public static final class Part implements Serializable {
    private static final long serialVersionUID = 1L;

    public final Column column;

    /** Whether it may hold {@code #}. */
    public final boolean spans;

    /** The digits that a number is padded to; 0 for none. */
    public final int width;

    /** The length of a time whose format has one; else 0. Such a time may hold the next text. */
    private final int length;

    Part(Column column, boolean spans, int width) {
      this.column = column;
      this.spans = spans;
      this.width = width;
      StoredFormat format = column.format;
      this.length =
          format != null && format.kind == StoredFormat.Kind.PATTERN ? format.pattern().length : 0;
    }
  }

  public final String attribute;
  public final List<Part> parts;

  /** The text before each part, and after the last. Only the first and the last may be empty. */
  private final String[] texts;

  KeyTemplate(String attribute, List<Part> parts, List<String> texts) {
    this.attribute = attribute;
    this.parts = Lists.copyOf(parts);
    this.texts = texts.toArray(new String[0]);
  }

  /** The text before this part; past the last part, the text at the end. */
  public String textBefore(int part) {
    return texts[part];
  }

  /** The text of each part in this item; null if the item does not fit. */
  public String @Nullable [] split(Item item) {
    Value stored = item.get(attribute);
    return stored.type == Value.Type.S && stored.text().startsWith(texts[0])
        ? split(stored.text())
        : null;
  }

  /**
   * A part that may hold # takes as little as lets the rest fit. Only the latest such is retried.
   */
  private String @Nullable [] split(String text) {
    String[] found = new String[parts.size()];
    int part = 0;
    int start = texts[0].length();
    int leastEnd = start;
    int spanning = -1;
    int spanningStart = 0;
    while (part < found.length || start < text.length()) {
      boolean spans = part < found.length && parts.get(part).spans;
      int end = part < found.length ? endOf(part, text, start, leastEnd) : -1;
      if (end >= 0) {
        spanning = spans ? part : spanning;
        spanningStart = spans ? start : spanningStart;
        found[part] = text.substring(start, end);
        start = end + texts[++part].length();
        leastEnd = start;
      } else if (spanning < 0 || spans) {
        return null;
      } else {
        part = spanning;
        start = spanningStart;
        leastEnd = start + found[part].length() + 1;
      }
    }
    return found;
  }

  /** Negative if the part cannot start here. */
  private int endOf(int index, String text, int start, int leastEnd) {
    Part part = parts.get(index);
    String next = texts[index + 1];
    int hash = part.spans ? -1 : text.indexOf('#', start);
    int latestEnd = hash < 0 ? text.length() : hash;
    int fixedEnd = start + part.length;
    if (next.isEmpty()) {
      return hash < 0 ? latestEnd : -1;
    }
    if (part.length > 0
        && fixedEnd >= leastEnd
        && fixedEnd <= latestEnd
        && text.startsWith(next, fixedEnd)) {
      return fixedEnd;
    }
    int end = text.indexOf(next, leastEnd);
    return end <= latestEnd ? end : -1;
  }

  /** Whether a key in which this part has this text is certain to read back so. */
  public boolean readsBack(int part, String text) {
    return endOf(part, text + texts[part + 1], 0, 0) == text.length();
  }
}

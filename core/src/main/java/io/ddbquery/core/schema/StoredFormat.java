package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.value.Times;
import io.ddbquery.core.value.Value;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value of {@code dynamodb.query.format.COLUMN}: how a column is stored. */
public final class StoredFormat implements Serializable {
  private static final long serialVersionUID = 1L;

  /** All but PATTERN are written as their names in lower case. */
  public enum Kind {
    EPOCH_SECONDS,
    EPOCH_MILLIS,
    EPOCH_MICROS,
    JSON,
    GZIP,
    GZIP_JSON,
    PATTERN
  }

  public static final StoredFormat EPOCH_SECONDS = new StoredFormat("epoch_seconds");
  static final StoredFormat ISO_DATE = new StoredFormat("yyyy-MM-dd");

  public final Kind kind;
  private final String text;
  private transient volatile @Nullable TimePattern pattern;

  private StoredFormat(String text) {
    this.text = text;
    this.kind =
        Stream.of(Kind.values())
            .filter(named -> named.name().equalsIgnoreCase(text))
            .findFirst()
            .orElse(Kind.PATTERN);
  }

  /** The subject is what errors call the text. */
  public static StoredFormat parse(String subject, String text) {
    StoredFormat format = new StoredFormat(text);
    try {
      if (format.kind == Kind.PATTERN) {
        format.pattern();
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new DdbQueryException(
          String.format(
              "%s is %s, which is no format (%s). Use epoch_seconds, epoch_millis, epoch_micros,"
                  + " json, gzip, gzip_json, or a pattern such as yyyy-MM-dd'T'HH:mm:ss'Z'.",
              subject, Texts.quote(text), e.getMessage()));
    }
    return format;
  }

  /** Also refuses a format that does not suit the column. */
  static StoredFormat parse(String subject, String text, Column column) {
    StoredFormat format = parse(subject, text);
    String found = subject + " is " + Texts.quote(text);
    boolean suits =
        format.isPacked() ? format.kind != Kind.GZIP || column.type.isText() : column.type.isTime();
    if (!suits) {
      throw new DdbQueryException(
          String.format(
              "%s, which does not suit column %s (%s). Declare the column as %s, or change the"
                  + " format.",
              found,
              column.name,
              Texts.shorten(column.type.toString()),
              format.isPacked() ? "string" : "timestamp or date"));
    }
    if (column.attribute.isWholeItem()) {
      throw new DdbQueryException(
          found + ", but column " + column.name + " reads the whole item. Remove the format.");
    }
    return format;
  }

  /** Whether the value has to be unpacked from JSON or gzip. The other formats are of times. */
  public boolean isPacked() {
    return kind == Kind.JSON || kind == Kind.GZIP || kind == Kind.GZIP_JSON;
  }

  public boolean isEpoch() {
    return !isPacked() && kind != Kind.PATTERN;
  }

  /** An epoch format counts units of ten to the minus this many seconds. */
  public int epochDigits() {
    return kind == Kind.EPOCH_MICROS ? 6 : kind == Kind.EPOCH_MILLIS ? 3 : 0;
  }

  public TimePattern pattern() {
    TimePattern known = pattern;
    if (known == null) {
      known = new TimePattern(text);
      pattern = known;
    }
    return known;
  }

  /** Null if the value is no time in this format. */
  public @Nullable Instant readTime(Value stored) {
    if (kind == Kind.PATTERN) {
      return pattern().read(stored);
    }
    Value number = stored.asNumber();
    return number == null
        ? null
        : Times.fromEpochSeconds(number.decimal().movePointLeft(epochDigits()));
  }

  @Override
  public String toString() {
    return text;
  }
}

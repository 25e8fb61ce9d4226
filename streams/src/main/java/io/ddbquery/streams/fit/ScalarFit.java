package io.ddbquery.streams.fit;

import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.UnaryOperator;

/** Checks a scalar against its type, and converts it to another type without loss. */
final class ScalarFit {
  private static final LocalDate FIRST_DATE = LocalDate.of(1, 1, 1);
  private static final LocalDate LAST_DATE = LocalDate.of(9999, 12, 31);

  /** The first day of year 1 starts before this day ends, in zones east of UTC. */
  private static final Instant FIRST_TIME = Instant.parse("0000-12-31T00:00:00Z");

  private static final Instant FIRST_WRITTEN_TIME = Instant.parse("1900-01-01T00:00:00Z");
  private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");

  private ScalarFit() {}

  /** Whether every value of one type is a value of the other. */
  static boolean widens(DataType from, DataType to) {
    if (from.isText() && to.isText()) {
      return to.kind == DataType.Kind.STRING
          || (from.kind != DataType.Kind.STRING
              && from.size <= to.size
              && (to.kind == DataType.Kind.VARCHAR || from.kind == to.kind));
    } else if (to.kind == DataType.Kind.DECIMAL) {
      boolean exact = from.isWhole() || from.kind == DataType.Kind.DECIMAL;
      return exact && from.scale <= to.scale && wholeDigits(from) <= wholeDigits(to);
    } else if (from.isWhole() && to.isNumber()) {
      return wholeDigits(from) <= wholeDigits(to);
    }
    return from.kind == to.kind
        || (from.kind == DataType.Kind.FLOAT && to.kind == DataType.Kind.DOUBLE);
  }

  /** Of a float or a double: those that it holds exactly. */
  private static int wholeDigits(DataType type) {
    switch (type.kind) {
      case TINYINT:
        return 3;
      case SMALLINT:
        return 5;
      case FLOAT:
        return 7;
      case INT:
        return 10;
      case DOUBLE:
        return 15;
      case BIGINT:
        return 19;
      default:
        return type.size - type.scale;
    }
  }

  /** For values that are to be written, which every engine must read alike. */
  static UnaryOperator<Object> written(DataType from, DataType to) {
    if (to.kind == DataType.Kind.DATE) {
      return value ->
          agreed(as(LocalDate.class, value, to), StoredCalendar.FIRST_GREGORIAN_DATE, LAST_DATE);
    } else if (to.kind == DataType.Kind.TIMESTAMP) {
      return value -> agreed(as(Instant.class, value, to), FIRST_WRITTEN_TIME, LAST_TIME);
    }
    return between(from, to);
  }

  /** For values from a file, where a text column may hold bytes that are no text. */
  static UnaryOperator<Object> stored(DataType from, DataType to) {
    UnaryOperator<Object> usual = between(from, to);
    return from.isText()
        ? value -> value instanceof byte[] ? ScalarCasts.cast(value, to) : usual.apply(value)
        : usual;
  }

  private static UnaryOperator<Object> between(DataType from, DataType to) {
    if (from.kind == to.kind || (from.isWhole() && to.isWhole())) {
      return value -> checked(value, to);
    }
    return value -> checked(ScalarCasts.cast(checked(value, from), to), to);
  }

  /** The value in the class of its type. */
  private static Object checked(Object value, DataType type) {
    switch (type.kind) {
      case STRING:
        return wellFormed(as(String.class, value, type));
      case VARCHAR:
      case CHAR:
        return bounded(wellFormed(as(String.class, value, type)), type);
      case TINYINT:
        return (byte) whole(value, type, Byte.MAX_VALUE);
      case SMALLINT:
        return (short) whole(value, type, Short.MAX_VALUE);
      case INT:
        return value instanceof Integer
            ? value
            : (Object) (int) whole(value, type, Integer.MAX_VALUE);
      case BIGINT:
        return value instanceof Long ? value : (Object) whole(value, type, Long.MAX_VALUE);
      case FLOAT:
        return as(Float.class, value, type);
      case DOUBLE:
        return value instanceof Float
            ? (Object) ((Float) value).doubleValue()
            : as(Double.class, value, type);
      case DECIMAL:
        return decimal(as(BigDecimal.class, value, type), type);
      case BOOLEAN:
        return as(Boolean.class, value, type);
      case BINARY:
        return as(byte[].class, value, type);
      case DATE:
        return within(as(LocalDate.class, value, type), FIRST_DATE, LAST_DATE);
      default:
        return within(as(Instant.class, value, type), FIRST_TIME, LAST_TIME);
    }
  }

  static <T> T as(Class<T> wanted, Object value, DataType type) {
    if (!wanted.isInstance(value)) {
      throw new Misfit(
          String.format(
              "is %s, but holds a value of class %s. Give one of class %s.",
              Texts.shorten(type.toString()),
              value.getClass().getSimpleName(),
              wanted.getSimpleName()));
    }
    return wanted.cast(value);
  }

  /** UTF-8 would store half of a surrogate pair as a question mark. */
  static String wellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw new Misfit("holds text with half of a surrogate pair. Cut text between code points.");
      }
    }
    return text;
  }

  private static String bounded(String given, DataType type) {
    String text = type.kind == DataType.Kind.CHAR ? Texts.withoutPadding(given) : given;
    if (text.codePointCount(0, text.length()) > type.size) {
      throw outside(Texts.quote(text), type);
    }
    return text;
  }

  private static long whole(Object value, DataType type, long most) {
    boolean small = value instanceof Integer || value instanceof Short || value instanceof Byte;
    long number = small ? ((Number) value).longValue() : as(Long.class, value, type);
    if (number > most || number < -most - 1) {
      throw outside(value, type);
    }
    return number;
  }

  private static BigDecimal decimal(BigDecimal value, DataType type) {
    BigDecimal shortest =
        value.scale() > type.scale || value.signum() == 0 ? value.stripTrailingZeros() : value;
    if (shortest.scale() > type.scale
        || (shortest.signum() != 0
            && (long) shortest.precision() - shortest.scale() > wholeDigits(type))) {
      throw outside(value, type);
    }
    return shortest.setScale(type.scale, RoundingMode.UNNECESSARY);
  }

  private static <T extends Comparable<? super T>> T within(T time, T first, T last) {
    if (time.compareTo(first) < 0 || time.compareTo(last) > 0) {
      throw new Misfit(
          "holds "
              + time
              + ", which is outside the years 1 to 9999. Change the value, or leave the column"
              + " out.");
    }
    return time;
  }

  private static <T extends Comparable<? super T>> T agreed(T time, T first, T last) {
    if (time.compareTo(first) < 0 || time.compareTo(last) > 0) {
      throw new Misfit(
          String.format(
              "holds %s, but engines agree only on %s to %s. Keep such values as text, or leave"
                  + " the column out.",
              time, first, last));
    }
    return time;
  }

  static Misfit outside(Object value, DataType type) {
    return new Misfit(
        String.format(
            "holds %s, which does not fit %s. Change the value, or the column's type.",
            Texts.shorten(value.toString()), type));
  }
}

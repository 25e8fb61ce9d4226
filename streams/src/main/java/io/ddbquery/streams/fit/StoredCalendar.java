package io.ddbquery.streams.fit;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** How a file counts the days before 15 October 1582. The calendars agree on all later ones. */
public enum StoredCalendar {
  /** Gregorian throughout, as in SQL and in {@code java.time}. */
  PROLEPTIC,
  /** Julian until then, as in {@code java.sql}. */
  HYBRID,
  /** The file does not say, so an earlier day cannot be read. */
  UNDECLARED;

  public static final String SETTING = "streams.default.calendar";

  static final LocalDate FIRST_GREGORIAN_DATE = LocalDate.of(1582, 10, 15);

  private static final long FIRST_GREGORIAN_DAY = FIRST_GREGORIAN_DATE.toEpochDay();
  private static final long DAY_SECONDS = 86_400;

  /** The calendar of files that declare none. */
  public static StoredCalendar chosen(@Nullable String setting) {
    if (setting == null) {
      return UNDECLARED;
    } else if (!setting.trim().matches("(?i)proleptic|hybrid")) {
      throw new DdbQueryException(
          SETTING + " is " + Texts.quote(setting) + ". Set it to proleptic or hybrid.");
    }
    return setting.trim().equalsIgnoreCase("hybrid") ? HYBRID : PROLEPTIC;
  }

  /** The date that the writer meant, or a {@link Misfit} in its place. */
  public Object date(long storedDay) {
    if (this == PROLEPTIC || storedDay >= FIRST_GREGORIAN_DAY) {
      return LocalDate.ofEpochDay(storedDay);
    }
    LocalDate julian = julianDate(storedDay);
    return this == HYBRID ? julian : undeclared(LocalDate.ofEpochDay(storedDay), julian);
  }

  /** The time that the writer meant, or a {@link Misfit} in its place. */
  public Object time(Instant stored) {
    long day = Math.floorDiv(stored.getEpochSecond(), DAY_SECONDS);
    if (this == PROLEPTIC || day >= FIRST_GREGORIAN_DAY) {
      return stored;
    }
    Instant julian = stored.plusSeconds((julianDate(day).toEpochDay() - day) * DAY_SECONDS);
    return this == HYBRID ? julian : undeclared(stored, julian);
  }

  /** A leap day that only the Julian calendar has becomes 1 March, as in Spark. */
  private static LocalDate julianDate(long day) {
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    hybrid.setTimeInMillis(day * DAY_SECONDS * 1000);
    int year = hybrid.get(Calendar.YEAR);
    return LocalDate.of(
            hybrid.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            hybrid.get(Calendar.MONTH) + 1,
            1)
        .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L);
  }

  private static Misfit undeclared(Object proleptic, Object hybrid) {
    return new Misfit(
        String.format(
            "holds %s in the proleptic calendar, or %s in the hybrid one, and the file declares"
                + " neither. Set %s to proleptic or hybrid, on the table or in the settings.",
            proleptic, hybrid, SETTING));
  }
}

package io.ddbquery.core.catalog;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.schema.TypeParser;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds every place where a mapping and its columns or types do not fit together. */
final class Layouts {
  static final List<Setting> TABLE_PARTS =
      Collections.unmodifiableList(
          Arrays.asList(Setting.TABLE_NAME, Setting.COLUMN_MAPPING, Setting.COLUMN_TYPES));

  private Layouts() {}

  /** A name alone is whole: it serves long-form calls that bring both mappings. */
  static List<Problem> ofDefaultTable(SettingsLevel level) {
    List<Problem> problems = new ArrayList<>();
    Optional<String> mapping = level.get(Setting.COLUMN_MAPPING);
    Optional<String> types = level.get(Setting.COLUMN_TYPES);
    for (Setting part : TABLE_PARTS) {
      if ((mapping.isPresent() || types.isPresent()) && !level.has(part)) {
        String message =
            level + " has a default table without " + part + ". Set " + TABLE_PARTS + " together.";
        problems.add(new Problem(Problem.Kind.ERROR, part.key(), "", message));
      }
    }
    if (mapping.isPresent() && types.isPresent()) {
      try {
        Mapping.columns(
            Setting.COLUMN_MAPPING + " of " + level,
            mapping.get(),
            Setting.COLUMN_TYPES + " of " + level,
            types.get());
      } catch (DdbQueryException e) {
        problems.add(wrongMapping(mapping.get() + "\n" + types.get(), e.reason()));
      }
    }
    return problems;
  }

  static List<Problem> ofSource(CatalogTable source) {
    List<Problem> problems = new ArrayList<>();
    Map<String, Attribute> mapped = mappedColumns(source, problems);
    source.columns.forEach(
        (name, typeText) -> {
          String subject = "the type of column " + name + " of " + source.qualifiedName();
          DataType type;
          try {
            type = TypeParser.parse(subject, typeText);
          } catch (DdbQueryException e) {
            problems.add(new Problem(Problem.Kind.UNREADABLE_COLUMN, name, typeText, e.reason()));
            return;
          }
          misfit(name, type, mapped.getOrDefault(name, Attribute.inAnyCase(name)))
              .ifPresent(reason -> problems.add(wrongMapping(name + ":*", reason)));
        });
    if (listsItsColumns(source)) {
      checkRowProperties(source, problems);
    }
    return problems;
  }

  /** Adds formats, templates and the condition one by one, so that a fault names its property. */
  private static void checkRowProperties(CatalogTable source, List<Problem> problems) {
    Map<String, String> sound = new HashMap<>();
    sound.put(Setting.TABLE_NAME.key(), "any");
    if (problems.stream().noneMatch(problem -> problem.kind == Problem.Kind.ERROR)) {
      source
          .settings()
          .get(Setting.COLUMN_MAPPING)
          .ifPresent(mapping -> sound.put(Setting.COLUMN_MAPPING.key(), mapping));
    }
    new TreeMap<>(source.properties)
        .forEach(
            (key, value) -> {
              if (Setting.named(key).filter(Setting::shapesRows).isPresent()) {
                sound.put(key, value);
                try {
                  Membership.of(
                      TableLayout.of(
                          new CatalogTable(source.database, source.name, source.columns, sound)),
                      Instant.EPOCH);
                } catch (DdbQueryException e) {
                  sound.remove(key);
                  problems.add(new Problem(Problem.Kind.ERROR, key, value, e.reason()));
                }
              }
            });
  }

  private static Optional<String> misfit(String name, DataType type, Attribute attribute) {
    try {
      new Column(name, type, attribute);
      return Optional.empty();
    } catch (DdbQueryException e) {
      return Optional.of(e.reason());
    }
  }

  private static Map<String, Attribute> mappedColumns(CatalogTable source, List<Problem> problems) {
    String subject = Setting.COLUMN_MAPPING + " of " + source.settings();
    String text = source.settings().get(Setting.COLUMN_MAPPING).orElse("");
    List<Mapping.Entry> entries = Collections.emptyList();
    try {
      entries = text.isEmpty() ? entries : Mapping.parse(subject, text);
    } catch (DdbQueryException e) {
      problems.add(wrongMapping(text, e.reason()));
    }
    Map<String, Attribute> mapped = new HashMap<>();
    if (!listsItsColumns(source)) {
      return mapped;
    }
    for (Mapping.Entry entry : entries) {
      Optional<String> column = Attribute.inAnyCase(entry.column).among(source.columns.keySet());
      if (!column.isPresent()) {
        problems.add(wrongMapping(entry.column, noSuchColumn(subject, entry.column, source)));
        continue;
      }
      Attribute earlier = mapped.put(column.get(), entry.attribute);
      if (earlier != null && !earlier.equals(entry.attribute)) {
        String message = subject + " maps column " + entry.column + " twice. Keep one entry.";
        problems.add(wrongMapping(column.get() + " twice", message));
      }
    }
    return mapped;
  }

  /** A SerDe may keep the columns elsewhere, and Spark may store one stand-in for them all. */
  private static boolean listsItsColumns(CatalogTable source) {
    return !source.columns.isEmpty()
        && !(source.columns.equals(Collections.singletonMap("col", "array<string>"))
            && source.properties.keySet().stream().anyMatch(key -> key.startsWith("spark.sql.")));
  }

  private static String noSuchColumn(String subject, String column, CatalogTable source) {
    return String.format(
        "%s names column %s, but the columns are %s. Correct the mapping first.%s",
        subject,
        Texts.shorten(column),
        Texts.shorten(String.join(", ", source.columns.keySet())),
        Texts.suggestion(column, source.columns.keySet()));
  }

  private static Problem wrongMapping(String offendingText, String message) {
    return new Problem(Problem.Kind.ERROR, Setting.COLUMN_MAPPING.key(), offendingText, message);
  }
}

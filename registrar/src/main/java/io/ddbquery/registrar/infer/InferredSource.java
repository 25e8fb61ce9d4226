package io.ddbquery.registrar.infer;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.StoredFormat;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.schema.TemplateParser;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns of a new source: the parts of its templates, and the attributes of the sampled items
 * that are its rows. A condition needs columns before it can choose rows, so this goes in rounds.
 */
public final class InferredSource {
  /** The first round has no condition, and the last checks the types that the condition led to. */
  private static final int ROUNDS = 3;

  public final CatalogTable asked;
  private final SettingsLevel settings;
  public final List<Mapping.Entry> given;
  private final Map<String, StoredFormat> formats = new HashMap<>();

  /** The columns that a format or the condition names, which stay though no row has them. */
  private final Set<String> named = new HashSet<>();

  /** One round's answer. */
  public static final class Draft {
    public final Sample rows;

    /** Each column's type, in order. */
    public final Map<String, String> columns = new LinkedHashMap<>();

    /** Of the columns that are not parts of templates. */
    public final List<Mapping.Entry> entries = new ArrayList<>();

    /** What the user should know about the types. */
    public final List<String> remarks = new ArrayList<>();

    private final Inference inference;

    private Draft(Sample rows, Inference inference) {
      this.rows = rows;
      this.inference = inference;
    }

    public String mapping() {
      return inference.mapping("", entries);
    }
  }

  /** The source has no columns yet. The entries name some. Refuses text that does not parse. */
  public InferredSource(CatalogTable asked, List<Mapping.Entry> given) {
    this.asked = asked;
    this.settings = asked.settings();
    this.given = Lists.copyOf(given);
    settings
        .members(Setting.FORMAT)
        .forEach(
            (column, text) ->
                formats.put(
                    Texts.lower(column),
                    StoredFormat.parse(subject(Setting.FORMAT.keyFor(column)), text)));
    named.addAll(formats.keySet());
    settings
        .get(Setting.WHERE)
        .ifPresent(
            text ->
                StatementParser.parseConditions(subject(Setting.WHERE.key()), text)
                    .forEach(condition -> named.add(Texts.lower(condition.column))));
    Set<String> names = new HashSet<>();
    parts(Collections.emptyList()).forEach(part -> names.add(part.column));
    for (Mapping.Entry entry : given) {
      if (!LegalNames.isLegal(entry.column) || !names.add(entry.column)) {
        throw new DdbQueryException(
            "--mapping cannot name a column "
                + Texts.quote(entry.column)
                + ". Use letters, digits and _, and each name once.");
      }
    }
  }

  /** The columns that a format or the condition names. */
  public Set<String> namedColumns() {
    return Collections.unmodifiableSet(named);
  }

  private String subject(String key) {
    return key + " of " + settings;
  }

  public Draft from(Sample sample) {
    Inference whole = new Inference(sample.keys(true), sample.items);
    List<Mapping.Entry> parts = parts(sample.index.keyNames());
    List<Mapping.Entry> everything = whole.entriesBeside(joined(parts, given));
    List<Mapping.Entry> kept = Lists.filter(everything, entry -> named.contains(entry.column));
    Draft draft = typed(new Draft(sample, whole), parts, everything, whole);
    for (int round = 0; round < ROUNDS; round++) {
      TableLayout layout = layoutOf(draft, round > 0);
      Sample rows = sample.rowsOf(layout);
      Inference inference = Inference.of(rows, layout);
      List<Mapping.Entry> found =
          joined(kept, inference.entriesBeside(joined(joined(parts, given), kept)));
      List<Attribute> order = Lists.map(everything, entry -> entry.attribute);
      found.sort(Comparator.comparingInt(entry -> order.indexOf(entry.attribute)));
      draft = typed(new Draft(rows, inference), parts, found, whole);
    }
    // Refuses a template on a key that is no text.
    sample.seenThrough(layoutOf(draft, true)).auditKeys(sample.index, Collections.emptyList());
    return draft;
  }

  /** Each with its template's attribute. Those of the keys come first. */
  private List<Mapping.Entry> parts(List<String> keys) {
    Map<String, String> templates = settings.members(Setting.TEMPLATE);
    Map<String, Mapping.Entry> parts = new LinkedHashMap<>();
    Stream.concat(keys.stream().filter(templates::containsKey), templates.keySet().stream())
        .forEach(
            attribute ->
                partsOf(attribute)
                    .keySet()
                    .forEach(
                        name ->
                            parts.putIfAbsent(
                                name, new Mapping.Entry(name, Attribute.exactly(attribute)))));
    return new ArrayList<>(parts.values());
  }

  /** Each name, and whether it is padded. */
  private Map<String, Boolean> partsOf(String attribute) {
    String subject = subject(Setting.TEMPLATE.keyFor(attribute));
    Map<String, Boolean> parts = new LinkedHashMap<>();
    TemplateParser.namesIn(subject, settings.members(Setting.TEMPLATE).getOrDefault(attribute, ""))
        .forEach(
            (name, padded) -> {
              if (!LegalNames.isLegal(Texts.lower(name))) {
                throw new DdbQueryException(
                    subject
                        + " cannot name a column "
                        + Texts.quote(name)
                        + ". Use letters, digits and _.");
              }
              parts.merge(Texts.lower(name), padded, Boolean::logicalOr);
            });
    return parts;
  }

  /** A part is text unless the user has said more, since the sample's 7 may later be 007 or 7a. */
  private Draft typed(
      Draft draft, List<Mapping.Entry> parts, List<Mapping.Entry> found, Inference whole) {
    for (Mapping.Entry part : parts) {
      StoredFormat format = formats.get(part.column);
      boolean padded =
          settings.members(Setting.TEMPLATE).keySet().stream()
              .anyMatch(attribute -> partsOf(attribute).getOrDefault(part.column, false));
      draft.columns.put(
          part.column,
          format != null ? whole.typeOf(part.attribute, format) : padded ? "bigint" : "string");
    }
    draft.entries.addAll(joined(given, found));
    for (Mapping.Entry entry : draft.entries) {
      StoredFormat format = formats.get(entry.column);
      Inference witness = draft.inference.shows(entry.attribute) ? draft.inference : whole;
      draft.columns.put(
          entry.column,
          format == null
              ? witness.typeOf(entry.attribute)
              : witness.typeOf(entry.attribute, format));
      if (format == null) {
        witness.remark(entry.attribute).ifPresent(draft.remarks::add);
      }
    }
    if (draft.columns.isEmpty()) {
      throw new DdbQueryException(
          "the sample shows no column for "
              + settings
              + ". Check its templates, or give --columns.");
    }
    return draft;
  }

  private TableLayout layoutOf(Draft draft, boolean withCondition) {
    Map<String, String> properties = new HashMap<>(asked.properties);
    properties.put(Setting.COLUMN_MAPPING.key(), Mapping.format(draft.entries));
    if (!withCondition) {
      properties.remove(Setting.WHERE.key());
    }
    return TableLayout.of(new CatalogTable(asked.database, asked.name, draft.columns, properties));
  }

  private static List<Mapping.Entry> joined(List<Mapping.Entry> first, List<Mapping.Entry> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toList());
  }
}

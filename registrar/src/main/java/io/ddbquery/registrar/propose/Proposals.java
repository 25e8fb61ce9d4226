package io.ddbquery.registrar.propose;

import io.ddbquery.core.Lists;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.InferredSource;
import io.ddbquery.registrar.infer.LegalNames;
import io.ddbquery.registrar.infer.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out the sources that a sample suggests in the place of the one that was asked for. */
public final class Proposals {
  static final int MOST_ENTITIES = 40;

  /** The source as it was asked for. */
  public final InferredSource.Draft draft;

  final CatalogTable asked;
  final List<Mapping.Entry> given;
  final Sample sample;
  final List<Entity> entities;

  /** The table's TTL attribute, unless the source names one. */
  final Optional<String> missingTtl;

  /** The columns that the user's formats and condition name, which keep their types. */
  private final Set<String> settled;

  /** Those and the columns of the user's mapping, which keep their names. */
  private final Set<String> reserved;

  public Proposals(InferredSource inferred, Sample sample, Optional<String> ttlAttribute) {
    this.asked = inferred.asked;
    this.given = inferred.given;
    this.sample = sample;
    draft = inferred.from(sample);
    missingTtl = ttlAttribute.filter(found -> !asked.settings().has(Setting.TTL_ATTRIBUTE));
    entities =
        asked.settings().has(Setting.TEMPLATE)
            ? Collections.emptyList()
            : Entity.in(sample.index.keys, draft.rows.items);
    settled = inferred.namedColumns();
    reserved = new HashSet<>(settled);
    given.forEach(entry -> reserved.add(entry.column));
  }

  /**
   * One for each entity, and one for each of its indexes that is sparse or may be. With no entity,
   * the source made whole.
   */
  public List<Proposal> all() {
    Map<String, Proposal> all = new LinkedHashMap<>();
    if (entities.isEmpty()) {
      Map<String, String> settings = new TreeMap<>(asked.properties);
      settings.keySet().removeIf(key -> !isSetting(key));
      return Collections.singletonList(
          complete(asked.name, "All items", draft.rows.items, settings, given));
    }
    for (Entity entity : entities.subList(0, Math.min(entities.size(), MOST_ENTITIES))) {
      String word = entity.word().isEmpty() ? "parts" : entity.word();
      Proposal whole = of(entity, null, free(asked.name + "_" + word, all::containsKey));
      all.put(whole.name, whole);
      for (IndexSchema index : indexes()) {
        if (!heldBy(index, entity.items).isEmpty() && !holdsAll(index, entity)) {
          Proposal own = of(entity, index, free(whole.name + "_" + index.name, all::containsKey));
          // An index that needs no template and no condition serves the entity's own source.
          if (!own.settings.equals(whole.settings)
              || heldBy(index, entity.items).size() < entity.items.size()) {
            all.put(own.name, own);
          }
        }
      }
    }
    return Lists.copyOf(all.values());
  }

  /** A source that names an index is read through that one alone. */
  List<IndexSchema> indexes() {
    return sample.index.name == null ? sample.table.indexes : Collections.emptyList();
  }

  static List<Item> heldBy(IndexSchema index, List<Item> items) {
    return Lists.filter(
        items, item -> index.keys.stream().allMatch(key -> item.get(key.name).type == key.type));
  }

  /**
   * Whether the index is known to hold every item of the entity. An item that lacks a templated
   * attribute is no row, so a sample of a part of the table is not enough, unless DynamoDB counts
   * as many items in the index as in the table.
   */
  private boolean holdsAll(IndexSchema index, Entity entity) {
    boolean countsAgree =
        index.items == sample.table.primary.items && index.items >= sample.items.size();
    return (sample.isWhole || countsAgree)
        && heldBy(index, entity.items).size() == entity.items.size();
  }

  private Proposal of(Entity entity, @Nullable IndexSchema sparse, String name) {
    KeyTemplates templates = new KeyTemplates(entity, sample.table, reserved);
    for (IndexSchema index : indexes()) {
      if (holdsAll(index, entity)) {
        templates.addIndex(index, entity, entity.items);
      }
    }
    List<Item> items = sparse == null ? entity.items : heldBy(sparse, entity.items);
    List<Mapping.Entry> mapping = new ArrayList<>(given);
    List<String> conditions = templates.conditions();
    asked.settings().get(Setting.WHERE).ifPresent(own -> conditions.add(0, own));
    if (sparse != null) {
      templates.addIndex(sparse, entity, items);
      for (KeyAttribute key : sparse.keys) {
        // A template leaves out the items that lack a text key. Any other key takes a condition.
        if (key.type != Value.Type.S && !sample.index.keyNames().contains(key.name)) {
          String column = free(key.name, taken -> templates.has(taken) || reserved.contains(taken));
          mapping.add(new Mapping.Entry(column, Attribute.exactly(key.name)));
          conditions.add(Cursor.backticked(column) + " IS NOT NULL");
        }
      }
    }
    Map<String, String> settings = templates.settings();
    new TreeMap<>(asked.properties)
        .forEach(
            (key, value) -> {
              if (isSetting(key) && !isFormatOfAnotherEntity(key, items)) {
                settings.put(key, value);
              }
            });
    if (!conditions.isEmpty()) {
      settings.put(Setting.WHERE.key(), String.join(" AND ", conditions));
    }
    String description = entity + (sparse == null ? "" : ", in index " + sparse.name);
    return complete(name, description, items, settings, mapping);
  }

  static boolean isSetting(String key) {
    return key.startsWith("dynamodb.") && !key.equals(Setting.COLUMN_MAPPING.key());
  }

  private boolean isFormatOfAnotherEntity(String key, List<Item> items) {
    return draft.entries.stream()
        .filter(entry -> key.equalsIgnoreCase(Setting.FORMAT.keyFor(entry.column)))
        .filter(entry -> given.stream().noneMatch(named -> named.column.equals(entry.column)))
        .anyMatch(
            entry -> items.stream().allMatch(i -> entry.attribute.in(i).type == Value.Type.NULL));
  }

  /** Adds the TTL attribute, and the formats of the attributes that look like epoch times. */
  private Proposal complete(
      String name,
      String description,
      List<Item> items,
      Map<String, String> started,
      List<Mapping.Entry> named) {
    Map<String, String> settings = new LinkedHashMap<>(started);
    List<Mapping.Entry> mapping = new ArrayList<>(named);
    missingTtl.ifPresent(attribute -> settings.put(Setting.TTL_ATTRIBUTE.key(), attribute));
    epochTimes(infer(name, settings, mapping).entries, items)
        .forEach(
            (entry, format) -> {
              settings.put(Setting.FORMAT.keyFor(entry.column), format);
              if (!mapping.contains(entry) && isContested(entry)) {
                mapping.add(entry);
              }
            });
    InferredSource.Draft inferred = infer(name, settings, mapping);
    int expired = items.size() - inferred.rows.items.size();
    String count = items.size() + " of " + draft.rows.items.size() + " sampled";
    return new Proposal(
        name,
        description + ": " + count + (expired > 0 ? ", " + expired + " of them expired" : ""),
        settings,
        mapping,
        inferred);
  }

  /** The columns that would be read as numbers and look like times, each with its format. */
  Map<Mapping.Entry, String> epochTimes(List<Mapping.Entry> columns, List<Item> items) {
    Map<Mapping.Entry, String> formats = new LinkedHashMap<>();
    for (Mapping.Entry entry : columns) {
      if (!settled.contains(entry.column) && !EpochTimes.namesNoTime(entry.attribute.name)) {
        EpochTimes.formatOf(items.stream().map(entry.attribute::in))
            .ifPresent(format -> formats.put(entry, format));
      }
    }
    return formats;
  }

  /** Whether another attribute, perhaps another entity's, could get this column's name. */
  private boolean isContested(Mapping.Entry entry) {
    String stem = LegalNames.stem(entry.attribute.name);
    return !entry.column.equals(stem)
        || sample.attributes().stream().map(LegalNames::stem).filter(stem::equals).count() > 1;
  }

  private InferredSource.Draft infer(
      String name, Map<String, String> settings, List<Mapping.Entry> mapping) {
    CatalogTable source = new CatalogTable(asked.database, name, Collections.emptyMap(), settings);
    return new InferredSource(source, mapping).from(sample);
  }

  private static String free(String wanted, Predicate<String> taken) {
    String stem = LegalNames.stem(wanted);
    String name = stem;
    for (int number = 2; taken.test(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }
}

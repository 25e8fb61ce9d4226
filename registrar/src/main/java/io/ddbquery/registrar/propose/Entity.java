package io.ddbquery.registrar.propose;

import io.ddbquery.core.Lists;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.LegalNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The sampled items whose keys have one pattern. */
final class Entity {
  final List<Item> items;

  /** For each text key. */
  final Map<String, KeyPattern> patterns;

  /** The patterns of all sampled items. */
  private final Map<Map<String, KeyPattern>, List<Item>> groups;

  private Entity(
      Map<String, KeyPattern> patterns, Map<Map<String, KeyPattern>, List<Item>> groups) {
    this.patterns = patterns;
    this.groups = groups;
    this.items = Objects.requireNonNull(groups.get(patterns));
  }

  /** The most frequent first. None if the keys are just values. */
  static List<Entity> in(List<KeyAttribute> keys, List<Item> sample) {
    List<Item> keyed =
        Lists.filter(
            sample, item -> keys.stream().allMatch(key -> item.get(key.name).type == key.type));
    Map<String, Map<String, KeyPattern>> patternsOfKeys = new LinkedHashMap<>();
    for (KeyAttribute key : keys) {
      if (key.type == Value.Type.S) {
        patternsOfKeys.put(key.name, KeyPattern.of(key.name, texts(keyed, key.name)));
      }
    }
    Map<Map<String, KeyPattern>, List<Item>> groups = new LinkedHashMap<>();
    for (Item item : keyed) {
      Map<String, KeyPattern> patterns = new LinkedHashMap<>();
      patternsOfKeys.forEach(
          (name, of) -> patterns.put(name, Objects.requireNonNull(of.get(item.get(name).text()))));
      groups.computeIfAbsent(patterns, absent -> new ArrayList<>()).add(item);
    }
    List<Entity> entities = Lists.map(groups.keySet(), patterns -> new Entity(patterns, groups));
    entities.removeIf(
        entity ->
            entity.patterns.values().stream().noneMatch(KeyPattern::hasTag)
                && entity.patterns.keySet().stream().noneMatch(name -> name.contains("#")));
    entities.sort(
        Comparator.comparingInt((Entity entity) -> -entity.items.size())
            .thenComparing(Entity::toString));
    return entities.stream().anyMatch(entity -> entity.showsADesign(keys))
        ? entities
        : Collections.emptyList();
  }

  /** Capitals alone are as likely a country or a currency, unless they recur as the sort key. */
  private boolean showsADesign(List<KeyAttribute> keys) {
    KeyPattern sort = keys.size() > 1 ? patterns.get(keys.get(1).name) : null;
    return patterns.entrySet().stream()
            .anyMatch(
                key ->
                    key.getValue().tags.size() > 1
                        && (key.getValue().hasTag() || key.getKey().contains("#")))
        || (sort != null
            && sort.toString().length() > "USD".length()
            && sort.hasTag()
            && items.size() > 1);
  }

  private static List<String> texts(List<Item> items, String attribute) {
    return Lists.map(items, item -> item.get(attribute).text());
  }

  /** A word for a source's name: the last key's tags, or else the first's. Empty without tags. */
  String word() {
    return patterns.values().stream()
        .filter(KeyPattern::hasTag)
        .reduce((first, last) -> last)
        .map(
            pattern ->
                pattern.tags.stream()
                    .filter(tag -> tag != null && !tag.isEmpty())
                    .collect(Collectors.joining("_")))
        .map(LegalNames::stem)
        .orElse("");
  }

  /**
   * The tags that other entities have where this one has a value, if their keys would fit this
   * one's templates too. The sort key METADATA beside sort keys that are times is such a tag.
   */
  Set<String> foreignTags(String key, int at) {
    Set<String> tags = new TreeSet<>();
    groups.forEach(
        (theirs, others) -> {
          String tag = Objects.requireNonNull(theirs.get(key)).tagAt(at);
          if (tag != null && !theirs.equals(patterns) && others.stream().anyMatch(this::fits)) {
            tags.add(tag);
          }
        });
    // Past the first difference, what is a tag to them may be a value here.
    texts(items, key).forEach(text -> tags.remove(KeyPattern.parts(text)[at]));
    return tags;
  }

  private boolean fits(Item item) {
    return patterns.entrySet().stream()
        .allMatch(key -> key.getValue().fits(item.get(key.getKey()).text()));
  }

  /**
   * One pattern for an index's key in all of these items. A value that is taken for a tag would
   * leave out the items with other values, so a word in doubt is a value.
   */
  KeyPattern patternOfIndexKey(String key, List<Item> held, Set<String> attributes) {
    KeyPattern shared = KeyPattern.sharedBy(key, texts(held, key));
    Set<String> known =
        groups.keySet().stream()
            .flatMap(each -> each.values().stream())
            .flatMap(pattern -> pattern.tags.stream())
            .filter(tag -> tag != null && !tag.isEmpty())
            .collect(Collectors.toSet());
    boolean capitals = known.stream().allMatch(KeyPattern::isCapitals);
    return shared.keeping(
        tag ->
            known.contains(tag)
                || ((!capitals || KeyPattern.isCapitals(tag))
                    && attributes.stream()
                        .noneMatch(other -> held.get(0).get(other).equals(Value.string(tag)))));
  }

  /** As in {@code PK CUST#..., SK PROFILE}. */
  @Override
  public String toString() {
    return Lists.join(patterns.entrySet(), key -> key.getKey() + " " + key.getValue(), ", ");
  }
}

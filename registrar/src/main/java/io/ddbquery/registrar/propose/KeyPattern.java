package io.ddbquery.registrar.propose;

import io.ddbquery.core.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shape of a text key: its parts between {@code #}, each a fixed tag or a value. */
final class KeyPattern {
  /** More different words than this in one place are values. */
  private static final int MOST_TAGS = 30;

  private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z_-]{0,39}");
  private static final Pattern CAPITALS = Pattern.compile("[A-Z][A-Z_-]{1,39}");

  /** Null for a value. */
  final List<@Nullable String> tags;

  private KeyPattern(List<@Nullable String> tags) {
    this.tags = tags;
  }

  static String[] parts(String key) {
    return key.split("#", -1);
  }

  /** The pattern of each of the sampled keys of one attribute. */
  static Map<String, KeyPattern> of(String attribute, List<String> keys) {
    Map<String, KeyPattern> patterns = new HashMap<>();
    keys.forEach(key -> patterns.put(key, new KeyPattern(new ArrayList<>())));
    // A name such as State#Date says that every part is a value.
    boolean mayHaveTags = !attribute.contains("#");
    for (List<String> open = keys; !open.isEmpty(); ) {
      Map<KeyPattern, List<String>> alike =
          open.stream().collect(Collectors.groupingBy(patterns::get));
      alike.forEach((start, group) -> start.extend(group, mayHaveTags, patterns));
      open =
          Lists.filter(
              open,
              key -> Objects.requireNonNull(patterns.get(key)).tags.size() < parts(key).length);
    }
    return patterns;
  }

  /** The tags that all of these keys have before a value. Keys of several lengths are one value. */
  static KeyPattern sharedBy(String attribute, List<String> keys) {
    Collection<KeyPattern> patterns = of(attribute, keys).values();
    List<@Nullable String> tags = new ArrayList<>(patterns.iterator().next().tags);
    if (patterns.stream().anyMatch(pattern -> pattern.tags.size() != tags.size())) {
      return new KeyPattern(Collections.singletonList(null));
    }
    for (KeyPattern pattern : patterns) {
      for (int at = 0; at < tags.size(); at++) {
        if (at == tags.size() - 1 || !Objects.equals(tags.get(at), pattern.tags.get(at))) {
          tags.set(at, null);
        }
      }
    }
    return new KeyPattern(tags);
  }

  /** With a value in the place of each word that fails the test. */
  KeyPattern keeping(Predicate<String> isTag) {
    List<@Nullable String> kept =
        Lists.map(tags, tag -> tag != null && (tag.isEmpty() || isTag.test(tag)) ? tag : null);
    return new KeyPattern(kept);
  }

  static boolean isCapitals(String word) {
    return CAPITALS.matcher(word).matches();
  }

  @Nullable String tagAt(int at) {
    return at < tags.size() ? tags.get(at) : null;
  }

  boolean fits(String key) {
    String[] parts = parts(key);
    return parts.length == tags.size()
        && IntStream.range(0, parts.length)
            .allMatch(at -> tags.get(at) == null || parts[at].equals(tags.get(at)));
  }

  /** Adds the next part to the keys that start with this pattern. */
  private void extend(List<String> keys, boolean mayHaveTags, Map<String, KeyPattern> patterns) {
    List<String> candidates = Lists.filter(keys, key -> mayHaveTags && couldBeTag(parts(key)));
    long words = candidates.stream().map(key -> parts(key)[tags.size()]).distinct().count();
    Set<String> tagged = new HashSet<>(words <= MOST_TAGS ? candidates : Collections.emptyList());
    for (String key : keys) {
      String part = parts(key)[tags.size()];
      List<@Nullable String> longer = new ArrayList<>(tags);
      longer.add(part.isEmpty() || tagged.contains(key) ? part : null);
      patterns.put(key, new KeyPattern(longer));
    }
  }

  /** Any word may open a key. After a tag comes its value, and after that only capitals count. */
  private boolean couldBeTag(String[] parts) {
    int at = tags.size();
    boolean opens = tags.stream().allMatch(""::equals);
    boolean last = at == parts.length - 1;
    return (opens || tags.get(at - 1) == null)
        && (opens && !last ? WORD : CAPITALS).matcher(parts[at]).matches();
  }

  boolean hasTag() {
    return tags.stream().anyMatch(tag -> tag != null && !tag.isEmpty());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyPattern && tags.equals(((KeyPattern) other).tags);
  }

  @Override
  public int hashCode() {
    return tags.hashCode();
  }

  /** As in {@code ORDER#...#...}. */
  @Override
  public String toString() {
    return Lists.join(tags, tag -> tag == null ? "..." : tag, "#");
  }
}

package io.ddbquery.core;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps on lists that take a whole stream in Java 8. Guava has them, but each engine brings
 * another version of it.
 */
public final class Lists {
  private Lists() {}

  /** A new list, which the caller may change. */
  public static <T, R extends @Nullable Object> List<R> map(
      Collection<T> elements, Function<? super T, ? extends R> change) {
    List<R> changed = new ArrayList<>(elements.size());
    elements.forEach(element -> changed.add(change.apply(element)));
    return changed;
  }

  /** A new list, which the caller may change. */
  public static <T> List<T> filter(Collection<? extends T> elements, Predicate<? super T> wanted) {
    List<T> kept = new ArrayList<>(elements);
    kept.removeIf(wanted.negate());
    return kept;
  }

  public static <T> Optional<T> find(Collection<T> elements, Predicate<? super T> wanted) {
    return elements.stream().filter(wanted).findFirst();
  }

  /** A new list, which the caller may change. */
  public static <T, R> List<R> flatMap(
      Collection<T> elements, Function<? super T, ? extends Collection<? extends R>> parts) {
    List<R> all = new ArrayList<>();
    elements.forEach(element -> all.addAll(parts.apply(element)));
    return all;
  }

  public static <T> String join(
      Collection<T> elements, Function<? super T, String> text, String separator) {
    return String.join(separator, map(elements, text));
  }

  /** A copy that nobody can change. */
  public static <T> List<T> copyOf(Collection<? extends T> elements) {
    return Collections.unmodifiableList(new ArrayList<>(elements));
  }
}

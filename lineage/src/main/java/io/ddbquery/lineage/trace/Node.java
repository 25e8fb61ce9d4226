package io.ddbquery.lineage.trace;

import io.ddbquery.core.Lists;
import io.ddbquery.core.reflect.Reflection;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An object of an engine, called by reflection. The engines' plans keep their methods' names from
 * version to version but not their types, so compiled calls would link on one version only. A
 * missing method ends the tracing of that query, with a warning.
 */
public final class Node {
  private static final ClassValue<Set<String>> TYPES =
      new ClassValue<Set<String>>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          Set<String> names = new HashSet<>();
          names.add(type.getName().substring(type.getName().lastIndexOf('.') + 1));
          Arrays.stream(type.getInterfaces()).forEach(parent -> names.addAll(get(parent)));
          if (type.getSuperclass() != null) {
            names.addAll(get(type.getSuperclass()));
          }
          return names;
        }
      };

  private final Object object;

  public Node(Object object) {
    this.object = object;
  }

  public Object object() {
    return object;
  }

  /** Whether its class, a superclass or an interface has one of these simple names. */
  public boolean is(String... names) {
    return Arrays.stream(names).anyMatch(TYPES.get(object.getClass())::contains);
  }

  public boolean has(String getter) {
    return Reflection.has(object.getClass(), getter);
  }

  /** Calls each getter on the result of the one before. */
  public Node get(String... getters) {
    Node node = this;
    for (String getter : getters) {
      node = new Node(Reflection.require(node.object, getter));
    }
    return node;
  }

  /** Empty for null, and for Scala's None. */
  public Optional<Node> find(String getter) {
    Optional<Node> result = Optional.ofNullable(Reflection.call(object, getter)).map(Node::new);
    return result.isPresent() && result.get().is("Option")
        ? result.get().elements().stream().findFirst()
        : result;
  }

  public String text(String... getters) {
    return get(getters).object.toString();
  }

  /** The elements of a Java or Scala collection; none for null. */
  public List<Node> list(String getter) {
    Object collection = Reflection.call(object, getter);
    return collection == null ? Collections.emptyList() : new Node(collection).elements();
  }

  public List<String> texts(String getter) {
    return Lists.map(list(getter), node -> node.object.toString());
  }

  public List<Node> elements() {
    return Lists.map(Reflection.elements(object, Object.class), Node::new);
  }

  public boolean flag(String getter) {
    return Boolean.TRUE.equals(Reflection.call(object, getter));
  }
}

package io.ddbquery.core.access;

import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which indexes a use may read without naming them. */
final class IndexChoice {
  /** Which kinds of index are considered. */
  enum Scope {
    /** The long form reads only what it names. */
    NONE,

    /** A call takes no local index, since its items would come in another order. */
    GLOBAL,
    ALL
  }

  final Scope scope;
  private final boolean consistent;
  private final List<Column> columns;

  /** The columns are the source's, as far as they are known. */
  IndexChoice(Scope scope, boolean consistent, List<Column> columns) {
    this.scope = scope;
    this.consistent = consistent;
    this.columns = columns;
  }

  boolean considers(IndexSchema index) {
    return scope == Scope.ALL || (scope == Scope.GLOBAL && index.global);
  }

  /** Why no query can read the index just now. */
  Optional<String> closure(IndexSchema index) {
    if (!index.readable) {
      return Optional.of("index " + index.name + " is still being built. Wait until it is active");
    }
    return consistent && index.global
        ? Optional.of(
            String.format(
                "index %s is global, and has no consistent reads. Set %s=false",
                index.name, Setting.CONSISTENT_READ))
        : Optional.empty();
  }

  /** Why reading the index could lose a row, and what would mend that. */
  Optional<String> obstacle(IndexKey key, List<? extends Predicate<?>> predicates) {
    Optional<String> closure = closure(key.index);
    if (closure.isPresent()) {
      return closure;
    }
    for (Predicate<?> predicate : key.withSources(predicates)) {
      if (!key.canHold(predicate.column)) {
        return Optional.of(
            String.format(
                "the key of index %s cannot hold column %s. Change the column's type",
                key.index.name, predicate.column.name));
      }
    }
    return key.sparseKey(predicates).map(attribute -> sparse(key, attribute));
  }

  /** The columns that a query has to give for the partition key. Empty if the source lacks one. */
  Optional<List<Column>> columnsFor(IndexKey key) {
    Set<Column> needed = new LinkedHashSet<>();
    for (KeyAttribute attribute : key.index.keys) {
      for (Column part : key.openParts(attribute, Collections.emptyList())) {
        Optional<Column> column =
            columns.stream()
                .filter(
                    one ->
                        part.template == null
                            ? key.readsWhole(attribute, one)
                            : one.name.equals(part.name))
                .findFirst();
        if (attribute.partition && !column.isPresent()) {
          return Optional.empty();
        }
        column.filter(one -> attribute.partition).ifPresent(needed::add);
      }
    }
    return Optional.of(new ArrayList<>(needed));
  }

  private String sparse(IndexKey key, KeyAttribute attribute) {
    Optional<String> column =
        columns.stream().filter(one -> key.isIn(attribute, one)).map(one -> one.name).findFirst();
    return "index "
        + key.index.name
        + " lacks the items that have no "
        + attribute.name
        + (column.isPresent() || columns.isEmpty()
            ? ". Add " + column.orElse(attribute.name) + " IS NOT NULL"
            : ". Give the source a column or a template for " + attribute.name);
  }
}

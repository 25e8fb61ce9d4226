package io.ddbquery.core.read;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Attribute;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A table's keys, indexes and capacity, as DescribeTable gives them. */
public final class TableSchema {
  public final String name;

  /** Tells the table from one of the same name in another region or account: its ARN, if known. */
  public final String identity;

  public final IndexSchema primary;
  public final List<IndexSchema> indexes;

  public TableSchema(String name, IndexSchema primary, List<IndexSchema> indexes) {
    this(name, name, primary, indexes);
  }

  public TableSchema(String name, String identity, IndexSchema primary, List<IndexSchema> indexes) {
    this.name = name;
    this.identity = identity;
    this.primary = primary;
    this.indexes = Lists.copyOf(indexes);
  }

  /** The index of this name, or the primary key for null. */
  public IndexSchema index(@Nullable String indexName) {
    if (indexName == null) {
      return primary;
    }
    return Lists.find(indexes, index -> indexName.equals(index.name))
        .orElseThrow(() -> error("there is no index " + Texts.quote(indexName)));
  }

  /** Whether the items of this index have the attribute, if those of the table do. */
  public boolean holds(IndexSchema index, Attribute attribute) {
    if (index.projected == null) {
      return true;
    }
    Set<String> held = new HashSet<>(index.projected);
    held.addAll(primary.keyNames());
    held.addAll(index.keyNames());
    return attribute.isWithin(held);
  }

  /** An error about keys or indexes, which lists those that the table has. */
  public DdbQueryException error(String problem) {
    StringJoiner listed =
        new StringJoiner(", ", "its indexes are ", "").setEmptyValue("it has no index");
    indexes.forEach(index -> listed.add(index.name + " [" + index + "]"));
    return new DdbQueryException(
        problem + ". Table " + name + " has " + primary + "; " + listed + ".");
  }

  /** The key attributes of the table and of every index. */
  public Set<String> allKeyNames() {
    Set<String> names = new HashSet<>(primary.keyNames());
    indexes.forEach(index -> names.addAll(index.keyNames()));
    return names;
  }
}

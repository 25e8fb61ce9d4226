package io.ddbquery.core.read;

import io.ddbquery.core.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One way into a table: its primary key, or a secondary index. */
public final class IndexSchema {
  /** Null for the primary key. */
  public final @Nullable String name;

  public final boolean global;

  /** Partition attributes, then sort attributes. */
  public final List<KeyAttribute> keys;

  /** The attributes held besides the keys; null if it holds all. */
  public final @Nullable Set<String> projected;

  /** Read units a second. A local index has its table's. */
  public final long capacity;

  /** False for a global index that is being built or deleted, which refuses reads. */
  public final boolean readable;

  /** As DynamoDB counted it up to six hours ago. It is 0 for a new table. */
  public final long bytes;

  /** The number of items, which is as old as {@link #bytes}. */
  public final long items;

  /** A readable index of unknown size. */
  public IndexSchema(
      @Nullable String name,
      boolean global,
      List<KeyAttribute> keys,
      @Nullable Set<String> projected,
      long capacity) {
    this(name, global, keys, projected, capacity, true, 0, 0);
  }

  public IndexSchema(
      @Nullable String name,
      boolean global,
      List<KeyAttribute> keys,
      @Nullable Set<String> projected,
      long capacity,
      boolean readable,
      long bytes,
      long items) {
    this.name = name;
    this.global = global;
    this.keys = Lists.copyOf(keys);
    this.projected =
        projected == null ? null : Collections.unmodifiableSet(new TreeSet<>(projected));
    this.capacity = capacity;
    this.readable = readable;
    this.bytes = bytes;
    this.items = items;
  }

  public List<String> keyNames() {
    return Lists.map(keys, key -> key.name);
  }

  @Override
  public String toString() {
    return Lists.join(keys, KeyAttribute::toString, ", ");
  }
}

package io.ddbquery.core.read;

import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One item by its whole key, a run of items in a partition, or a segment of a scan. Equal reads
 * share a request.
 */
public final class Read {
  public final Target target;

  /** On the key attribute after the last one that has a value. */
  public final @Nullable KeyRange range;

  public final @Nullable Cutoff cutoff;

  public final @Nullable KeyCheck check;

  /** Given for a scan, which has no keys. */
  public final @Nullable Segment segment;

  private final Value[] keys;
  private final int hash;

  /** The keys are the values of the leading key attributes. Takes the array over. */
  public Read(Target target, Value[] keys, @Nullable KeyRange range, @Nullable Cutoff cutoff) {
    this(target, keys, range, cutoff, null, null);
  }

  public Read(
      Target target,
      Value[] keys,
      @Nullable KeyRange range,
      @Nullable Cutoff cutoff,
      @Nullable KeyCheck check) {
    this(target, keys, range, cutoff, check, null);
  }

  private Read(
      Target target,
      Value[] keys,
      @Nullable KeyRange range,
      @Nullable Cutoff cutoff,
      @Nullable KeyCheck check,
      @Nullable Segment segment) {
    this.check = check;
    this.segment = segment;
    this.target = target;
    this.keys = keys;
    this.range = range;
    this.cutoff = isWholeKey() ? null : cutoff;
    this.hash =
        Arrays.hashCode(keys)
            + Objects.hashCode(segment)
            + 31 * (Objects.hashCode(range) + 31 * Objects.hashCode(this.cutoff));
  }

  /** The read that asks for this item of a table. */
  public static Read of(Target target, Item item) {
    Value[] keys = new Value[target.index.keys.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = item.get(target.index.keys.get(i).name);
    }
    return new Read(target, keys, null, null);
  }

  public static Read scan(Target target, Segment segment, @Nullable Cutoff cutoff) {
    return new Read(target, new Value[0], null, cutoff, null, segment);
  }

  /** Another range of the same partition. */
  public Read withRange(@Nullable KeyRange other) {
    return new Read(target, keys, other, null);
  }

  public int keyCount() {
    return keys.length;
  }

  public Value key(int index) {
    return keys[index];
  }

  /** Whether BatchGetItem can serve this. */
  public boolean isWholeKey() {
    return target.index.name == null && keys.length == target.index.keys.size();
  }

  /** About how many bytes of heap this takes. */
  public long weight() {
    long weight = 64;
    for (Value key : keys) {
      weight += key.weight();
    }
    if (range != null) {
      weight += 64 + range.bounds.stream().mapToLong(Value::weight).sum();
    }
    return cutoff == null ? weight : weight + (cutoff.filter == null ? 64 : 576);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Read)) {
      return false;
    }
    Read that = (Read) other;
    return target == that.target
        && Arrays.equals(keys, that.keys)
        && Objects.equals(range, that.range)
        && Objects.equals(cutoff, that.cutoff)
        && Objects.equals(check, that.check)
        && Objects.equals(segment, that.segment);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}

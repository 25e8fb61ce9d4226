package io.ddbquery.core.bind;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.read.Cutoff;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.Segment;
import io.ddbquery.core.read.Target;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Decides whether lookups by a {@link KeyGuess} that find nothing can be trusted. It holds what one
 * task has learnt of one table or index, and is for the task's thread only.
 */
public final class MissCheck {
  private static final int SAMPLE_ROWS = 16;

  private final Target target;
  private final List<KeyGuess> guesses;
  private final Predicate<Item> isRow;
  private final List<Item> sample = new ArrayList<>();
  private boolean sampled;
  private boolean denied;
  private boolean anyHit;

  MissCheck(Target target, List<KeyGuess> guesses, Predicate<Item> isRow) {
    this.target = target;
    this.guesses = guesses;
    this.isRow = isRow;
  }

  /** Notes that a lookup has found a key. */
  public void hit() {
    anyHit = true;
  }

  /** Whether a miss must wait for {@link #sampleRead}. */
  public boolean needsSample() {
    return !sampled;
  }

  public Read sampleRead() {
    return Read.scan(
        target, Segment.SAMPLE, new Cutoff(SAMPLE_ROWS, isRow, SAMPLE_ROWS, null, false));
  }

  public void addToSample(Item row) {
    sample.add(row);
  }

  public void sampleDenied() {
    denied = true;
  }

  /** Once the sample is whole: throws if it shows that this read may have missed a row. */
  public void missed(Read read) {
    sampled = true;
    if (sample.isEmpty()) {
      return;
    }
    String[] names = new String[read.keyCount()];
    Value[] values = new Value[names.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = target.index.keys.get(i).name;
      values[i] = read.key(i);
    }
    Item key = new Item(names, values);
    guesses.forEach(guess -> guess.check(sample, key));
    // The rows are all spelt alike, but a later timestamp may be typed in another way.
    boolean asTyped = guesses.stream().anyMatch(guess -> guess.asTyped);
    sample.subList(asTyped ? 1 : 0, sample.size()).clear();
  }

  /** Whether every lookup so far has missed, and no sample could be read. */
  public boolean isInDoubt() {
    return denied && !anyHit;
  }

  /** The error of a task that ends in doubt. */
  public DdbQueryException doubt() {
    return new DdbQueryException(
        String.format(
            "every lookup by %s in %s missed, and the key may be stored in another spelling. Scan"
                + " was denied, so no sample can tell. %s, or allow dynamodb:Scan.",
            Lists.join(guesses, guess -> guess.name, " and "),
            target.capacityOwner(),
            Lists.join(guesses, guess -> guess.remedy, ". ")));
  }
}

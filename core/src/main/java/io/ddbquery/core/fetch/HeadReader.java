package io.ddbquery.core.fetch;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.bind.MissCheck;
import io.ddbquery.core.bind.Output;
import io.ddbquery.core.bind.RowLookup;
import io.ddbquery.core.fetch.LookupPipeline.Step;
import io.ddbquery.core.read.Read;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works through the results of the oldest input row. For the task's thread only. */
final class HeadReader {
  private final ItemStream items;
  private final long sortBytes;

  /** The checks that could read no sample. */
  private final Set<MissCheck> denied = new LinkedHashSet<>();

  /**
   * Of the reads that share a limit. The first that does not is at the place {@link #outputEnd}.
   */
  private @Nullable Output output;

  private int outputEnd;
  private int nextResult;

  /** Null between two reads. */
  private @Nullable ItemSource source;

  /** The read that found nothing, while the stream gives the sample that is to bear it out. */
  private @Nullable Read missed;

  private long emitted;
  private long resultBytes;
  private @Nullable Object[] row = {};

  HeadReader(ItemStream items, long sortBytes) {
    this.items = items;
    this.sortBytes = sortBytes;
  }

  /** The row that was found last. */
  @Nullable Object[] row() {
    return row;
  }

  /** After {@link Step#WAITING}: the result whose news lets it go on. */
  ReadResult awaited() {
    return requireNonNull(source).awaited();
  }

  /**
   * Finds the head's next row. Once there is none, call {@link #leave}.
   *
   * @param paged has a read for each result if those are first pages, and is empty otherwise
   */
  Step advance(RowLookup lookup, ReadResult[] results, List<PagedRead> paged) {
    while (output != null || nextResult < results.length) {
      Output rows = output == null ? startOutput(lookup) : output;
      boolean allRead = source == null && nextResult == outputEnd;
      @Nullable Object[] found = rows.poll(allRead);
      if (found != null) {
        row = found;
        emitted++;
        return Step.ROW;
      }
      if (allRead || rows.isFull()) {
        endOutput(results, paged);
      } else if (source == null) {
        source = open(nextResult++, results, paged);
      } else if (!source.isReady()) {
        return Step.WAITING;
      } else if (missed == null) {
        readItem(source, lookup.reads.get(nextResult - 1), rows, lookup.missCheck());
      } else {
        readSample(requireNonNull(lookup.missCheck()), missed);
      }
    }
    return Step.HEAD_DONE;
  }

  private Output startOutput(RowLookup lookup) {
    outputEnd = nextResult + 1;
    while (outputEnd < lookup.reads.size() && !lookup.startsOutput(outputEnd)) {
      outputEnd++;
    }
    output = lookup.newOutput(sortBytes);
    return output;
  }

  private ItemSource open(int place, ReadResult[] results, List<PagedRead> paged) {
    if (!paged.isEmpty()) {
      return paged.get(place);
    }
    items.open(results[place]);
    return items;
  }

  /** Lets go of what the output did not need. */
  private void endOutput(ReadResult[] results, List<PagedRead> paged) {
    closeSource();
    for (; nextResult < outputEnd; nextResult++) {
      if (paged.isEmpty()) {
        items.skip(results[nextResult]);
      } else {
        paged.get(nextResult).close();
      }
    }
    output = null;
  }

  private void closeSource() {
    if (source != null) {
      source.close();
    }
    source = null;
  }

  private void readItem(ItemSource from, Read read, Output rows, @Nullable MissCheck check) {
    Item item = from.next();
    boolean foundAny = from.foundAny();
    if (check != null && foundAny) {
      check.hit();
    }
    if (item != null) {
      resultBytes += item.weight;
      rows.add(item);
      return;
    }
    if (from.isCutShort()) {
      throw cutPreview(read);
    }
    closeSource();
    if (check == null || foundAny) {
      return;
    }
    if (check.needsSample()) {
      missed = read;
      items.openNow(check.sampleRead());
      source = items;
    } else {
      check.missed(read);
    }
  }

  private void readSample(MissCheck check, Read read) {
    try {
      Item item = items.next();
      if (item != null) {
        check.addToSample(item);
        return;
      }
    } catch (RequestFailure failure) {
      if (failure.kind != RequestFailure.Kind.DENIED) {
        throw failure;
      }
      check.sampleDenied();
      denied.add(check);
    }
    closeSource();
    missed = null;
    check.missed(read);
  }

  private DdbQueryException cutPreview(Read read) {
    return new DdbQueryException(
        String.format(
            "the preview of %s found %s%s in the 4 MB that it may read, and there may be more. Ask"
                + " for fewer rows, look them up by key, or set %s=allow to read on.",
            read.target.capacityOwner(), emitted, emitted == 1 ? " row" : " rows", Setting.SCAN));
  }

  /** Returns the weight of the items that the head read. */
  long leave() {
    long bytes = resultBytes;
    nextResult = 0;
    emitted = 0;
    resultBytes = 0;
    return bytes;
  }

  /** A check whose lookups have all missed, with no sample to bear them out; else null. */
  @Nullable MissCheck inDoubt() {
    return denied.isEmpty() ? null : Lists.find(denied, MissCheck::isInDoubt).orElse(null);
  }
}

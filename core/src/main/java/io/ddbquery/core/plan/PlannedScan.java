package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.read.Segment;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The {@code USE SCAN} of a call. */
public final class PlannedScan implements Serializable {
  private static final long serialVersionUID = 1L;

  final Operand number;
  final Operand total;
  public final boolean preview;

  PlannedScan(Operand number, Operand total, boolean preview) {
    this.number = number;
    this.total = total;
    this.preview = preview;
    if (number.isLiteral() && total.isLiteral()) {
      segment(new Object[0], false);
    }
  }

  /** A preview that may read on is a scan like any other. */
  public Segment segment(@Nullable Object[] row, boolean readsOn) {
    int segments = whole("the number of segments", total.in(row), 1, Segment.MOST_SEGMENTS);
    return new Segment(
        whole("SEGMENT", number.in(row), 0, segments - 1),
        segments,
        preview && !readsOn ? Segment.PREVIEW_UNITS : Segment.NO_LIMIT);
  }

  private static int whole(String what, @Nullable Object given, int least, int most) {
    if (!(given instanceof Long) || (Long) given < least || (Long) given > most) {
      throw new DdbQueryException(
          String.format(
              "in USE SCAN, %s must be a whole number from %s to %s, found %s.",
              what, least, most, given == null ? "NULL" : Texts.shorten(given.toString())));
    }
    return ((Long) given).intValue();
  }
}

package io.ddbquery.spark.run;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.fetch.LookupPipeline;
import io.ddbquery.core.fetch.TaskCountsPublisher;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.Column;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.common.Failures;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/** One partition's output: each item beside the input row that asked for it. */
final class OutputRows implements Iterator<InternalRow> {
  private final PartitionLookups operator;
  private final InputRows input;
  private final InputFiles files;
  private final Pairing pairing;
  private final SQLMetric count;

  private final List<Column> columns;

  /** The positions of the arrays, maps and structs among the columns. */
  private final int[] containers;

  /** The item's columns, then whether there is an item. */
  private final @Nullable Object[] cells;

  private final JoinedRow joined = new JoinedRow();
  private final @Nullable BasePredicate residual;
  private final UnsafeProjection toUnsafe;

  private boolean started;
  private long items;
  private @Nullable CountedLookups running;

  /** The input row whose items come now. */
  private @Nullable HeldRow head;

  /** Whether that row has had an output row, or needs none. */
  private boolean answered;

  /** The input row of the output row that waits in {@link #joined}. */
  private @Nullable HeldRow ready;

  OutputRows(PartitionLookups operator, InputRows input, InputFiles files, int partition) {
    RowShape shape = operator.shape;
    this.operator = operator;
    this.input = input;
    this.files = files;
    pairing = shape.pairing;
    count = operator.outputRows();
    // A call selects one column even where the query reads none.
    columns = operator.call.plan.columns.subList(0, shape.columns.size());
    containers =
        IntStream.range(0, columns.size())
            .filter(i -> !columns.get(i).type.children.isEmpty())
            .toArray();
    cells = new Object[shape.produced().size()];
    joined.withLeft(new GenericInternalRow(cells));
    toUnsafe = Slots.projection(shape.output(), shape.joined());
    residual = shape.condition.equals(Literal.TrueLiteral()) ? null : compile(shape, partition);
  }

  private static BasePredicate compile(RowShape shape, int partition) {
    BasePredicate predicate =
        (BasePredicate)
            Reflection.require(
                Predicate$.MODULE$, "create", shape.condition, Scala.seq(shape.joined()));
    predicate.initialize(partition);
    return predicate;
  }

  @Override
  public boolean hasNext() {
    try {
      if (!started) {
        started = true;
        running = input.isEmpty() ? null : operator.start();
      }
      while (ready == null && running != null) {
        advance(running);
      }
      return ready != null;
    } catch (DdbQueryException e) {
      throw Failures.forDriver(e);
    }
  }

  private void advance(CountedLookups counted) {
    LookupPipeline<HeldRow> lookups = counted.task.lookups;
    counted.task.endIfKilled();
    if (head == null) {
      input.fill(lookups);
      if (lookups.isEmpty()) {
        input.<RuntimeException>throwAnyFailure();
        lookups.finish();
        running = null;
        operator.keep(counted);
        return;
      }
      head = lookups.head();
      joined.withRight(head.row);
      answered = pairing == Pairing.INNER;
    }
    Object[] item = lookups.next();
    if (item == null || ++items % TaskCountsPublisher.ITEMS_PER_CHECK == 0) {
      counted.updateMetrics();
    }
    if (!answered || (item != null && pairing != Pairing.EXISTS)) {
      emit(item);
    }
    if (item == null) {
      head = null;
    }
  }

  /** Makes the output row, unless the item fails the residual filter. */
  private void emit(Object @Nullable [] item) {
    int width = columns.size();
    if (item == null) {
      Arrays.fill(cells, null);
    } else {
      System.arraycopy(item, 0, cells, 0, width);
      for (int i : containers) {
        cells[i] = CatalystValues.wrap(item[i], columns.get(i).type);
      }
    }
    if (cells.length > width) {
      cells[width] = item != null;
    }
    if (item == null || residual == null || residual.eval(joined)) {
      answered = true;
      ready = head;
    }
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    files.show(requireNonNull(ready).file);
    ready = null;
    count.add(1L);
    return toUnsafe.apply(joined);
  }
}

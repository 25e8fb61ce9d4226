package io.ddbquery.spark.join;

import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.LogicalNode;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.common.PlannedCall;
import io.ddbquery.spark.run.DdbQueryExec;
import io.ddbquery.spark.run.Pairing;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;
import scala.collection.Seq;

/** A lookup in the optimizer's plan. Its parts are those of {@link DdbQueryExec}. */
public final class SourceLookup extends LogicalNode {
  static final long UNKNOWN_SIZE = Long.MAX_VALUE;

  private final PlannedCall call;
  private final Seq<Expression> arguments;
  private final Seq<Expression> fallbacks;
  private final Pairing pairing;
  private final Seq<Attribute> columns;
  private final Seq<Attribute> found;
  private final Expression condition;
  private final long bytesPerRow;
  private final Option<KeyedRead> unsettled;
  private final LogicalPlan child;

  /**
   * @param bytesPerRow the size of one input row's items, or {@link #UNKNOWN_SIZE}
   * @param unsettled where the lookup came from, until {@link #settled} has given it its limit
   */
  public SourceLookup(
      PlannedCall call,
      Seq<Expression> arguments,
      Seq<Expression> fallbacks,
      Pairing pairing,
      Seq<Attribute> columns,
      Seq<Attribute> found,
      Expression condition,
      long bytesPerRow,
      Option<KeyedRead> unsettled,
      LogicalPlan child) {
    this.call = call;
    this.arguments = arguments;
    this.fallbacks = fallbacks;
    this.pairing = pairing;
    this.columns = columns;
    this.found = found;
    this.condition = condition;
    this.bytesPerRow = bytesPerRow;
    this.unsettled = unsettled;
    this.child = child;
  }

  public PlannedCall call() {
    return call;
  }

  LogicalPlan child() {
    return child;
  }

  /** Whether it only tells whether each input row has an item. */
  boolean onlyTests() {
    return pairing == Pairing.EXISTS;
  }

  LogicalPlan settled(Enough rows, LogicalPlan input) {
    return unsettled.isEmpty()
        ? PlanNodes.withChildren(this, Collections.singletonList(input))
        : unsettled
            .get()
            .settled(input, pairing, Reflection.elements(found, Attribute.class), rows);
  }

  SparkPlan toOperator(SparkPlan input) {
    Definitions positions = new Definitions();
    int position = 0;
    for (Attribute column : Reflection.elements(columns, Attribute.class)) {
      positions.add(column, new BoundReference(position++, column.dataType(), true));
    }
    return new DdbQueryExec(
        call,
        arguments,
        fallbacks,
        Scala.seq(PlanNodes.output(child)),
        pairing,
        columns,
        found,
        positions.inline(condition),
        input);
  }

  @Override
  public Statistics stats() {
    if (bytesPerRow == UNKNOWN_SIZE) {
      return PlanNodes.sized(conf().defaultSizeInBytes());
    }
    double input = child.stats().sizeInBytes().bigInteger().doubleValue();
    // Spark estimates a row in the same way.
    double rows = Math.ceil(input / (Long.BYTES + child.schema().defaultSize()));
    Option<Object> most = child.maxRows();
    return PlanNodes.sized(
        (long) (input + (most.isDefined() ? (Long) most.get() : rows) * bytesPerRow));
  }

  @Override
  public scala.collection.immutable.Seq<Attribute> output() {
    return Scala.seq(outputAfter(PlanNodes.output(child), pairing));
  }

  private List<Attribute> outputAfter(List<Attribute> kept, Pairing shown) {
    return shown.output(
        kept,
        Reflection.elements(columns, Attribute.class),
        Reflection.elements(found, Attribute.class));
  }

  @Override
  public AttributeSet producedAttributes() {
    return PlanNodes.setOf(outputAfter(Collections.emptyList(), Pairing.INNER));
  }

  @Override
  public List<Object> parts() {
    return Arrays.asList(
        call,
        arguments,
        fallbacks,
        pairing,
        columns,
        found,
        condition,
        bytesPerRow,
        unsettled,
        child);
  }
}

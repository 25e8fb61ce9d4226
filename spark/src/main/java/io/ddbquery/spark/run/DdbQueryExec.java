package io.ddbquery.spark.run;

import io.ddbquery.core.fetch.Counter;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.PhysicalNode;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.common.PlannedCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.reflect.ClassTag$;

/** Looks up the items of each input row, with many rows under way, and keeps their order. */
public final class DdbQueryExec extends PhysicalNode {
  static final String OUTPUT_ROWS = "numOutputRows";

  private static final long serialVersionUID = 1L;

  private final PlannedCall call;
  private final Seq<Expression> arguments;
  private final Seq<Expression> fallbacks;
  private final Seq<Attribute> kept;
  private final Pairing pairing;
  private final Seq<Attribute> columns;
  private final Seq<Attribute> found;
  private final Expression condition;
  private final SparkPlan child;
  private final RowShape shape;

  private final LinkedHashMap<String, SQLMetric> counters = new LinkedHashMap<>();

  /**
   * Describes one call.
   *
   * @param fallbacks the arguments for a row on which the first ones fail; none to let it fail
   * @param kept the child's columns that go on
   * @param columns the columns of an item
   * @param found at most one column, which says whether the row has an item
   * @param condition which items count. It knows an item's columns by their position, and not by
   *     their ids, so that two operators which do the same are equal.
   */
  public DdbQueryExec(
      PlannedCall call,
      Seq<Expression> arguments,
      Seq<Expression> fallbacks,
      Seq<Attribute> kept,
      Pairing pairing,
      Seq<Attribute> columns,
      Seq<Attribute> found,
      Expression condition,
      SparkPlan child) {
    this.call = call;
    this.arguments = arguments;
    this.fallbacks = fallbacks;
    this.kept = kept;
    this.pairing = pairing;
    this.columns = columns;
    this.found = found;
    this.condition = condition;
    this.child = child;
    shape =
        new RowShape(
            Reflection.elements(kept, Attribute.class),
            pairing,
            Reflection.elements(columns, Attribute.class),
            Reflection.elements(found, Attribute.class),
            condition);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    PlannedStatement statement = PlannedStatement.of(this, call);
    PartitionLookups lookups =
        new PartitionLookups(
            call,
            Reflection.list(child, "output", Attribute.class),
            Reflection.elements(arguments, Expression.class),
            Reflection.elements(fallbacks, Expression.class),
            shape,
            counters(),
            statement.forTasks(sparkContext(), call),
            CostListener.watch(sparkContext(), statement));
    return child
        .execute()
        .mapPartitionsWithIndex(lookups, false, ClassTag$.MODULE$.apply(InternalRow.class));
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return Scala.map(counters());
  }

  private Map<String, SQLMetric> counters() {
    synchronized (counters) {
      if (counters.isEmpty()) {
        counters.put(OUTPUT_ROWS, SQLMetrics.createMetric(sparkContext(), "number of output rows"));
        for (Counter counter : Counter.values()) {
          String name = CountedLookups.metricOf(counter);
          counters.put(name, SQLMetrics.createMetric(sparkContext(), name.replace('_', ' ')));
        }
      }
      return counters;
    }
  }

  // This returns the Seq of Scala 2.13, for which javac adds the bridge that 2.12 calls.

  @Override
  public scala.collection.immutable.Seq<Attribute> output() {
    return Scala.seq(shape.output());
  }

  @Override
  public AttributeSet producedAttributes() {
    return PlanNodes.setOf(shape.produced());
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public List<Object> parts() {
    return Arrays.asList(
        call, arguments, fallbacks, kept, pairing, columns, found, condition, child);
  }

  /** What EXPLAIN shows. */
  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    List<Object> shown = new ArrayList<>(Arrays.asList(call, arguments, pairing, columns));
    if (!condition.equals(Literal.TrueLiteral())) {
      shown.add(condition);
    }
    return JavaConverters.asScalaIterator(shown.iterator());
  }
}

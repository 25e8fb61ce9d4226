package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.share.SharedInput;
import io.ddbquery.spark.source.SourceRelation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PythonFuncExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WindowGroupLimit;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Narrows the sources under one side of a join to the distinct keys of the other. This serves where
 * a lookup for each row cannot: under an aggregate or another join, and for IN (subquery).
 */
final class DistinctKeys {
  private final LogicalPlan other;

  /** A stream looks its keys up whatever their number. */
  private final boolean mayCount;

  /** The other side is read once for each source that is narrowed. */
  DistinctKeys(LogicalPlan other, boolean mayCount) {
    this.mayCount = mayCount;
    this.other = other;
  }

  /** Drops only rows that fail the equalities beside every row of the other side. */
  LogicalPlan narrow(LogicalPlan plan, List<KeyEquality> given) {
    List<KeyEquality> known = new ArrayList<>(given);
    known.removeIf(
        equality -> !equality.isOver(plan.outputSet()) || Definitions.isLarge(equality.ours));
    if (known.isEmpty() || !SourceRelation.isIn(plan)) {
      return plan;
    }
    SourceBranch branch = SourceBranch.of(plan);
    if (branch != null) {
      LogicalPlan found = lookUp(branch, onKey(branch, known));
      return found == null ? plan : found;
    }
    if (InnerJoins.isInner(plan) && isBoundedByOtherSide((Join) plan, known)) {
      // The keys join in as one more table, so each lookup gets both its key and its bound.
      List<Attribute> keys = newKeys(known);
      Option<Expression> on = Option.apply(Conjuncts.join(conditions(known, keys)));
      return PlanNodes.project(
          PlanNodes.output(plan),
          new Join(plan, distinct(known, keys), Inner$.MODULE$, on, JoinHint.NONE()));
    }
    List<LogicalPlan> children = PlanNodes.children(plan);
    for (int i = 0; i < children.size(); i++) {
      children.set(i, narrow(children.get(i), below(plan, i, known)));
    }
    return PlanNodes.withChildren(plan, children);
  }

  /**
   * Spark writes {@code seq <= o.seq} in a subquery as a join to the distinct values of {@code
   * o.seq}, which the outer query then ties to its own.
   */
  private static boolean isBoundedByOtherSide(Join join, List<KeyEquality> known) {
    boolean onLeft = SourceBranch.of(join.left()) != null;
    SourceBranch branch = SourceBranch.of(onLeft ? join.left() : join.right());
    AttributeSet bounds = (onLeft ? join.right() : join.left()).outputSet();
    if (branch == null || known.stream().noneMatch(equality -> equality.isOver(bounds))) {
      return false;
    }
    List<Attribute> keys = newKeys(known);
    List<Expression> all = conditions(known, keys);
    all.addAll(Conjuncts.of(join.condition()));
    KeyedRead read = RowLookups.read(branch, all, bounds.$plus$plus(PlanNodes.setOf(keys)));
    return read != null && !read.keyInputs().intersect(bounds).isEmpty();
  }

  /** The equalities that hold for the rows of one child that matter to the node's matching rows. */
  private static List<KeyEquality> below(LogicalPlan plan, int child, List<KeyEquality> known) {
    if (plan instanceof Union) {
      Definitions byPosition = new Definitions();
      Iterator<Attribute> columns =
          PlanNodes.output(PlanNodes.children(plan).get(child)).iterator();
      PlanNodes.output(plan).forEach(column -> byPosition.add(column, columns.next()));
      return inlined(known, byPosition);
    }
    if (plan instanceof Project) {
      return inlined(known, Definitions.in(plan));
    }
    if (plan instanceof Aggregate || plan instanceof Window || plan instanceof WindowGroupLimit) {
      String getter = plan instanceof Aggregate ? "groupingExpressions" : "partitionSpec";
      List<Expression> groups = Reflection.list(plan, getter, Expression.class);
      groups.removeIf(group -> !(group instanceof Attribute));
      List<KeyEquality> onGroups = inlined(known, Definitions.in(plan));
      onGroups.removeIf(
          equality ->
              !equality.isOver(PlanNodes.setOf(groups))
                  || equality.ours.exists(DistinctKeys::readsManyRows));
      return onGroups;
    }
    boolean rowByRow =
        plan instanceof Filter
            || plan instanceof Sort
            || plan instanceof Generate
            || plan instanceof RepartitionOperation
            || (plan instanceof Join && keepsRowsOf(((Join) plan).joinType(), child));
    return rowByRow ? known : Collections.emptyList();
  }

  private static boolean readsManyRows(Expression part) {
    return part instanceof AggregateExpression
        || part instanceof WindowExpression
        || part instanceof PythonFuncExpression;
  }

  private static boolean keepsRowsOf(JoinType type, int child) {
    return type instanceof InnerLike
        || (!(type instanceof FullOuter$) && (child == 1) == (type instanceof RightOuter$));
  }

  private static List<KeyEquality> inlined(List<KeyEquality> known, Definitions definitions) {
    return Lists.map(known, equality -> equality.inlined(definitions));
  }

  /** Those that the lookup would use. Each further one would only make it repeat a key. */
  private static List<KeyEquality> onKey(SourceBranch branch, List<KeyEquality> known) {
    List<Attribute> keys = newKeys(known);
    AttributeSet used =
        new KeyedRead(branch, conditions(known, keys), PlanNodes.setOf(keys)).keyInputs();
    return IntStream.range(0, known.size())
        .filter(i -> used.contains(keys.get(i)))
        .mapToObj(known::get)
        .collect(Collectors.toList());
  }

  /**
   * The branch's rows that meet the equalities beside some row of the other side. Each comes once,
   * since no item equals two distinct keys. Null if the equalities give no key. A result that is a
   * {@link WithInput} may scan, and then has all the other rows too.
   */
  @Nullable LogicalPlan lookUp(SourceBranch branch, List<KeyEquality> known) {
    List<Attribute> keys = newKeys(known);
    KeyedRead read = new KeyedRead(branch, conditions(known, keys), PlanNodes.setOf(keys));
    if (!read.isPerRow()) {
      return null;
    }
    UnaryOperator<LogicalPlan> lookups =
        input -> PlanNodes.project(PlanNodes.output(branch.plan), RowLookups.inner(input, read));
    if (!mayCount || !read.countsFirst() || !SharedInput.canBeReadBy(branch.plan)) {
      return lookups.apply(distinct(known, keys));
    }
    SharedInput counted = new SharedInput(distinct(known, keys));
    return counted.readBy(lookups.apply(counted.rows()), new CheaperScan(read));
  }

  private static List<Attribute> newKeys(List<KeyEquality> known) {
    return Lists.map(known, KeyEquality::newKey);
  }

  private static List<Expression> conditions(List<KeyEquality> known, List<Attribute> keys) {
    return IntStream.range(0, known.size())
        .mapToObj(i -> known.get(i).with(keys.get(i)))
        .collect(Collectors.toList());
  }

  private LogicalPlan distinct(List<KeyEquality> known, List<Attribute> keys) {
    LogicalPlan keyed = other;
    for (int i = 0; i < known.size(); i++) {
      keyed = known.get(i).withKey(keyed, keys.get(i));
    }
    return PlanNodes.aggregate(new ArrayList<>(keys), keys, keyed);
  }
}

package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.call.Operator;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.run.Pairing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Option;

/** Asks the planner how to read a source under some conditions, and builds the lookup. */
final class KeyedRead {
  final SourceBranch branch;

  /** As they are written, over the branch's output and the input's columns. */
  final List<Expression> joinConditions;

  /** The source's filters, then the join's conditions, over the leaf's columns and the input's. */
  final List<Expression> conditions;

  /** The planner's answer for every item that meets the conditions. */
  final Access<Expression> access;

  private final AttributeSet input;

  KeyedRead(SourceBranch branch, List<Expression> joinConditions, AttributeSet input) {
    this.branch = branch;
    this.joinConditions = joinConditions;
    this.input = input;
    conditions = new ArrayList<>(branch.conditions);
    conditions.addAll(branch.definitions.inline(joinConditions));
    access = branch.planner().plan(request(branch.columns()));
  }

  /** A read that has only the source's own filters. */
  static KeyedRead of(SourceBranch branch) {
    List<Expression> none = Collections.emptyList();
    return new KeyedRead(branch, none, PlanNodes.setOf(none));
  }

  private ReadRequest<Expression> request(List<Attribute> columns) {
    return new Predicates(branch, input).request(columns, conditions);
  }

  /** Whether it is a lookup to which the input row gives part of the key. */
  boolean isPerRow() {
    return access.isLookup() && access.isPerRow();
  }

  /** Whether the keys are to be counted, since a scan may cost less than their lookups. */
  boolean countsFirst() {
    return branch.source().described.costs.countsFirst(access);
  }

  /** The input's columns that narrow what DynamoDB reads. */
  AttributeSet keyInputs() {
    return PlanNodes.setOf(Lists.flatMap(access.onKey(), predicate -> predicate.values));
  }

  /** Gives each item beside its input row. The caller applies the conditions. */
  LogicalPlan inner(LogicalPlan child) {
    return lookup(child, Pairing.INNER, Collections.emptyList());
  }

  /** Any pairing but INNER applies the conditions itself. */
  LogicalPlan lookup(LogicalPlan child, Pairing pairing, List<Attribute> found) {
    Enough enough = pairing == Pairing.EXISTS ? Enough.rows(1) : Enough.ALL;
    return lookup(child, pairing, found, enough, Option.apply(this));
  }

  /** The final form of such a lookup, once it is known which of its rows the query needs. */
  LogicalPlan settled(LogicalPlan child, Pairing pairing, List<Attribute> found, Enough rows) {
    Enough items =
        pairing == Pairing.EXISTS
            ? Enough.rows(1)
            : rows.without(conditions).ofSide(branch.leaf.outputSet(), Collections.emptyList());
    return lookup(child, pairing, found, items, Option.empty());
  }

  private LogicalPlan lookup(
      LogicalPlan child,
      Pairing pairing,
      List<Attribute> found,
      Enough items,
      Option<KeyedRead> unsettled) {
    List<Attribute> columns =
        pairing == Pairing.EXISTS ? branch.columnsIn(conditions) : branch.columns();
    Access<Expression> chosen = branch.planner().plan(items.limit(request(columns), branch));
    List<Expression> guards = pairing == Pairing.INNER ? Collections.emptyList() : guards();
    List<Expression> arguments = new ArrayList<>();
    List<Expression> fallbacks = new ArrayList<>();
    for (Predicate<Expression> predicate : chosen.pushed) {
      boolean namesValues = predicate.operator.isExact();
      boolean guarded = !guards.isEmpty() && namesValues && predicate.is(Predicate.Trait.PER_ROW);
      for (Expression value : predicate.values) {
        arguments.add(
            guarded
                ? new If(Conjuncts.join(guards), value, new Literal(null, value.dataType()))
                : value);
        fallbacks.add(
            !namesValues && predicate.is(Predicate.Trait.FALLIBLE)
                ? widest(predicate.operator, value)
                : value);
      }
    }
    return new SourceLookup(
        branch.source().call(chosen, arguments),
        Scala.seq(arguments),
        fallbacks.equals(arguments) ? Scala.none() : Scala.seq(fallbacks),
        pairing,
        Scala.seq(columns),
        Scala.seq(found),
        pairing == Pairing.INNER ? Literal.TrueLiteral() : Conjuncts.join(conditions),
        pairing == Pairing.EXISTS ? 1 : bytesPerRow(chosen, columns),
        unsettled,
        child);
  }

  /** Only whole keys find a known number of items. */
  private long bytesPerRow(Access<Expression> chosen, List<Attribute> columns) {
    if (!chosen.isWholeKey()) {
      return SourceLookup.UNKNOWN_SIZE;
    }
    double bytes =
        columns.stream().allMatch(column -> UnsafeRow.isFixedLength(column.dataType()))
            ? (double) Long.BYTES * columns.size()
            : branch.source().described.costs.itemBytes();
    for (Predicate<Expression> predicate : chosen.onKey()) {
      bytes *= predicate.operator.isExact() ? predicate.values.size() : 1;
    }
    return (long) bytes;
  }

  /** A row that fails these needs no lookup. */
  private List<Expression> guards() {
    return Lists.filter(conditions, condition -> condition.references().subsetOf(input));
  }

  /**
   * A join computes a bound only for rows that have an item. So where it fails, as ANSI arithmetic
   * can, the lookup goes without it, and the residual filter fails if there is an item.
   */
  private static Expression widest(Operator operator, Expression value) {
    return SqlTypes.farthest(value.dataType(), operator == Operator.LT || operator == Operator.LE);
  }
}

package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.schema.Column;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.source.SourceRelation;
import io.ddbquery.spark.source.SparkSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;

/** A source's leaf with the filters and projections right above it. */
final class SourceBranch {
  final LogicalPlan plan;
  final LogicalPlan leaf;
  final SourceRelation relation;

  /** Of all its filters, over the leaf's columns. */
  final List<Expression> conditions = new ArrayList<>();

  final Definitions definitions = new Definitions();

  private SourceBranch(LogicalPlan plan, LogicalPlan leaf, SourceRelation relation) {
    this.plan = plan;
    this.leaf = leaf;
    this.relation = relation;
    add(plan);
  }

  /** Null if the plan is anything else. */
  static @Nullable SourceBranch of(LogicalPlan plan) {
    LogicalPlan leaf = plan;
    while (leaf instanceof Project || leaf instanceof Filter) {
      leaf = PlanNodes.children(leaf).get(0);
    }
    SourceRelation relation = SourceRelation.of(leaf);
    return relation == null ? null : new SourceBranch(plan, leaf, relation);
  }

  private void add(LogicalPlan step) {
    PlanNodes.children(step).forEach(this::add);
    if (step instanceof Filter) {
      conditions.addAll(definitions.inline(Conjuncts.of(((Filter) step).condition())));
    } else {
      definitions.addAliasesOf(step);
    }
  }

  SparkSource source() {
    return relation.source();
  }

  AccessPlanner planner() {
    return source().described.planner;
  }

  /** The source's column behind one of the leaf's. */
  Column columnOf(Attribute attribute) {
    return source().plain.layout.column(attribute.name());
  }

  List<Column> columnsOf(List<Attribute> attributes) {
    return Lists.map(attributes, this::columnOf);
  }

  /** The leaf's columns that these expressions read. */
  List<Attribute> columnsIn(List<? extends Expression> expressions) {
    AttributeSet read = PlanNodes.setOf(expressions);
    return Lists.filter(PlanNodes.output(leaf), read::contains);
  }

  /** Those of its filters and projections, as they are written. */
  List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(PlanNodes.output(plan));
    for (LogicalPlan step = plan; SourceRelation.of(step) == null; ) {
      all.addAll(PlanNodes.expressions(step));
      step = PlanNodes.children(step).get(0);
    }
    return all;
  }

  /** The leaf's columns that the steps above it need. */
  List<Attribute> columns() {
    return columnsIn(expressions());
  }

  /** What its own filters and projections ask of the source. */
  ReadRequest<Expression> request() {
    return new Predicates(this, PlanNodes.setOf(Collections.emptyList()))
        .request(columns(), conditions);
  }

  /** The same filters and projections, over other rows. */
  LogicalPlan over(LogicalPlan rows) {
    return over(rows, Collections.emptyList(), null);
  }

  /**
   * The same, over rows that have more columns to carry along.
   *
   * @param found for an outer join, whether a row has an item that has passed the filters. In any
   *     other row, each computed column is NULL.
   */
  LogicalPlan over(LogicalPlan rows, List<Attribute> carried, @Nullable Attribute found) {
    return over(plan, rows, carried, found);
  }

  private static LogicalPlan over(
      LogicalPlan step, LogicalPlan rows, List<Attribute> carried, @Nullable Attribute found) {
    if (SourceRelation.of(step) != null) {
      return rows;
    }
    LogicalPlan below = over(PlanNodes.children(step).get(0), rows, carried, found);
    if (step instanceof Filter) {
      return found == null ? new Filter(((Filter) step).condition(), below) : below;
    }
    List<Expression> columns = new ArrayList<>(carried);
    for (Expression column : PlanNodes.expressions(step)) {
      Expression value = column instanceof Alias ? ((Alias) column).child() : column;
      columns.add(
          found == null || value instanceof Attribute
              ? column
              : PlanNodes.aliasAs(
                  new If(found, value, new Literal(null, value.dataType())),
                  ((Alias) column).toAttribute()));
    }
    return PlanNodes.project(columns, below);
  }
}

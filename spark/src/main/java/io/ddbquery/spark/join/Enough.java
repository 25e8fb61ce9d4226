package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.Column;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Which of a plan's rows the operators above it need: of those that meet some conditions, the first
 * few of each group. A plan that gives more changes nothing.
 */
final class Enough {
  static final Enough ALL = rows(ReadRequest.NO_LIMIT);

  private final long rows;

  /** Of bare columns. With none, any rows will do. */
  private final List<SortOrder> order;

  /** Whether the rows that tie with the last one are needed too. */
  private final boolean ties;

  /**
   * A group's rows are equal in these. Smaller groups only ask for more, so they are always safe.
   */
  private final AttributeSet groups;

  private final List<Expression> conditions;

  private Enough(
      long rows,
      List<SortOrder> order,
      boolean ties,
      AttributeSet groups,
      List<Expression> conditions) {
    this.rows = ties && order.isEmpty() ? ReadRequest.NO_LIMIT : rows;
    this.order = order;
    this.ties = ties;
    this.groups = groups;
    this.conditions = conditions;
  }

  static Enough rows(long rows) {
    List<Expression> none = Collections.emptyList();
    return new Enough(rows, Collections.emptyList(), false, PlanNodes.setOf(none), none);
  }

  boolean isAll() {
    return rows == ReadRequest.NO_LIMIT;
  }

  boolean isOrdered() {
    return !order.isEmpty();
  }

  /** Where a term is no bare column, it and those after it can only choose among ties. */
  Enough inOrder(List<SortOrder> terms) {
    return orderedBy(terms, Attribute.class::isInstance);
  }

  private Enough orderedBy(List<SortOrder> terms, java.util.function.Predicate<Expression> known) {
    int count = 0;
    while (count < terms.size() && known.test(terms.get(count).child())) {
      count++;
    }
    return new Enough(
        rows, terms.subList(0, count), ties || count < terms.size(), groups, conditions);
  }

  Enough withTies() {
    return new Enough(rows, order, true, groups, conditions);
  }

  /** For each value of these too. */
  Enough per(List<? extends Expression> values) {
    return values.stream().allMatch(Expression::deterministic)
        ? new Enough(rows, order, ties, groups.$plus$plus(PlanNodes.setOf(values)), conditions)
        : ALL;
  }

  Enough below(Filter filter) {
    List<Expression> all = Conjuncts.of(filter.condition());
    all.addAll(conditions);
    return filter.condition().deterministic() ? new Enough(rows, order, ties, groups, all) : ALL;
  }

  Enough below(Project project) {
    Definitions definitions = Definitions.in(project);
    List<Expression> values = definitions.inline(Reflection.elements(groups, Attribute.class));
    List<Expression> inlined = new ArrayList<>();
    for (Expression condition : definitions.inline(conditions)) {
      (condition.deterministic() && !Definitions.isLarge(condition) ? inlined : values)
          .add(condition);
    }
    List<SortOrder> terms = Lists.map(order, term -> (SortOrder) definitions.inline(term));
    return new Enough(rows, order, ties, ALL.groups, inlined).per(values).inOrder(terms);
  }

  /**
   * For one side of a join. Rows that are equal in all that the conditions read of them meet the
   * same fate, so the first of each such group are enough.
   */
  Enough ofSide(AttributeSet side, List<Expression> joinConditions) {
    Enough grouped = per(conditions).per(joinConditions);
    return new Enough(grouped.rows, order, ties, grouped.groups.intersect(side), ALL.conditions)
        .orderedBy(order, term -> term.references().subsetOf(side));
  }

  /** Leaves out the conditions that a lookup knows of, and so counts its items by. */
  Enough without(List<Expression> known) {
    List<Expression> rest = new ArrayList<>(conditions);
    rest.removeIf(condition -> known.stream().anyMatch(condition::semanticEquals));
    return new Enough(rows, order, ties, groups, rest);
  }

  /** Call it on what {@link #ofSide} gives for the branch's leaf. */
  ReadRequest<Expression> limit(ReadRequest<Expression> request, SourceBranch branch) {
    if (isAll()) {
      return request;
    }
    List<io.ddbquery.core.access.SortOrder> terms = new ArrayList<>();
    for (SortOrder term : order) {
      Column column = branch.columnOf((Attribute) term.child());
      terms.add(
          term.isAscending()
              ? io.ddbquery.core.access.SortOrder.asc(column)
              : io.ddbquery.core.access.SortOrder.desc(column));
    }
    ReadRequest<Expression> limited =
        new ReadRequest<>(request.columns, request.predicates, request.complete, rows)
            .orderedBy(terms)
            .per(branch.columnsOf(branch.columnsIn(Reflection.elements(groups, Attribute.class))));
    return ties ? limited.withTies() : limited;
  }
}

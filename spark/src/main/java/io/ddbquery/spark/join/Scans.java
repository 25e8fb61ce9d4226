package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.access.ScanSplit;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.run.Pairing;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Builds the reads that take no key. Each gives the branch's rows. */
final class Scans {
  private Scans() {}

  /** A preview of this many rows, if the plan is a source without a key. Else the plan itself. */
  static LogicalPlan preview(LogicalPlan plan, long rows) {
    SourceBranch branch = SourceBranch.of(plan);
    return branch == null
        ? previewBelowFilters(plan)
        : preview(branch, Enough.rows(rows).limit(branch.request(), branch));
  }

  /** Spark has made a filter with a subquery into a join or a lookup. */
  private static LogicalPlan previewBelowFilters(LogicalPlan plan) {
    SourceBranch branch = SourceBranch.of(plan);
    if (branch != null) {
      return previewWhileRead(branch);
    }
    boolean filters =
        plan instanceof Project
            || plan instanceof Filter
            || (plan instanceof Join && RowLookups.tests(((Join) plan).joinType()))
            || (plan instanceof SourceLookup && ((SourceLookup) plan).onlyTests());
    if (!filters) {
      return plan;
    }
    List<LogicalPlan> children = PlanNodes.children(plan);
    children.set(0, previewBelowFilters(children.get(0)));
    return PlanNodes.withChildren(plan, children);
  }

  /**
   * Spark 3.5 runs {@code isEmpty()} as a query with no column and no LIMIT, and takes one row of
   * it. Others may take every row of such a query, so this preview goes on while it is read.
   */
  static LogicalPlan previewIfNoColumns(LogicalPlan query) {
    SourceBranch branch = query.outputSet().isEmpty() ? SourceBranch.of(query) : null;
    return branch == null ? query : previewWhileRead(branch);
  }

  /** The request is not complete, so the preview gets no limit of its own. */
  private static LogicalPlan previewWhileRead(SourceBranch branch) {
    ReadRequest<Expression> all = branch.request();
    return preview(branch, new ReadRequest<>(all.columns, all.predicates, false, 1));
  }

  private static LogicalPlan preview(SourceBranch branch, ReadRequest<Expression> request) {
    Access<Expression> access = branch.planner().withoutKey(request);
    List<Expression> values = Lists.flatMap(access.pushed, predicate -> predicate.values);
    return access.kind == Access.Kind.PREVIEW
        ? read(branch, access, values, SourceLookup.UNKNOWN_SIZE, new OneRowRelation())
        : branch.plan;
  }

  /**
   * Each input row is the number of one segment.
   *
   * @param bytes the size that Spark may plan by
   */
  static LogicalPlan whole(SourceBranch branch, Access<Expression> access, long bytes) {
    ScanSplit split = branch.source().split();
    long segments = split.segments;
    Attribute segment = PlanNodes.newColumn("segment", DataTypes.LongType);
    return read(
        branch,
        access,
        Arrays.asList(segment, new Literal(segments, DataTypes.LongType)),
        bytes == SourceLookup.UNKNOWN_SIZE ? bytes : bytes / segments,
        Scala.create(
            Range.class, 0L, segments, 1L, Option.apply(split.tasks), Scala.seqOf(segment)));
  }

  private static LogicalPlan read(
      SourceBranch branch,
      Access<Expression> access,
      List<Expression> values,
      long bytesPerRow,
      LogicalPlan input) {
    List<Attribute> columns = branch.columns();
    LogicalPlan items =
        new SourceLookup(
            branch.source().call(access, values),
            Scala.seq(values),
            Scala.none(),
            Pairing.INNER,
            Scala.seq(columns),
            Scala.none(),
            Literal.TrueLiteral(),
            bytesPerRow,
            Option.empty(),
            input);
    return branch.over(PlanNodes.project(columns, items));
  }
}

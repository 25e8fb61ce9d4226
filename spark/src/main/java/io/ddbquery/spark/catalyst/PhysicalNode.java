package io.ddbquery.spark.catalyst;

import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;

/**
 * A physical operator of our own. Its public constructor takes its parts, and the parts that are
 * plans are its children.
 */
public abstract class PhysicalNode extends SparkPlan implements Parts {
  private static final long serialVersionUID = 1L;

  // This returns the Seq of Scala 2.13, for which javac adds the bridge that 2.12 calls.
  @Override
  public scala.collection.immutable.Seq<SparkPlan> children() {
    return Scala.seq(partsOf(SparkPlan.class));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withParts(SparkPlan.class, children);
  }

  /** The same method as Scala 2.13 declares it. */
  public TreeNode<SparkPlan> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return withParts(SparkPlan.class, children);
  }

  /** Without this, Spark would reuse no exchange above the node, and compute everything twice. */
  @Override
  public boolean equals(@Nullable Object other) {
    return hasPartsOf(other);
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}

package io.ddbquery.spark.join;

import io.ddbquery.core.Lists;
import io.ddbquery.spark.catalyst.Conjuncts;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.share.WithInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Orders a tree of inner joins so that each source comes after the tables that give its keys. */
final class InnerJoins {
  /** One table of the tree, or several that are joined already. */
  private static final class Side {
    final LogicalPlan plan;
    final Option<HintInfo> hint;

    Side(LogicalPlan plan, Option<HintInfo> hint) {
      this.plan = plan;
      this.hint = hint;
    }
  }

  private final JoinRewrite rewrite;
  private final Join top;

  /** Those that are not applied yet. */
  private final List<Expression> conditions = new ArrayList<>();

  private final List<Side> ready = new ArrayList<>();

  /** The sides that hold a source with no key yet. */
  private final List<Side> waiting = new ArrayList<>();

  /** Left joins to sources, in order. The left side of the first is among those that are ready. */
  private final Queue<Join> putOff = new ArrayDeque<>();

  InnerJoins(JoinRewrite rewrite, Join top) {
    this.rewrite = rewrite;
    this.top = top;
    add(top, Option.empty());
  }

  static boolean isInner(LogicalPlan plan) {
    return plan instanceof Join
        && ((Join) plan).joinType() instanceof InnerLike
        && Conjuncts.of(((Join) plan).condition()).stream().allMatch(Expression::deterministic);
  }

  private static LogicalPlan belowColumnLists(LogicalPlan plan) {
    return plan instanceof Project
            && PlanNodes.expressions(plan).stream().allMatch(Attribute.class::isInstance)
        ? belowColumnLists(((Project) plan).child())
        : plan;
  }

  /**
   * Whether it is an ordinary table with left joins to sources, which give the same if done later.
   */
  private static boolean canBePutOff(LogicalPlan plan) {
    if (!(plan instanceof Join) || ((Join) plan).joinType() instanceof RightOuter$) {
      return false;
    }
    Join join = (Join) plan;
    SourceBranch branch = SourceBranch.of(join.right());
    return branch != null
        && (!JoinRewrite.hasKeyless(join.left()) || canBePutOff(belowColumnLists(join.left())))
        && RowLookups.fits(join, join.left().outputSet(), branch);
  }

  private void add(LogicalPlan plan, Option<HintInfo> hint) {
    LogicalPlan below = belowColumnLists(plan);
    if (!JoinRewrite.hasKeyless(plan)) {
      ready.add(new Side(plan, hint));
    } else if (isInner(below)) {
      Join join = (Join) below;
      add(join.left(), join.hint().leftHint());
      add(join.right(), join.hint().rightHint());
      conditions.addAll(Conjuncts.of(join.condition()));
    } else if (canBePutOff(below)) {
      add(((Join) below).left(), hint);
      putOff.add((Join) below);
    } else {
      waiting.add(new Side(plan, hint));
    }
  }

  /** Ordinary tables join first: that drops rows before they cost a read, and prunes partitions. */
  LogicalPlan plan() {
    while (!waiting.isEmpty() || !putOff.isEmpty() || ready.size() > 1) {
      if (joinOnEquality()
          || narrowToKeys(givingKeys())
          || lookUpEachRow()
          || explodeKeys()
          || leftJoin()
          || takeKeyedByItself()
          || narrowToKeys(waiting)) {
        continue;
      }
      if (waiting.isEmpty() || (ready.size() > 1 && allReadyGiveAKey())) {
        join(0, 1);
      } else {
        takeWithoutKey();
      }
    }
    return PlanNodes.project(
        PlanNodes.output(top), PlanNodes.filter(conditions, ready.get(0).plan));
  }

  private boolean joinOnEquality() {
    for (int left = 0; left < ready.size(); left++) {
      for (int right = left + 1; right < ready.size(); right++) {
        if (!KeyEquality.among(conditions, ready.get(left).plan, ready.get(right).plan).stream()
            .allMatch(KeyEquality::hasManyValues)) {
          join(left, right);
          return true;
        }
      }
    }
    return false;
  }

  private void join(int leftIndex, int rightIndex) {
    Side left = ready.get(leftIndex);
    Side right = ready.remove(rightIndex);
    List<Expression> on = conditionsOn(left.plan.outputSet(), right.plan);
    conditions.removeAll(on);
    ready.set(leftIndex, new Side(joined(left, right, on), Option.empty()));
  }

  private static LogicalPlan joined(Side left, Side right, List<Expression> on) {
    return new Join(
        left.plan,
        right.plan,
        on.isEmpty() ? Cross$.MODULE$ : Inner$.MODULE$,
        on.isEmpty() ? Option.empty() : Option.apply(Conjuncts.join(on)),
        new JoinHint(left.hint, right.hint));
  }

  private List<Expression> conditionsOn(AttributeSet input, LogicalPlan side) {
    AttributeSet both = input.$plus$plus(side.outputSet());
    return Lists.filter(conditions, condition -> condition.references().subsetOf(both));
  }

  private @Nullable KeyedRead read(Side side, AttributeSet input) {
    SourceBranch branch = SourceBranch.of(side.plan);
    return branch == null ? null : RowLookups.read(branch, conditionsOn(input, side.plan), input);
  }

  private boolean lookUpEachRow() {
    for (Side side : waiting) {
      for (int i = 0; i < ready.size(); i++) {
        LogicalPlan input = ready.get(i).plan;
        KeyedRead read = read(side, input.outputSet());
        if (read != null) {
          LogicalPlan counted =
              JoinRewrite.countsFirst(read, input) ? narrowed(side, ready.get(i)) : null;
          return merge(side, i, counted != null ? counted : RowLookups.inner(input, read));
        }
      }
    }
    return false;
  }

  /** Puts the join of a waiting side and a ready one in the place of both. */
  private boolean merge(Side side, int readyIndex, LogicalPlan joined) {
    conditions.removeAll(conditionsOn(ready.get(readyIndex).plan.outputSet(), side.plan));
    ready.set(readyIndex, new Side(joined, Option.empty()));
    return waiting.remove(side);
  }

  /** Turns {@code array_contains(keys, id)} into a row for each key, which is then looked up. */
  private boolean explodeKeys() {
    for (Side side : waiting) {
      for (int i = 0; i < ready.size(); i++) {
        LogicalPlan input = ready.get(i).plan;
        List<Expression> on = conditionsOn(input.outputSet(), side.plan);
        for (int at = 0; at < on.size(); at++) {
          KeyEquality among = KeyEquality.of(side.plan.outputSet(), on.get(at), input.outputSet());
          SourceBranch branch = SourceBranch.of(side.plan);
          if (branch != null && among != null && among.hasManyValues()) {
            Attribute key = among.newKey();
            LogicalPlan exploded = among.withKey(input, key);
            List<Expression> equal = new ArrayList<>(on);
            equal.set(at, among.with(key));
            KeyedRead read = RowLookups.read(branch, equal, exploded.outputSet());
            if (read != null) {
              conditions.set(conditions.indexOf(on.get(at)), equal.get(at));
              ready.set(i, new Side(exploded, ready.get(i).hint));
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  private boolean leftJoin() {
    Join join = putOff.poll();
    if (join == null) {
      return false;
    }

    AttributeSet needed = join.references().intersect(join.left().outputSet());
    ready.replaceAll(
        side ->
            needed.subsetOf(side.plan.outputSet())
                ? new Side(rewrite.keyedByKeptSide(join, side.plan), Option.empty())
                : side);
    return true;
  }

  private boolean takeKeyedByItself() {
    return keyless().stream().anyMatch(side -> takeIfKeyed(side, rewrite.apply(side.plan)));
  }

  /**
   * The waiting aggregates and the like that would narrow a source's lookup, if they came first.
   */
  private List<Side> givingKeys() {
    List<Side> giving = new ArrayList<>(waiting);
    giving.removeIf(side -> SourceBranch.of(side.plan) != null);
    giving.removeIf(giver -> waiting.stream().noneMatch(side -> takesKeyFrom(side, giver)));
    return giving;
  }

  private boolean takesKeyFrom(Side side, Side giver) {
    KeyedRead read = read(side, columnsOf(ready, side).$plus$plus(giver.plan.outputSet()));
    if (read == null || read.keyInputs().intersect(giver.plan.outputSet()).isEmpty()) {
      return false;
    }
    KeyedRead without = read(side, columnsOf(ready, side));
    return without != null && !without.access.isWholeKey();
  }

  private boolean narrowToKeys(List<Side> sides) {
    for (Side side : sides) {
      for (int i = 0; i < ready.size(); i++) {
        LogicalPlan joined = narrowed(side, ready.get(i));
        // The other side may hold a source that is to be scanned.
        if (joined != null
            && !JoinRewrite.hasKeyless(
                joined instanceof WithInput ? ((WithInput) joined).readers() : joined)) {
          return merge(side, i, joined);
        }
      }
    }
    return false;
  }

  private @Nullable LogicalPlan narrowed(Side side, Side other) {
    List<Expression> on = conditionsOn(other.plan.outputSet(), side.plan);
    return rewrite.narrowed(
        side.plan,
        on,
        other.plan,
        (ours, theirs) -> joined(new Side(theirs, other.hint), new Side(ours, side.hint), on));
  }

  private boolean takeIfKeyed(Side side, LogicalPlan rewritten) {
    return !JoinRewrite.hasKeyless(rewritten) && take(side, rewritten);
  }

  private boolean take(Side side, LogicalPlan rewritten) {
    ready.add(new Side(rewritten, side.hint));
    return waiting.remove(side);
  }

  private boolean allReadyGiveAKey() {
    return waiting.stream().anyMatch(side -> read(side, columnsOf(ready, side)) != null);
  }

  /** It will be scanned or refused. The sources that it gives keys to are still looked up. */
  private void takeWithoutKey() {
    Side side = keyless().get(0);
    take(side, rewrite.apply(side.plan));
  }

  /** The waiting sides, first those to which no other could give a key. */
  private List<Side> keyless() {
    List<Side> all = new ArrayList<>(ready);
    all.addAll(waiting);
    List<Side> ordered = new ArrayList<>(waiting);
    ordered.sort(Comparator.comparing(side -> read(side, columnsOf(all, side)) != null));
    return ordered;
  }

  private static AttributeSet columnsOf(List<Side> sides, Side except) {
    return PlanNodes.setOf(
        sides.stream()
            .filter(side -> side != except)
            .flatMap(side -> PlanNodes.output(side.plan).stream())
            .collect(Collectors.toList()));
  }
}

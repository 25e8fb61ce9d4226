package io.ddbquery.function.shared.task;

import io.ddbquery.core.Lists;
import io.ddbquery.core.fetch.TableUses;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.reflect.Reflection;
import java.lang.reflect.Field;
import java.util.List;

/** The calls in a finished plan, which learn from it how many of them share each total. */
public final class StatementCalls {
  /** By name, because on Hive a copy of a call may be of another session's class. */
  private static final String FUNCTION = "io.ddbquery.DdbQuery";

  private final List<Object> calls;

  /** Takes the function of each operator that has one, ours or not. */
  public StatementCalls(List<?> functions) {
    calls = Lists.filter(functions, function -> function.getClass().getName().equals(FUNCTION));
  }

  public boolean awaitCount() {
    return calls.stream().anyMatch(call -> textOf(call).uses == PlanText.UNCOUNTED);
  }

  /** A count never falls: Spark plans parts of a query again, and shares calls between queries. */
  public void count(boolean repeated) {
    List<LookupPlan> plans = Lists.map(calls, call -> textOf(call).decode());
    TableUses uses = new TableUses(plans);
    for (int i = 0; i < calls.size(); i++) {
      Object call = calls.get(i);
      PlanText text = textOf(call);
      int sharing = Math.max(text.uses, uses.sharingWith(plans.get(i)));
      Reflection.write(planField(call), call, text.counted(sharing, repeated).toString());
    }
  }

  private static PlanText textOf(Object call) {
    return PlanText.parse(String.valueOf(Reflection.read(planField(call), call)));
  }

  private static Field planField(Object call) {
    return Reflection.field(call.getClass(), "plan");
  }
}

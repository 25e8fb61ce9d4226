package io.ddbquery.core.plan;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Endpoint;
import io.ddbquery.core.settings.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A plan in JDK types, for lineage. It holds names only, and no value from a query. */
public final class PlanFacts {
  /** In place of a name that each row gives. No table or index can be called so. */
  private static final String PER_ROW = "*";

  private PlanFacts() {}

  /**
   * Gives "table"; "index", if there is one; "region", unless it is left to the AWS region chain;
   * "attributes", the attribute of each output column; and "derived", whether each column is worked
   * out from its attribute.
   */
  public static Map<String, Object> of(LookupPlan plan) {
    Map<String, Object> facts = new LinkedHashMap<>();
    String table = plan.fixedTable();
    facts.put("table", table == null ? PER_ROW : table);
    Operand index = plan.criteria.index;
    if (!index.isLiteral()) {
      facts.put("index", PER_ROW);
    } else if (index.literal != null && !index.literal.toString().isEmpty()) {
      facts.put("index", index.literal.toString());
    }
    Optional<String> region = plan.settings.text(Setting.REGION);
    (region.isPresent() ? region : plan.settings.endpoint().flatMap(Endpoint::awsRegion))
        .ifPresent(name -> facts.put("region", name));
    facts.put("attributes", Lists.map(plan.columns, column -> column.attribute.name));
    facts.put("derived", Lists.map(plan.columns, PlanFacts::isDerived));
    return facts;
  }

  private static boolean isDerived(Column column) {
    return column.template != null || column.format != null || column.listsMismatches();
  }
}

package io.ddbquery.lineage.spark;

import io.ddbquery.core.Lists;
import io.ddbquery.lineage.record.Dataset;
import io.ddbquery.lineage.record.How;
import io.ddbquery.lineage.record.Origin;
import io.ddbquery.lineage.record.Origins;
import io.ddbquery.lineage.trace.Node;
import io.ddbquery.lineage.trace.Relation;
import io.ddbquery.lineage.trace.TableFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Traces the sources that one plan names as tables, as if each were a call: its columns come from
 * DynamoDB's attributes, and what its key is compared with is a lookup.
 */
final class SourceReads {
  /** The key columns of the sources seen so far. */
  private final List<Origin> keys = new ArrayList<>();

  /** Empty unless the extension has made the leaf for a source. */
  Optional<Relation> leaf(Node plan) {
    if (!plan.is("LogicalRelation") || !plan.get("relation").is("SourceRelation")) {
      return Optional.empty();
    }
    Map<?, ?> facts = TableFunction.factsOf(plan.get("relation").object());
    List<Node> output = plan.list("output");
    Relation rows =
        TableFunction.lookup(facts, Relation.EMPTY, Origins.NONE, Expressions.keysOf(output));
    List<?> keyColumns = (List<?>) facts.get("keys");
    for (int i = 0; keyColumns != null && i < output.size(); i++) {
      if (keyColumns.stream()
          .map(Object::toString)
          .anyMatch(output.get(i).text("name")::equalsIgnoreCase)) {
        keys.addAll(direct(rows.columns.at(i)));
      }
    }
    return Optional.of(rows);
  }

  /** The rows after a filter or a join, whose condition is otherwise used in the given way. */
  Relation restrict(Relation rows, Node condition, How how, Expressions expressions) {
    if (keys.isEmpty()) {
      return rows.restrictedBy(expressions.trace(condition).usedAs(how));
    }
    List<Node> operands = condition.list("children");
    if (condition.is("And")) {
      Relation first = restrict(rows, operands.get(0), how, expressions);
      return restrict(first, operands.get(1), how, expressions);
    }
    if (condition.is("BinaryComparison", "In", "InSubquery", "StartsWith")) {
      List<Origins> sides = Lists.map(operands, expressions::trace);
      // Of two sources, the later one is taken to be looked up by the earlier.
      for (int key = keys.size() - 1; key >= 0; key--) {
        for (int side = 0; side < sides.size(); side++) {
          if (isColumn(operands.get(side))
              && direct(sides.get(side)).equals(keys.subList(key, key + 1))) {
            Origins compared = sides.remove(side);
            Origins lookup = Origins.union(sides, one -> one).usedAs(How.LOOKUP);
            Dataset source = keys.get(key).dataset;
            // In a semi join, the source has no column to carry it.
            return rows.columns.all().includes(source)
                ? rows.lookedUp(source, lookup)
                : rows.restrictedBy(lookup.and(compared.usedAs(how)));
          }
        }
      }
    }
    return rows.restrictedBy(expressions.trace(condition).usedAs(how));
  }

  private static boolean isColumn(Node operand) {
    return operand.is("Cast")
        ? isColumn(operand.get("child"))
        : operand.is("AttributeReference", "ListQuery");
  }

  private static List<Origin> direct(Origins origins) {
    return Lists.filter(origins.members(), origin -> origin.how == How.PROJECTION);
  }
}

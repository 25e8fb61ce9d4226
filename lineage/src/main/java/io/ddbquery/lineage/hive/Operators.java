package io.ddbquery.lineage.hive;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.lineage.record.How;
import io.ddbquery.lineage.record.Origin;
import io.ddbquery.lineage.record.Origins;
import io.ddbquery.lineage.trace.Columns;
import io.ddbquery.lineage.trace.Node;
import io.ddbquery.lineage.trace.Relation;
import io.ddbquery.lineage.trace.TableFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ScriptDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;

/** Traces the rows that each operator gives, with columns named as they are at run time. */
final class Operators {
  private final OperatorGraph graph;
  private final Links links;
  private final IdentityHashMap<Operator<?>, Relation> traced = new IdentityHashMap<>();

  /** Hive adds IS NOT NULL for the keys of joins, so such tests are kept apart. */
  private final IdentityHashMap<Operator<?>, Origins> notNull = new IdentityHashMap<>();

  Operators(OperatorGraph graph) {
    this.graph = graph;
    this.links = new Links(graph);
  }

  static List<String> namesOf(Operator<?> operator) {
    return Lists.map(
        new Node(operator.getSchema()).list("getSignature"),
        column -> Texts.lower(((ColumnInfo) column.object()).getInternalName()));
  }

  /** The rows that reach a file sink. */
  Relation written(Operator<?> sink) {
    Relation rows = trace(sink);
    Set<Origin> conditions = rows.conditions.members();
    return rows.restrictedBy(
        notNull
            .getOrDefault(sink, Origins.NONE)
            .without(test -> test.how.isDirect() && conditions.contains(test.as(How.JOIN)))
            .usedAs(How.FILTER));
  }

  private Relation trace(Operator<?> operator) {
    Relation relation = traced.get(operator);
    if (relation == null) {
      relation = compute(operator);
      traced.put(operator, relation);
    }
    return relation;
  }

  private Relation input(Operator<?> operator, List<Operator<?>> feeders) {
    List<Relation> parts = new ArrayList<>();
    for (Operator<?> feeder : feeders) {
      parts.add(trace(feeder));
      notNull.merge(operator, notNull.getOrDefault(feeder, Origins.NONE), Origins::and);
    }
    return parts.size() == 1 ? parts.get(0) : Relation.union(parts);
  }

  private Relation compute(Operator<?> operator) {
    Object desc = operator.getConf();
    if (new Node(operator).is("TableScanOperator")) {
      return scan(operator);
    } else if (desc instanceof JoinDesc) {
      return join(operator, (JoinDesc) desc);
    } else if (desc instanceof LateralViewJoinDesc) {
      return lateralView(operator);
    }
    Relation input = input(operator, links.inputsOf(operator));
    if (desc instanceof SelectDesc) {
      return select((SelectDesc) desc, input);
    } else if (desc instanceof FilterDesc) {
      return filter(operator, (FilterDesc) desc, input);
    } else if (desc instanceof GroupByDesc) {
      return groupBy((GroupByDesc) desc, input);
    } else if (desc instanceof ReduceSinkDesc) {
      return shuffle((ReduceSinkDesc) desc, input);
    } else if (desc instanceof PTFDesc) {
      return Windows.trace((PTFDesc) desc, input);
    } else if (desc instanceof UDTFDesc || desc instanceof ScriptDesc) {
      Object function = desc instanceof UDTFDesc ? ((UDTFDesc) desc).getGenericUDTF() : null;
      return TableFunction.call(function, input, input.columns.all(), namesOf(operator));
    }
    // The correlation optimizer sends the rows of several operators through one.
    return new Node(operator).is("MuxOperator", "DemuxOperator") ? Relation.UNKNOWN : input;
  }

  private Relation scan(Operator<?> scan) {
    List<Operator<?>> writers = links.writersFor(scan);
    if (writers.isEmpty()) {
      return Scans.trace(scan);
    }
    Relation stored = input(scan, writers);
    Table kept = links.keptRowsOf(scan);
    // A folder's columns have no names, and the table takes them by position.
    List<String> names =
        kept == null
            ? Sinks.columnsOf((FileSinkDesc) writers.get(0).getConf())
            : Lists.map(kept.getCols(), FieldSchema::getName);
    Columns all = stored.columns.renamed(names);
    if (scan.getSchema() == null) {
      return stored.with(all);
    }
    Columns columns = new Columns();
    for (String name : namesOf(scan)) {
      columns.add(name, all.has(name) ? all.get(name) : Origins.NONE);
    }
    return stored.with(columns);
  }

  private static Relation select(SelectDesc desc, Relation input) {
    if (desc.isSelStarNoCompute()) {
      return input;
    }
    Columns columns = new Columns();
    desc.getColList().forEach(one -> columns.add("", ExprNodes.trace(one, input.columns)));
    return input.with(columns.renamed(lower(desc.getOutputColumnNames())));
  }

  private Relation filter(Operator<?> operator, FilterDesc desc, Relation input) {
    Relation output = input;
    for (ExprNodeDesc part : ExprNodes.conjuncts(desc.getPredicate())) {
      Origins tested = ExprNodes.trace(part, input.columns);
      if (ExprNodes.isNotNullTest(part)) {
        notNull.merge(operator, tested, Origins::and);
      } else {
        output = output.restrictedBy(tested.usedAs(How.FILTER));
      }
    }
    return output;
  }

  private static Relation groupBy(GroupByDesc desc, Relation input) {
    Node node = new Node(desc);
    List<ExprNodeDesc> keys = ExprNodes.of(node, "getKeys");
    List<Node> aggregates = node.list("getAggregators");
    List<String> names = lower(node.texts("getOutputColumnNames"));
    Columns columns = new Columns();
    // The last key may be the number of a grouping set, which is not always given out.
    keys.stream()
        .limit(names.size() - aggregates.size())
        .forEach(key -> columns.add("", ExprNodes.trace(key, input.columns)));
    for (Node aggregate : aggregates) {
      List<ExprNodeDesc> arguments = ExprNodes.of(aggregate, "getParameters");
      columns.add("", input.aggregate(ExprNodes.trace(arguments, input.columns)));
    }
    Relation output = input.with(columns.renamed(names));
    // A partial step also groups by the arguments of DISTINCT, or only thins out a semi join.
    return desc.getMode().name().matches("COMPLETE|MERGEPARTIAL|FINAL")
        ? output.restrictedBy(ExprNodes.trace(keys, input.columns).usedAs(How.GROUPBY))
        : output;
  }

  /** A reducer reads KEY and VALUE; a map join reads the columns that came before the shuffle. */
  private static Relation shuffle(ReduceSinkDesc desc, Relation input) {
    Node node = new Node(desc);
    List<ExprNodeDesc> keys = ExprNodes.of(node, "getKeyCols");
    List<String> keyNames = lower(node.texts("getOutputKeyColumnNames"));
    List<List<Integer>> distinct = desc.getDistinctColumnIndices();
    int plainKeys = keyNames.size() - (distinct == null || distinct.isEmpty() ? 0 : 1);
    Columns columns = new Columns();
    for (int i = 0; i < plainKeys; i++) {
      columns.add("key." + keyNames.get(i), ExprNodes.trace(keys.get(i), input.columns));
    }
    for (int set = 0; distinct != null && set < distinct.size(); set++) {
      for (int i = 0; i < distinct.get(set).size(); i++) {
        columns.add(
            "key." + keyNames.get(plainKeys) + ":" + set + "._col" + i,
            ExprNodes.trace(keys.get(distinct.get(set).get(i)), input.columns));
      }
    }
    List<ExprNodeDesc> values = ExprNodes.of(node, "getValueCols");
    List<String> valueNames = lower(node.texts("getOutputValueColumnNames"));
    for (int i = 0; i < values.size(); i++) {
      columns.add("value." + valueNames.get(i), ExprNodes.trace(values.get(i), input.columns));
    }
    columns.addAll(input.columns);
    return input.with(columns);
  }

  private Relation join(Operator<?> operator, JoinDesc desc) {
    List<Relation> sides = new ArrayList<>();
    Origins condition = Origins.NONE;
    for (Byte position : desc.getTagOrder()) {
      Relation side = input(operator, links.inputsOf(operator, position));
      Columns given = side.columns;
      List<String> keys = Lists.filter(given.keys(), key -> key.startsWith("key."));
      condition =
          condition
              .and(ExprNodes.trace(desc.getFilters().get(position), given))
              .and(
                  keys.isEmpty() && desc instanceof MapJoinDesc
                      ? ExprNodes.trace(((MapJoinDesc) desc).getKeys().get(position), given)
                      : Origins.union(keys, given::get));
      Columns columns = new Columns();
      desc.getExprs()
          .getOrDefault(position, Collections.emptyList())
          .forEach(one -> columns.add("", ExprNodes.trace(one, given)));
      sides.add(side.with(columns));
    }
    Relation joined = Relation.sideBySide(sides);
    Columns columns = joined.columns.renamed(lower(desc.getOutputColumnNames()));
    condition = condition.and(ExprNodes.trace(desc.getResidualFilterExprs(), columns));
    return joined.with(columns).restrictedBy(condition.usedAs(How.JOIN));
  }

  private Relation lateralView(Operator<?> operator) {
    List<Relation> sides = new ArrayList<>();
    // The left row's side is declared first.
    for (Operator<?> parent : operator.getParentOperators()) {
      if (graph.parentsOf(operator).contains(parent)) {
        sides.add(input(operator, Collections.singletonList(parent)));
      }
    }
    Relation joined = Relation.sideBySide(sides);
    List<String> names = new Node(operator.getConf()).texts("getOutputInternalColNames");
    return joined.with(joined.columns.renamed(lower(names)));
  }

  private static List<String> lower(List<String> names) {
    return Lists.map(names, Texts::lower);
  }
}

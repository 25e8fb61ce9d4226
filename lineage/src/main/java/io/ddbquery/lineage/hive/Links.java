package io.ddbquery.lineage.hive;

import io.ddbquery.core.Lists;
import io.ddbquery.lineage.trace.Node;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.DummyStoreDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.HashTableSinkDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operators that feed an operator. Hive cuts these links wherever rows leave a stage: at
 * a shuffle, a broadcast, a hash table and a temporary file. No operators means no link was found.
 */
final class Links {
  private final OperatorGraph graph;
  private final List<Operator<?>> shuffles;
  private final List<Operator<?>> fileSinks;

  Links(OperatorGraph graph) {
    this.graph = graph;
    this.shuffles = graph.having(ReduceSinkDesc.class);
    this.fileSinks = graph.having(FileSinkDesc.class);
  }

  /** For an operator with one input, which may be a union. */
  List<Operator<?>> inputsOf(Operator<?> operator) {
    List<Operator<?>> parents = graph.parentsOf(operator);
    return parents.isEmpty() ? shuffledTo(graph.stageOf(operator), null) : parents;
  }

  /** For one side of a join. */
  List<Operator<?>> inputsOf(Operator<?> join, int position) {
    Stage stage = graph.stageOf(join);
    List<Operator<?>> parents = graph.parentsOf(join);
    List<? extends Operator<?>> declared = join.getParentOperators();
    if (parents.size() > 1 && parents.size() == declared.size()) {
      return Collections.singletonList(declared.get(position));
    }
    boolean merges = new Node(join.getConf()).is("CommonMergeJoinDesc");
    Stage side = stage.merged.get(position);
    if (merges && side != null) {
      return matching(side.operators, operator -> operator.getConf() instanceof DummyStoreDesc);
    }
    if (!merges && join.getConf() instanceof MapJoinDesc) {
      MapJoinDesc desc = (MapJoinDesc) join.getConf();
      if (position != desc.getPosBigTable() && !desc.isDynamicPartitionHashJoin()) {
        return stage.job instanceof TezWork
            ? sentTo(stage, desc.getParentToInput().get(position))
            : hashed(desc, position);
      }
    }
    return parents.isEmpty() ? shuffledTo(stage, position) : parents;
  }

  /** The sinks of this same query whose files a scan reads. */
  List<Operator<?>> writersFor(Operator<?> scan) {
    TableScanDesc desc = (TableScanDesc) scan.getConf();
    if (desc != null && desc.getTableName() != null) {
      String table = desc.getDatabaseName() + "." + desc.getTableName();
      Table kept = keptRowsOf(scan);
      return matching(
          fileSinks,
          operator -> {
            FileSinkDesc sink = (FileSinkDesc) operator.getConf();
            return sink.isMaterialization()
                ? table.equalsIgnoreCase(sink.getTableInfo().getTableName())
                : kept != null
                    && sink.getDestPath() != null
                    && sink.getDestPath()
                        .toUri()
                        .getPath()
                        .equals(kept.getDataLocation().toUri().getPath());
          });
    }
    return matching(
        fileSinks,
        sink ->
            graph.filesOf(scan).stream()
                .anyMatch(file -> writes((FileSinkDesc) sink.getConf(), file)));
  }

  /**
   * The table as which the plain SQL hook reads back rows from a scratch folder; null for any other
   * scan. A scan that Hive copied for a map join has lost its table, so any of that name serves.
   */
  @Nullable Table keptRowsOf(Operator<?> scan) {
    TableScanDesc desc = (TableScanDesc) scan.getConf();
    if (desc == null || !String.valueOf(desc.getTableName()).startsWith("ddb_query_once_")) {
      return null;
    }
    return graph.having(TableScanDesc.class).stream()
        .map(operator -> (TableScanDesc) operator.getConf())
        .filter(other -> desc.getTableName().equals(other.getTableName()))
        .map(TableScanDesc::getTableMetadata)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Hive swaps the path of an empty result for another, and only the descriptor stays. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean writes(FileSinkDesc sink, Object file) {
    return sink.getDestPath() == null
        && (file == sink.getTableInfo() || file.equals(sink.getDirName()));
  }

  private List<Operator<?>> shuffledTo(Stage stage, @Nullable Integer tag) {
    if (!(stage.work instanceof ReduceWork)) {
      return Collections.emptyList();
    }
    if (stage.job instanceof TezWork) {
      Map<Integer, String> senders = ((ReduceWork) stage.work).getTagToInput();
      return senders.entrySet().stream()
          .filter(sender -> tag == null || tag.equals(sender.getKey()))
          .flatMap(sender -> sentTo(stage, sender.getValue()).stream())
          .collect(Collectors.toList());
    }
    return matching(
        shuffles,
        sink ->
            inSameJob(sink, stage)
                && (tag == null || tag == ((ReduceSinkDesc) sink.getConf()).getTag()));
  }

  private List<Operator<?>> sentTo(Stage stage, @Nullable String sender) {
    return matching(
        shuffles,
        sink -> {
          Stage from = graph.stageOf(sink);
          return inSameJob(sink, stage)
              && stage.names.contains(((ReduceSinkDesc) sink.getConf()).getOutputName())
              && (from.names.contains(sender) || from.unions.contains(sender));
        });
  }

  private List<Operator<?>> hashed(MapJoinDesc join, int position) {
    return graph.having(HashTableSinkDesc.class).stream()
        .filter(
            sink ->
                Objects.equals(
                    ((HashTableSinkDesc) sink.getConf()).getDumpFilePrefix(),
                    join.getDumpFilePrefix()))
        .flatMap(
            sink -> {
              List<? extends Operator<?>> sides = sink.getParentOperators();
              Operator<?> side = position < sides.size() ? sides.get(position) : null;
              return matching(graph.parentsOf(sink), parent -> parent.equals(side)).stream();
            })
        .collect(Collectors.toList());
  }

  @SuppressWarnings("ReferenceEquality") // Two jobs are two, however alike.
  private boolean inSameJob(Operator<?> operator, Stage stage) {
    return graph.stageOf(operator).job == stage.job;
  }

  private static List<Operator<?>> matching(
      List<Operator<?>> operators, Predicate<Operator<?>> wanted) {
    return Lists.filter(operators, wanted);
  }
}

package io.ddbquery.lineage.hive;

import io.ddbquery.core.Lists;
import io.ddbquery.lineage.trace.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.jspecify.annotations.Nullable;

/** Every operator of a query's tasks, each with its stage and the operators before it there. */
final class OperatorGraph {
  private final Set<Task<?>> tasks = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Operator<?>> operators = new ArrayList<>();
  private final IdentityHashMap<Operator<?>, Stage> stages = new IdentityHashMap<>();
  private final IdentityHashMap<Operator<?>, List<Operator<?>>> parents = new IdentityHashMap<>();
  private final IdentityHashMap<Operator<?>, List<Object>> files = new IdentityHashMap<>();

  OperatorGraph(List<Node> rootTasks) {
    rootTasks.forEach(task -> addTask((Task<?>) task.object()));
  }

  /** Vectorized operators are of other classes, but keep their descriptors. */
  List<Operator<?>> having(Class<?> descriptor) {
    return Lists.filter(operators, operator -> descriptor.isInstance(operator.getConf()));
  }

  Stage stageOf(Operator<?> operator) {
    return Objects.requireNonNull(stages.get(operator));
  }

  /** Without the dummies that Hive puts in the place of other stages. */
  List<Operator<?>> parentsOf(Operator<?> operator) {
    return parents.getOrDefault(operator, Collections.emptyList());
  }

  /** The paths that a scan reads, and the descriptors of their formats. */
  List<Object> filesOf(Operator<?> scan) {
    return files.getOrDefault(scan, Collections.emptyList());
  }

  private void addTask(Task<?> task) {
    if (!tasks.add(task)) {
      return;
    }
    Object work = task.getWork();
    if (work instanceof MapredWork) {
      MapredWork job = (MapredWork) work;
      addWork(job, job.getMapWork());
      if (job.getReduceWork() != null) {
        addWork(job, job.getReduceWork());
      }
    } else if (work instanceof TezWork) {
      addVertices((TezWork) work);
    } else if (work instanceof MapredLocalWork) {
      addLocalWork(task, (MapredLocalWork) work);
    } else if (task instanceof ConditionalTask) {
      // Each alternative gives the same rows.
      ((ConditionalTask) task).getListTasks().forEach(this::addTask);
    }
    if (task.getChildTasks() != null) {
      task.getChildTasks().forEach(this::addTask);
    }
  }

  private void addVertices(TezWork dag) {
    for (BaseWork vertex : dag.getAllWork()) {
      if (vertex instanceof UnionWork) {
        continue;
      }
      boolean merges = vertex instanceof MergeJoinWork;
      Stage stage = addWork(dag, merges ? ((MergeJoinWork) vertex).getMainWork() : vertex);
      stage.names.add(vertex.getName());
      for (BaseWork child : dag.getChildren(vertex)) {
        if (child instanceof UnionWork) {
          stage.unions.add(child.getName());
        }
      }
      for (BaseWork parent : dag.getParents(vertex)) {
        if (parent instanceof UnionWork
            && dag.getEdgeType(parent, vertex).name().equals("CONTAINS")) {
          stage.unions.add(parent.getName());
        }
      }
      if (merges) {
        for (BaseWork side : ((MergeJoinWork) vertex).getBaseWorkList()) {
          Stage other = addWork(dag, side);
          other.names.addAll(stage.names);
          other.names.add(side.getName());
          stage.merged.put(side.getTag(), other);
        }
      }
    }
  }

  private Stage addWork(Object job, BaseWork work) {
    Stage stage = new Stage(job, work);
    if (work instanceof ReduceWork) {
      addOperator(((ReduceWork) work).getReducer(), stage);
    } else if (work instanceof MapWork) {
      Node map = new Node(work);
      Map<?, ?> scans = (Map<?, ?>) map.get("getAliasToWork").object();
      Map<?, ?> formats = (Map<?, ?>) map.get("getPathToPartitionInfo").object();
      scans.values().forEach(scan -> addOperator((Operator<?>) scan, stage));
      ((Map<?, ?>) map.get("getPathToAliases").object())
          .forEach(
              (path, aliases) -> {
                for (Object alias : (List<?>) aliases) {
                  addFile(scans.get(alias), path);
                  Object format = formats.get(path);
                  if (format != null) {
                    addFile(scans.get(alias), new Node(format).get("getTableDesc").object());
                  }
                }
              });
      if (((MapWork) work).getMapRedLocalWork() != null) {
        addLocalWork(job, ((MapWork) work).getMapRedLocalWork());
      }
    }
    return stage;
  }

  private void addLocalWork(Object job, MapredLocalWork work) {
    Stage stage = new Stage(job, null);
    work.getAliasToWork()
        .forEach(
            (alias, scan) -> {
              if (scan != null) {
                addOperator(scan, stage);
                Optional.ofNullable(work.getAliasToFetchWork().get(alias))
                    .ifPresent(fetch -> addFile(scan, fetch.getTblDir()));
              }
            });
  }

  private void addFile(@Nullable Object scan, @Nullable Object file) {
    if (scan != null && file != null) {
      files.computeIfAbsent((Operator<?>) scan, key -> new ArrayList<>()).add(file);
    }
  }

  private void addOperator(Operator<?> operator, Stage stage) {
    if (stages.putIfAbsent(operator, stage) != null) {
      return;
    }
    operators.add(operator);
    stage.operators.add(operator);
    if (operator.getChildOperators() != null) {
      for (Operator<?> child : operator.getChildOperators()) {
        parents.computeIfAbsent(child, key -> new ArrayList<>()).add(operator);
        addOperator(child, stage);
      }
    }
  }
}

package io.ddbquery.lineage.spark;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.lineage.record.Dataset;
import io.ddbquery.lineage.record.Origins;
import io.ddbquery.lineage.record.Write;
import io.ddbquery.lineage.trace.Columns;
import io.ddbquery.lineage.trace.Node;
import io.ddbquery.lineage.trace.Relation;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the tables and paths that an execution wrote. A command that is not known here, such as
 * CREATE TABLE AS SELECT in another catalog, writes through an execution of one that is.
 */
public final class WriteCommands {
  /** As a plan's description names them. Their inner write may not know its table. */
  static final Pattern CREATES_TABLE =
      Pattern.compile("(Execute )?Create(DataSource|Hive)TableAsSelectCommand");

  private final Plans plans = new Plans();
  private final List<Write> writes = new ArrayList<>();

  private WriteCommands() {}

  /**
   * Spark runs a command at once, and reports it again when its result is fetched. Only the first
   * time is the command itself in {@code commandExecuted}.
   */
  public static List<Write> writesOf(Object queryExecution, Execution execution) {
    WriteCommands commands = new WriteCommands();
    if (!execution.isPartOfCreate) {
      commands.visit(new Node(queryExecution).get("commandExecuted"), execution);
    }
    return Write.oneForEachOutput(commands.writes);
  }

  private void visit(Node command, Execution execution) {
    if (command.is("WithCTE")) {
      plans.define(command);
      visit(command.get("plan"), execution);
    } else if (command.is("Union")) {
      command.list("children").forEach(child -> visit(child, execution));
    } else if (command.is(
        "CreateDataSourceTableAsSelectCommand", "CreateHiveTableAsSelectCommand")) {
      if (execution.hadParts || !onlyIfAbsent(command)) {
        toTable(command.get(command.has("tableDesc") ? "tableDesc" : "table"), command);
      }
    } else if (command.is("InsertIntoHiveTable")) {
      toTable(command.get("table"), command);
    } else if (command.is("InsertIntoHadoopFsRelationCommand")) {
      toFiles(command);
    } else if (command.is("InsertIntoHiveDirCommand")) {
      toHiveDirectory(command, execution);
    } else if (command.is("InsertIntoDataSourceCommand")) {
      command.get("logicalRelation").find("catalogTable").ifPresent(one -> toTable(one, command));
    } else if (command.is("SaveIntoDataSourceCommand")) {
      String format = Tables.formatOfSource(command.get("dataSource"));
      Tables.option(command.get("options"), "path")
          .ifPresent(path -> add(Dataset.path(path), format, command, namesOf(command)));
    } else if (command.is("V2WriteCommand")) {
      toOtherCatalog(command);
    }
  }

  private void toTable(Node table, Node command) {
    List<String> columns = table.get("schema").texts("fieldNames");
    add(
        Tables.named(table),
        Tables.formatOf(table),
        command,
        columns.isEmpty() ? namesOf(command) : columns);
  }

  private void toFiles(Node command) {
    Optional<Node> table = command.find("catalogTable");
    if (table.isPresent()) {
      toTable(table.get(), command);
    } else if (!onlyIfAbsent(command) || wroteFiles(command)) {
      Dataset path = Dataset.path(command.text("outputPath"));
      add(path, Tables.formatOfSource(command.get("fileFormat")), command, namesOf(command));
    }
  }

  private void toHiveDirectory(Node command, Execution execution) {
    Node storage = command.get("storage");
    URI location = (URI) storage.get("locationUri", "get").object();
    String path = execution.qualified(location, command.flag("isLocal"));
    add(Dataset.path(path), Tables.formatOfStorage(storage), command, namesOf(command));
  }

  private void toOtherCatalog(Node command) {
    Node relation = command.get("table");
    for (Dataset output : Tables.behind(relation)) {
      Node table = relation.get("table");
      String provider =
          Tables.option(table.get("properties"), "provider")
              .orElse(table.object().getClass().getName());
      List<String> columns = relation.get("schema").texts("fieldNames");
      boolean anySchema = columns.isEmpty();
      add(
          output,
          Tables.formatOfProvider(provider),
          command,
          anySchema ? namesOf(command) : columns);
    }
  }

  /** A column that the query does not give, such as a static partition, is a constant. */
  private void add(Dataset output, String format, Node command, List<String> names) {
    Relation rows = plans.trace(command.get("query"), new Columns());
    List<String> given = namesOf(command);
    Map<String, Origins> columns = new LinkedHashMap<>();
    for (String name : names) {
      int position = positionOf(name, given);
      Origins value = position < 0 ? Origins.NONE : rows.columns.at(position);
      String shown = plans.names().shown(name, columns.size());
      columns.put(
          output.type == Dataset.Type.HIVE ? Texts.lower(shown) : shown,
          value.and(rows.conditions));
    }
    writes.add(new Write(output, format, columns));
  }

  private static int positionOf(String name, List<String> names) {
    return names.contains(name)
        ? names.indexOf(name)
        : Lists.map(names, Texts::lower).indexOf(Texts.lower(name));
  }

  private static List<String> namesOf(Node command) {
    return command.has("outputColumnNames")
        ? command.texts("outputColumnNames")
        : command.get("query", "schema").texts("fieldNames");
  }

  private static boolean onlyIfAbsent(Node command) {
    return command.text("mode").equals("Ignore");
  }

  private static boolean wroteFiles(Node command) {
    return command.list("metrics").stream()
        .anyMatch(
            metric -> metric.text("_1").equals("numFiles") && !metric.get("_2").flag("isZero"));
  }
}

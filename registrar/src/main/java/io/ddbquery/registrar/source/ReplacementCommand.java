package io.ddbquery.registrar.source;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.registrar.defaults.StoredSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** The command line that puts the registrar's view in the place of a plain table. */
public final class ReplacementCommand {
  private ReplacementCommand() {}

  /** The connection is the options that reach the same catalog. */
  public static String of(Table table, List<String> connection) {
    Map<String, String> properties = ThriftTables.describe(table).properties;
    Map<String, String> settings = StoredSettings.in(properties);
    // A misspelt setting must stop the command. Left out, it would change the rows unseen.
    StoredSettings.othersIn(properties).stream()
        .filter(key -> key.startsWith("dynamodb.query."))
        .forEach(key -> settings.put(key, properties.get(key)));
    List<String> words = new ArrayList<>();
    Collections.addAll(words, "ddb-registrar", "source", "add");
    Collections.addAll(words, table.getDbName() + "." + table.getTableName(), "--replace");
    Collections.addAll(words, "--table", settings.remove(Setting.TABLE_NAME.key()));
    // Spark may keep the real columns in its properties. Those of such a table are inferred.
    if (!hasPlaceholderColumns(table)) {
      Collections.addAll(
          words,
          "--columns",
          Stream.concat(table.getSd().getCols().stream(), partitionKeys(table).stream())
              .map(ReplacementCommand::declaration)
              .collect(Collectors.joining(", ")));
    }
    String mapping = settings.remove(SourceDefinition.MAPPING);
    if (mapping != null) {
      Collections.addAll(words, "--mapping", mapping);
    }
    settings.forEach((key, value) -> Collections.addAll(words, "--set", key + "=" + value));
    words.addAll(connection);
    return Lists.join(words, ReplacementCommand::forShell, " ");
  }

  private static List<FieldSchema> partitionKeys(Table table) {
    return table.isSetPartitionKeys() ? table.getPartitionKeys() : Collections.emptyList();
  }

  private static boolean hasPlaceholderColumns(Table table) {
    Map<String, String> columns = ThriftTables.describe(table).columns;
    return columns.size() == table.getPartitionKeysSize()
        || (SourceWrite.hasSparksSchema(ThriftTables.describe(table))
            && "array<string>".equals(columns.get("col")));
  }

  private static String declaration(FieldSchema column) {
    String name = column.getName();
    String comment = SourceDefinition.commentOf(column);
    return (name.matches("\\w+") ? name : Cursor.backticked(name))
        + " "
        + column.getType()
        + (comment.isEmpty() ? "" : " comment \"" + comment.replace("\"", "\"\"") + "\"");
  }

  /** DDL often breaks a mapping or a condition into lines, and the command has only one. */
  private static String forShell(String text) {
    String word = text.replaceAll("[\\t\\r\\n]", " ");
    return word.matches("[\\w.:/=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

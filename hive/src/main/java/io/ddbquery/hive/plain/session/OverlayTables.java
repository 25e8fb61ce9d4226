package io.ddbquery.hive.plain.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ddbquery.catalog.store.TextStorage;
import io.ddbquery.core.DdbQueryException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Tables and views for a {@link TableOverlay}. */
public final class OverlayTables {
  private static final String ASSUMED_BYTES = String.valueOf(1 << 30);

  private OverlayTables() {}

  /**
   * An ordinary table with the source's name and columns, which Hive can analyze where it cannot
   * open the source. It is never read.
   */
  public static Table table(Table source, HiveConf conf) {
    List<FieldSchema> columns = new ArrayList<>(source.getSd().getCols());
    if (source.isSetPartitionKeys()) {
      columns.addAll(source.getPartitionKeys());
    }
    Table table = source.deepCopy();
    table.setSd(TextStorage.of(columns));
    table.getSd().setLocation(conf.get("hive.exec.scratchdir") + "/ddb-query-unread");
    table.setPartitionKeys(new ArrayList<>());
    table.setTableType("EXTERNAL_TABLE");
    table.unsetViewOriginalText();
    table.unsetViewExpandedText();
    table.getParameters().remove("storage_handler");
    return table;
  }

  /** For each source that is a view or a connector's table, by its name. */
  public static Map<String, Table> forUnopenable(List<Table> sources, HiveConf conf) {
    Map<String, Table> tables = new HashMap<>();
    for (Table source : sources) {
      if (SessionTables.isView(source) || source.getParameters().containsKey("storage_handler")) {
        tables.put(SessionTables.nameOf(source), table(source, conf));
      }
    }
    return tables;
  }

  /** The view under its own name, and so with its own grants, but with another query. */
  public static Table redefined(Table view, String query) {
    Table table = view.deepCopy();
    table.setViewOriginalText(query);
    table.setViewExpandedText(query);
    return table;
  }

  public static Table view(String database, String name, List<FieldSchema> columns, String query) {
    return redefined(TextStorage.table(database, name, "VIRTUAL_VIEW", columns), query);
  }

  /** Its file lies in the session's scratch folder, which Hive deletes when the session ends. */
  public static Table oneRow(String name, SessionState session) {
    // A folder for each statement, so that none reads a file that another is still writing.
    Path folder =
        new Path(
            SessionState.getHDFSSessionPath(session.getConf()), name + "_" + UUID.randomUUID());
    try (OutputStream file =
        folder.getFileSystem(session.getConf()).create(new Path(folder, "row"))) {
      file.write("1\n".getBytes(UTF_8));
    } catch (IOException e) {
      throw new DdbQueryException(
          "cannot write to Hive's scratch folder " + folder + ": " + e.getMessage(), e);
    }
    List<FieldSchema> columns = Collections.singletonList(new FieldSchema("one", "int", null));
    Table table = TextStorage.table(session.getCurrentDatabase(), name, "EXTERNAL_TABLE", columns);
    table.getSd().setLocation(folder.toString());
    return table;
  }

  static Table orc(String database, String name, List<FieldSchema> columns, Path folder) {
    String orc = "org.apache.hadoop.hive.ql.io.orc.Orc";
    Table table = TextStorage.table(database, name, "EXTERNAL_TABLE", columns);
    table.getSd().setLocation(folder.toString());
    table.getSd().setInputFormat(orc + "InputFormat");
    table.getSd().setOutputFormat(orc + "OutputFormat");
    table.getSd().getSerdeInfo().setSerializationLib(orc + "Serde");
    // The files are not there yet, and Hive would take the table for small enough to broadcast.
    table.putToParameters("totalSize", ASSUMED_BYTES);
    table.putToParameters("rawDataSize", ASSUMED_BYTES);
    return table;
  }
}

package io.ddbquery.hive.plain;

import io.ddbquery.catalog.session.ClientCatalog;
import io.ddbquery.catalog.store.TextStorage;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.value.Value;
import io.ddbquery.hive.plain.query.ColumnTypes;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.QueryReader;
import io.ddbquery.hive.plain.session.RegisteredFunction;
import io.ddbquery.hive.plain.session.ScanTasks;
import io.ddbquery.hive.plain.session.SessionTables;
import io.ddbquery.hive.plain.session.TypeProbe;
import io.ddbquery.hive.plain.syntax.EditedText;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.session.Authorization;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;

/**
 * Rewrites SQL with Hive's parser, over a catalog in memory. Only a running Hive knows the type of
 * a computed value, so queries here compare columns and literals.
 */
final class Rewriter {
  private static final HiveConf CONF = conf();
  private static final Pattern CALL = Pattern.compile("ddb_query\\('(.*?)'");

  /** Each source's partition key, and then its sort key. */
  private static final Map<String, List<String>> KEYS =
      Map.of("people", List.of("id"), "events", List.of("cust", "seq"), "cells", List.of("pk"));

  private static final Map<String, String> COLUMNS =
      Map.of(
          "orders", "nr bigint, cust string, kind string, price double",
          "people", "id string, name string",
          "events", "cust string, seq bigint, kind string",
          "cells", "area string, nr bigint");

  private final Configuration session = new Configuration(false);
  private final Map<String, String> rowFilters = new HashMap<>();
  private final Map<String, String> masks = new HashMap<>();

  private boolean keepsTree;

  private static HiveConf conf() {
    HiveConf conf = new HiveConf();
    // The parser's context asks for a session's folders, and writes nothing to them.
    conf.set("_hive.hdfs.session.path", "target/session");
    conf.set("_hive.local.session.path", "target/session");
    return conf;
  }

  /** As under an authorizer that has masks. */
  Rewriter keepingTree() {
    keepsTree = true;
    return this;
  }

  Rewriter set(String key, String value) {
    session.set(key, value);
    return this;
  }

  Rewriter filter(String table, String condition) {
    rowFilters.put(table, condition);
    // Raising a mismatch above the filter takes the function's jar.
    return set("dynamodb.query.on.mismatch", "null");
  }

  Rewriter mask(String column, String expression) {
    masks.put(column, expression);
    return this;
  }

  /**
   * The views, the kept rows and the rewritten statement, without backticks, doubled spaces and the
   * marks on sources' names.
   */
  String text(String sql) {
    ClientCatalog catalog =
        new ClientCatalog(() -> fake(IMetaStoreClient.class, this::metastore), CONF);
    SessionTables tables =
        new SessionTables(
            CONF,
            session,
            "db",
            catalog,
            () -> Rights.UNCHECKED,
            source -> describe(source.table.name),
            settings -> {
              throw new DdbQueryException("Scan is denied.");
            });
    SqlText typed = new SqlText(sql, CONF);
    QueryBlock root =
        new QueryReader(tables, new ColumnTypes(CONF, new TypeProbe(CONF, Map.of())))
            .read(new EditedText(typed), typed.tree);
    TableEdits edits = new TableEdits(root, TableEdits.Reach.of(root, keepsTree, true), "db");
    KeptInputs kept = new KeptInputs(edits);
    LookupSql lookups =
        new LookupSql(
            source -> new RegisteredFunction("ddb_query", new Object()),
            new Authorization(
                fake(HiveAuthorizer.class, this::authorizer),
                false,
                new HiveAuthzContext.Builder().build()),
            new CallMarks(false));
    new SourceReads(root, lookups, edits, kept, new ScanTasks())
        .plan(root.allItems().filter(FromItem::isSource).toList());
    // Parsing it again checks that it is still SQL.
    StringJoiner parts = new StringJoiner("; ");
    edits.views().forEach((name, view) -> parts.add(name + " = " + view.getViewExpandedText()));
    kept.all().forEach(rows -> parts.add(rows.name + " = " + new SqlText(rows.query, CONF).text));
    String text = parts.add(new SqlText(edits.wholeText(), CONF).text).toString();
    return text.replaceAll("`|@[-0-9a-f]{36}", "").replaceAll(" +", " ").trim();
  }

  /** The first argument of each call, in the order of the text. */
  List<String> calls(String sql) {
    return CALL.matcher(text(sql)).results().map(call -> call.group(1)).toList();
  }

  private static <T> T fake(Class<T> api, InvocationHandler handler) {
    return api.cast(Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, handler));
  }

  private Object metastore(Object proxy, Method method, Object[] arguments)
      throws NoSuchObjectException {
    if (!method.getName().equals("getTable") || !COLUMNS.containsKey((String) arguments[1])) {
      throw new NoSuchObjectException();
    }
    String name = (String) arguments[1];
    Table table =
        TextStorage.table(
            "db",
            name,
            "EXTERNAL_TABLE",
            Stream.of(COLUMNS.get(name).split(", "))
                .map(column -> new FieldSchema(column.split(" ")[0], column.split(" ")[1], null))
                .toList());
    if (KEYS.containsKey(name)) {
      table.putToParameters("dynamodb.table.name", name);
    }
    if (name.equals("cells")) {
      table.putToParameters("dynamodb.query.template.pk", "{area}#{nr}");
    }
    return table;
  }

  private Object authorizer(Object proxy, Method method, Object[] arguments) {
    if (method.getName().equals("needTransform")) {
      return true;
    }
    HivePrivilegeObject table = (HivePrivilegeObject) ((List<?>) arguments[1]).get(0);
    table.setRowFilterExpression(rowFilters.get(table.getObjectName()));
    table.setCellValueTransformers(
        table.getColumns().stream()
            .map(column -> masks.getOrDefault(table.getObjectName() + "." + column, column))
            .toList());
    return List.of(table);
  }

  private static TableSchema describe(String name) {
    List<KeyAttribute> keys = new ArrayList<>();
    for (String key : KEYS.get(name)) {
      keys.add(new KeyAttribute(key, keys.isEmpty() ? Value.Type.S : Value.Type.N, keys.isEmpty()));
    }
    return new TableSchema(name, new IndexSchema(null, false, keys, null, 1), List.of());
  }
}

package io.ddbquery.hive.plain.session;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.plain.PlainSource;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.hive.plain.syntax.SqlText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.Registry;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** ddb_query as this session has it, under whatever name. It is in another class loader. */
public final class RegisteredFunction {
  private static final Logger LOG = LoggerFactory.getLogger(SessionTables.LOGGER);
  public static final String CLASS = "io.ddbquery.DdbQuery";
  private static final String REQUIRE_FIT = "io.ddbquery.function.hive.RequireFit";

  private final String name;
  private final Object function;

  public RegisteredFunction(String name, Object function) {
    this.name = name;
    this.function = function;
  }

  /** Tries the usual names, the session's functions, and last the whole catalog's. */
  public static RegisteredFunction find(PlainSource source, HiveConf conf) {
    List<String> names =
        new ArrayList<>(
            Arrays.asList("ddb_query", "default.ddb_query", source.table.database + ".ddb_query"));
    Registry temporary = SessionState.getRegistry();
    if (temporary != null) {
      names.addAll(temporary.getCurrentFunctionNames());
    }
    Optional<RegisteredFunction> found = firstOf(names);
    if (!found.isPresent()) {
      found = firstOf(namesInCatalog(conf));
    }
    return found.orElseThrow(
        () ->
            new DdbQueryException(
                source.name()
                    + " is read through the function ddb_query, and no usable one is registered."
                    + " Run ddb-registrar register, or CREATE FUNCTION default.ddb_query AS '"
                    + CLASS
                    + "' USING JAR '.../ddb-query.jar'."));
  }

  private static List<String> namesInCatalog(HiveConf conf) {
    try {
      List<String> names = new ArrayList<>();
      for (Function stored : Hive.get(conf).getAllFunctions()) {
        if (CLASS.equals(stored.getClassName())) {
          names.add(stored.getDbName() + "." + stored.getFunctionName());
        }
      }
      if (!FunctionRegistry.getFunctionNames().containsAll(names)) {
        // It was registered from outside after this Hive started.
        Hive.get(conf).reloadFunctions();
      }
      return names;
    } catch (HiveException e) {
      throw Catalog.unreadable("the functions", e);
    }
  }

  private static Optional<RegisteredFunction> firstOf(List<String> names) {
    for (String name : names) {
      try {
        FunctionInfo info = FunctionRegistry.getFunctionInfo(name);
        Object function = info == null ? null : info.getGenericUDTF();
        if (function != null && function.getClass().getName().equals(CLASS)) {
          return Optional.of(new RegisteredFunction(name, function));
        }
      } catch (SemanticException | RuntimeException e) {
        LOG.warn("ddb_query: cannot load function {}: {}", name, e.toString());
      }
    }
    return Optional.empty();
  }

  /** A call of the function, as SQL. */
  public String call(String text, List<String> values) {
    List<String> arguments = new ArrayList<>(values);
    arguments.add(0, SqlText.literal(text));
    // Quoted as a whole: where column patterns are on, Hive keeps the backticks beside a dot.
    return SqlText.name(name) + "(" + String.join(", ", arguments) + ")";
  }

  /** Registers the function's check of mismatches in this session, and gives its name. */
  public String requireFit() {
    String check = "ddb_query_require_fit";
    try {
      FunctionRegistry.registerTemporaryUDF(
          check, function.getClass().getClassLoader().loadClass(REQUIRE_FIT));
      return check;
    } catch (ClassNotFoundException e) {
      throw new DdbQueryException(
          "the registered ddb-query.jar is older than the hook. Run ddb-registrar register with"
              + " this release's jar.",
          e);
    }
  }
}

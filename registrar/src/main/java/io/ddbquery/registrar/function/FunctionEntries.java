package io.ddbquery.registrar.function;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Redaction;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.jspecify.annotations.Nullable;

/** What a function's entry in the catalog says. */
public final class FunctionEntries {
  public static final String DEFAULT_NAME = "ddb_query";

  private FunctionEntries() {}

  public static boolean isOurs(Function function) {
    return Jars.FUNCTION_CLASS.equals(function.getClassName());
  }

  /** Ours, and any other that has taken our name, in order. */
  public static List<Function> relevant(CatalogClient catalog) {
    return catalog.functions().stream()
        .filter(function -> isOurs(function) || DEFAULT_NAME.equals(function.getFunctionName()))
        .sorted(Comparator.comparing(CatalogClient::nameOf))
        .collect(Collectors.toList());
  }

  public static List<String> jars(Function function) {
    return resources(function).stream()
        .filter(resource -> resource.getResourceType() == ResourceType.JAR)
        .map(ResourceUri::getUri)
        .collect(Collectors.toList());
  }

  static List<ResourceUri> resources(Function function) {
    return function.isSetResourceUris() ? function.getResourceUris() : Collections.emptyList();
  }

  static boolean sameResources(Function a, Function b) {
    return new HashSet<>(resources(a)).equals(new HashSet<>(resources(b)));
  }

  /** Whether an engine would load the same code for both. */
  static boolean same(@Nullable Function a, Function b) {
    return a != null && Objects.equals(a.getClassName(), b.getClassName()) && sameResources(a, b);
  }

  static String describe(Function function) {
    List<String> jars = jars(function);
    return "class "
        + function.getClassName()
        + (jars.isEmpty() ? " without a jar" : " in " + Redaction.scrub(String.join(", ", jars)));
  }

  static DdbQueryException taken(Function function) {
    return new DdbQueryException(
        String.format(
            "function %s has another class, %s, and was left alone. Give --replace to replace it,"
                + " or choose another --name.",
            CatalogClient.nameOf(function), function.getClassName()));
  }
}

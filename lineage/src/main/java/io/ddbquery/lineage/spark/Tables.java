package io.ddbquery.lineage.spark;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.lineage.record.Dataset;
import io.ddbquery.lineage.record.Write;
import io.ddbquery.lineage.trace.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the tables and paths that a plan reads and writes. */
final class Tables {
  private static final String SESSION_CATALOG = "spark_catalog";

  private Tables() {}

  /** Empty if it is no table and no path, such as an RDD or a JDBC query. */
  static List<Dataset> behind(Node relation) {
    if (relation.is("HiveTableRelation")) {
      return Collections.singletonList(named(relation.get("tableMeta")));
    }
    if (relation.is("LogicalRelation")) {
      Optional<Node> table = relation.find("catalogTable");
      if (table.isPresent()) {
        return Collections.singletonList(named(table.get()));
      }
      Node source = relation.get("relation");
      return source.is("HadoopFsRelation")
          ? paths(source.get("location"), option(source.get("options"), "path"))
          : Collections.emptyList();
    }
    return relation.is("DataSourceV2Relation") ? behindV2(relation) : Collections.emptyList();
  }

  private static List<Dataset> behindV2(Node relation) {
    Optional<String> path = option(relation.get("options"), "path");
    if (relation.get("table").is("FileTable")) {
      return paths(relation.get("table", "fileIndex"), path);
    }
    Optional<Node> identifier = relation.find("identifier");
    if (!identifier.isPresent()) {
      return path.map(one -> Collections.singletonList(Dataset.path(one)))
          .orElse(Collections.emptyList());
    }
    String name = identifier.get().text("name");
    if (name.contains("/")) {
      return Collections.singletonList(Dataset.path(name));
    }
    List<String> parts = new ArrayList<>(identifier.get().texts("namespace"));
    parts.add(name);
    relation
        .find("catalog")
        .map(catalog -> catalog.text("name"))
        .filter(catalog -> !catalog.equals(SESSION_CATALOG))
        .ifPresent(catalog -> parts.add(0, catalog));
    return Collections.singletonList(Dataset.table(String.join(".", parts)));
  }

  /** A pattern stands for the files that it matched, which may be thousands. */
  private static List<Dataset> paths(Node fileIndex, Optional<String> given) {
    List<String> roots = fileIndex.texts("rootPaths");
    if (given.isPresent() && roots.size() > 1) {
      return Collections.singletonList(Dataset.path(given.get()));
    }
    return Lists.map(roots, Dataset::path);
  }

  static Dataset named(Node catalogTable) {
    Node identifier = catalogTable.get("identifier");
    return Dataset.table(catalogTable.text("database") + "." + identifier.text("table"));
  }

  static String formatOf(Node catalogTable) {
    return catalogTable
        .find("provider")
        .map(provider -> provider.object().toString())
        .filter(provider -> !provider.equalsIgnoreCase("hive"))
        .map(Tables::formatOfProvider)
        .orElseGet(() -> formatOfStorage(catalogTable.get("storage")));
  }

  static String formatOfProvider(String provider) {
    return provider.contains(".") ? Write.formatOf(provider, "") : Texts.lower(provider);
  }

  static String formatOfStorage(Node storage) {
    return Write.formatOf(
        storage.find("serde").map(Node::text).orElse(""),
        storage.find("outputFormat").map(Node::text).orElse(""));
  }

  static String formatOfSource(Node source) {
    return formatOfProvider(
        source.has("shortName") ? source.text("shortName") : source.object().getClass().getName());
  }

  /** From a Java or a Scala map. */
  static Optional<String> option(Node options, String name) {
    if (options.object() instanceof Map) {
      return Optional.ofNullable(((Map<?, ?>) options.object()).get(name)).map(Object::toString);
    }
    return options.elements().stream()
        .filter(pair -> pair.text("_1").equalsIgnoreCase(name))
        .map(pair -> pair.text("_2"))
        .findFirst();
  }
}

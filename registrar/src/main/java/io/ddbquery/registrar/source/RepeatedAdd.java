package io.ddbquery.registrar.source;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.catalog.Changes;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.registrar.infer.LegalNames;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.metastore.api.Table;

/** Tells whether a stored source is the one that a {@code source add} asks for. */
final class RepeatedAdd {
  private RepeatedAdd() {}

  /** Where no columns are asked for, whatever inference could have stored passes. */
  static void requireAsAsked(SourceName name, Table stored, Table view) {
    if (!ThriftTables.describe(stored).isSource()) {
      throw new DdbQueryException(
          name + " exists and is no source. It was left alone: choose another name.");
    }
    SourceDefinition found = SourceDefinition.of(stored);
    SourceDefinition asked = SourceDefinition.of(view);
    boolean inferred = asked.columns.isEmpty();

    Changes settings = Changes.between(found.settings, asked.settings);
    Set<String> differing = new TreeSet<>(settings.set.keySet());
    differing.addAll(settings.removed);
    if (inferred) {
      // With no columns to name, the mapping that was asked for is still text.
      differing.remove(SourceDefinition.MAPPING);
    } else if (!asked.columns.equals(found.columns)) {
      differing.add("columns");
    }
    if (found.settings.containsKey(SourceDefinition.MAPPING)
        || !(inferred
            ? couldBeInferred(found.attributes, view)
            : found.attributes.equals(asked.attributes))) {
      differing.add(SourceDefinition.MAPPING);
    }

    if (!differing.isEmpty()) {
      throw new DdbQueryException(
          String.format(
              "source %s exists with other %s, and was left alone. Give --replace to change it,"
                  + " use source remove first, or choose another name.",
              name, String.join(", ", differing)));
    }
  }

  /** Inference names a column after its attribute, unless the mapping names it. */
  private static boolean couldBeInferred(Map<String, Attribute> found, Table view) {
    Map<String, Attribute> others = new HashMap<>(found);
    for (Mapping.Entry entry : SourceTables.mapping(ThriftTables.describe(view))) {
      if (!entry.attribute.equals(others.remove(Texts.lower(entry.column)))) {
        return false;
      }
    }
    return others.entrySet().stream()
        .allMatch(
            entry -> entry.getKey().matches(LegalNames.stem(entry.getValue().name) + "(_\\d+)?"));
  }
}

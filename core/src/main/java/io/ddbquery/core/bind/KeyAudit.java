package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.bind.SourceRows.Finding;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.convert.Mismatch;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the checks that a task makes of keys on a sample, and reports what they would throw. */
final class KeyAudit {
  private KeyAudit() {}

  /** At most one finding for each column. Throws if a template does not suit its key. */
  static List<Finding> of(
      TableLayout layout, TableSchema table, IndexSchema index, List<Item> rows) {
    KeyParts parts = new KeyParts(table, layout.templates(), ChronoUnit.NANOS, null);
    Membership membership = Membership.of(layout);
    Map<String, Finding> findings = new LinkedHashMap<>();
    for (Column column : layout.scalarColumns()) {
      unsoundKey(parts.rules, column, rows).ifPresent(found -> findings.put(column.name, found));
    }
    for (KeyAttribute key : index.keys) {
      TemplateKey template = parts.template(membership, key, table);
      List<KeyPart> inKey =
          new ArrayList<>(template == null ? Collections.emptyList() : template.parts);
      layout.scalarColumns().stream()
          .filter(column -> column.readsWhole(key.name))
          .forEach(column -> parts.whole(column, key).ifPresent(inKey::add));
      for (KeyPart part : inKey) {
        Column column = requireNonNull(part.column);
        boolean assumed =
            key.partition ? membership.assumesFormat(column) : column.isUnformattedTime();
        if (assumed && !rows.isEmpty()) {
          unformattedTime(parts, membership, column, key, rows)
              .ifPresent(found -> findings.putIfAbsent(column.name, found));
        }
      }
    }
    return new ArrayList<>(findings.values());
  }

  private static Optional<Finding> unsoundKey(KeyRules rules, Column column, List<Item> rows) {
    KeyRule rule = rules.of(column).orElse(null);
    for (int i = 0; rule != null && i < rows.size(); i++) {
      String fault = rule.fault(column.storedIn(rows.get(i)));
      if (fault != null) {
        String why = rules.mismatch(column, rows.get(i), KeyRule.asSentence(fault)).reason();
        return Optional.of(new Finding(true, "column " + column.name + ": " + why));
      }
    }
    return Optional.empty();
  }

  private static Optional<Finding> unformattedTime(
      KeyParts parts, Membership membership, Column column, KeyAttribute key, List<Item> rows) {
    try {
      if (key.partition) {
        requireNonNull(parts.guess(column, key, membership)).check(rows, rows.get(0));
        return Optional.empty();
      }
      rows.forEach(TimeKeyCheck.of(column, key)::require);
    } catch (DdbQueryException failure) {
      return Optional.of(new Finding(true, failure.reason()));
    }
    Value first = column.storedIn(rows.get(0));
    return Optional.of(
        new Finding(
            false,
            String.format(
                "the time key %s has no format, so lookups read more than they need and are not"
                    + " batched. %s if every key is spelt alike.",
                column.name, Mismatch.formatAdvice(column.name, first))));
  }
}

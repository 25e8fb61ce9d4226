package io.ddbquery.registrar.doctor;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.ColumnFit;
import io.ddbquery.registrar.infer.Sample;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Holds columns against a table's keys and a sample of its items. */
final class ColumnCheck {
  private final Findings findings;
  private final String subject;
  private final TableLayout layout;
  private final IndexSchema index;
  private final Sample rows;
  private final Set<String> attributes;

  ColumnCheck(Findings findings, String subject, TableLayout layout, Sample rows) {
    this.findings = findings;
    this.subject = subject;
    this.layout = layout;
    this.index = rows.index;
    this.rows = rows;
    attributes = rows.attributes();
    rows.keys(false).forEach(key -> attributes.add(key.name));
  }

  void run(List<Column> columns, boolean mismatchGivesNull) {
    int before = findings.faults();
    ColumnFit fit = new ColumnFit(rows, layout);
    for (KeyAttribute key : index.keys) {
      checkKey(key, columns);
    }
    for (Column column : columns) {
      if (column.attribute.isWholeItem() || isReadable(column, columns)) {
        checkType(column, fit, mismatchGivesNull);
      }
    }
    if (findings.faults() == before) {
      findings.ok(subject, "the columns fit a sample of " + rows.count() + ".");
    } else {
      findings.advise(
          "To change a source's columns or mapping, run source show, and then source add with"
              + " --columns, --mapping and --replace. For a default table, run defaults set.");
    }
  }

  private void checkKey(KeyAttribute key, List<Column> columns) {
    if (layout.origin.members(Setting.TEMPLATE).containsKey(key.name)) {
      return;
    }
    List<Column> readers =
        Lists.filter(columns, c -> c.attribute.among(attributes).equals(Optional.of(key.name)));
    if (readers.isEmpty()) {
      findings.warn(
          subject, "no column reads " + key + ", so a WHERE cannot name it. Add a column for it.");
    }
    // A sample shows a misfit with a real value.
    for (Column column : rows.items.isEmpty() ? readers : Collections.<Column>emptyList()) {
      if (column.format == null && !couldRead(column.type, key)) {
        String fitting = key.type == Value.Type.B ? "binary" : "string";
        findings.fail(
            subject,
            String.format(
                "column %s is %s, which cannot read %s. Declare it as %s.",
                column.name, column.type, key, fitting));
      }
    }
  }

  /** Text can hold a number, a truth or a time. */
  private static boolean couldRead(DataType type, KeyAttribute key) {
    boolean binary = type.kind == DataType.Kind.BINARY;
    return type.children.isEmpty() && binary == (key.type == Value.Type.B);
  }

  private boolean isReadable(Column column, List<Column> columns) {
    Attribute attribute = column.attribute;
    String reads = "column " + column.name + " reads attribute " + Texts.quote(attribute.name);
    boolean seen =
        attribute.among(attributes).isPresent()
            || rows.items.stream().anyMatch(item -> attribute.in(item).type != Value.Type.NULL);
    Optional<String> twin =
        attributes.stream()
            .filter(name -> name.equalsIgnoreCase(attribute.name) && !name.equals(attribute.name))
            .filter(
                name ->
                    !seen || columns.stream().noneMatch(other -> other.attribute.name.equals(name)))
            .filter(name -> attribute.match == Attribute.Match.EXACT)
            .findFirst();
    if (!seen && twin.isPresent()) {
      String entry =
          Mapping.format(
              Collections.singletonList(
                  new Mapping.Entry(column.name, Attribute.exactly(twin.get()))));
      findings.fail(
          subject,
          String.format(
              "%s, but the items have %s, which differs only in case. Write %s in %s.",
              reads, Texts.quote(twin.get()), entry, Setting.COLUMN_MAPPING));
    } else if (twin.isPresent()) {
      findings.warn(
          subject,
          reads
              + ", but some items have "
              + Texts.quote(twin.get())
              + ", which differs only in case. Add a column for it.");
    } else if (!seen
        && index.global
        && index.projected != null
        && !attribute.isWithin(index.projected)) {
      findings.warn(
          subject,
          reads
              + ", which index "
              + index.name
              + " does not project, so a query of that column also fetches each item from the"
              + " table. To save those reads, leave the column out, or use another index.");
    } else if (!seen && !rows.items.isEmpty()) {
      findings.warn(
          subject,
          String.format(
              "%s, which no item in a sample of %s has. Unless it is rare, correct %s.%s",
              reads,
              rows.items.size(),
              Setting.COLUMN_MAPPING,
              Texts.suggestion(attribute.name, attributes)));
    }
    return seen;
  }

  private void checkType(Column column, ColumnFit fit, boolean mismatchGivesNull) {
    Optional<String> mismatch = fit.mismatch(column, mismatchGivesNull);
    // No lookup reaches an item whose partition key does not fit, whatever a mismatch gives.
    boolean inPartitionKey = column.attribute.among(index.keyNames().subList(0, 1)).isPresent();
    if (mismatch.isPresent() && (inPartitionKey || !mismatchGivesNull)) {
      findings.fail(subject, mismatch.get());
    } else {
      (mismatch.isPresent() ? mismatch : fit.rounding(column))
          .ifPresent(why -> findings.warn(subject, why));
    }
  }
}

package io.ddbquery.registrar.doctor;

import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.Sample;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads a table as a query would, to show that the settings and permissions allow it. */
final class TableCheck {
  private final Findings findings;
  private final String subject;
  private final TableProbe probe;
  private final TableSchema table;
  private final IndexSchema index;

  TableCheck(
      Findings findings, String subject, TableProbe probe, TableSchema table, IndexSchema index) {
    this.findings = findings;
    this.subject = subject;
    this.probe = probe;
    this.table = table;
    this.index = index;
  }

  /** Empty where Scan is denied, as it is to a role that is made for queries. */
  Sample sample() {
    findings.ok(
        subject,
        (index.name == null ? "" : "index " + index.name + " of ")
            + "table "
            + table.name
            + " has "
            + index
            + ".");
    try {
      return Sample.take(probe, table, index);
    } catch (RequestFailure e) {
      if (e.kind != RequestFailure.Kind.DENIED) {
        throw e;
      }
      findings.warn(
          subject, "queries need no Scan, but the check of the columns does: " + e.reason());
      return new Sample(table, index, Collections.emptyList(), false);
    }
  }

  /** With no item to look for, a made-up key still proves the permission. */
  void lookUp(List<Item> sample) {
    Optional<Item> known =
        sample.stream()
            .filter(item -> index.keyNames().stream().allMatch(name -> item.indexOf(name) >= 0))
            .findFirst();
    Item key = known.orElseGet(this::madeUpKey);
    boolean found = !probe.query(table, index.name, key).isEmpty();
    if (known.isPresent() && !found) {
      findings.warn(
          subject,
          "a lookup missed a sampled item, which may just have been deleted. Run doctor again.");
    } else {
      findings.ok(
          subject,
          known.isPresent()
              ? "a lookup found a sampled item."
              : "a lookup of a made-up key was answered.");
    }
    try {
      if (index.name == null) {
        probe.batchGet(table, key);
      }
    } catch (RequestFailure e) {
      if (e.kind != RequestFailure.Kind.DENIED) {
        throw e;
      }
      findings.warn(subject, "lookups work, but one at a time and so more slowly: " + e.reason());
    }
  }

  private Item madeUpKey() {
    return new Item(
        index.keyNames().toArray(new String[0]),
        index.keys.stream().map(TableCheck::example).toArray(Value[]::new));
  }

  /** A value of the key's type. */
  private static Value example(KeyAttribute key) {
    return key.type == Value.Type.N
        ? Value.number(0)
        : key.type == Value.Type.B ? Value.binary(new byte[1]) : Value.string("2000-01-01");
  }
}

package io.ddbquery.registrar.propose;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.value.Item;
import io.ddbquery.registrar.report.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what else a new source could say about its table, in commands that can be pasted. */
public final class ProposalNotes {
  private final Report report;
  private final Proposals proposals;
  private final CatalogTable asked;
  private final List<String> connection;

  /** The connection is the options with which this run reached the catalog and DynamoDB. */
  public ProposalNotes(Report report, Proposals proposals, List<String> connection) {
    this.report = report;
    this.proposals = proposals;
    this.asked = proposals.asked;
    this.connection = connection;
  }

  /** Leaves out what the source already says. */
  public void tell() {
    proposals.indexes().forEach(this::index);
    Map<Mapping.Entry, String> times =
        proposals.epochTimes(proposals.draft.entries, proposals.draft.rows.items);
    times.forEach(this::epochTime);
    proposals.missingTtl.ifPresent(this::ttl);
    if (proposals.entities.isEmpty() && times.isEmpty() && !proposals.missingTtl.isPresent()) {
      return;
    }
    try {
      commands(proposals.all());
    } catch (DdbQueryException e) {
      report.warn("the source is made, but no other can be proposed: " + e.reason());
    }
  }

  private void index(IndexSchema index) {
    List<Item> rows = proposals.draft.rows.items;
    int held = Proposals.heldBy(index, rows).size();
    report.note(
        String.format(
            "Index %s [%s] holds %d of %d sampled items.", index.name, index, held, rows.size()));
  }

  private void epochTime(Mapping.Entry column, String format) {
    report.note(
        "Attribute "
            + Texts.quote(column.attribute.name)
            + " looks like an epoch time. To read it as a timestamp, make the source with "
            + line("--set", Setting.FORMAT.keyFor(column.column) + "=" + format));
  }

  /** DynamoDB deletes an item days after it has expired, and gives it to queries until then. */
  private void ttl(String attribute) {
    report.note(
        "The table's TTL attribute is "
            + Texts.quote(attribute)
            + ". To leave out expired items, make the source with "
            + line("--set", Setting.TTL_ATTRIBUTE.key() + "=" + attribute));
  }

  private void commands(List<Proposal> all) {
    report.note(heading());
    List<String> commands = new ArrayList<>();
    for (Proposal proposal : all) {
      String command =
          command("add", proposal.name, proposal.settings, proposal.mapping)
              + (proposals.entities.isEmpty() ? " --replace" : "");
      commands.add(command);
      report.note("  # " + proposal.description);
      report.note("  " + command);
    }
    report.fact("proposals", commands);
    tellLimits();
    report.note("To get the same as a file for apply, run:");
    report.note(
        "  "
            + command("propose", asked.name, new TreeMap<>(asked.properties), proposals.given)
            + " > "
            + line(asked.name + ".yaml"));
  }

  /** Tells what the proposals leave out. */
  public void tellLimits() {
    int hidden = proposals.entities.size() - Proposals.MOST_ENTITIES;
    if (hidden > 0) {
      report.note("The " + hidden + " rarest patterns are not shown.");
    }
  }

  private String heading() {
    int patterns = proposals.entities.size();
    if (patterns == 0) {
      return "This makes the source again, with those settings:";
    }
    return patterns == 1
        ? "The sampled keys follow a pattern. This makes a source with a column for each part;"
            + " rename them as you like:"
        : String.format(
            "The sampled keys fall into %s patterns, so source %s mixes several entities. These"
                + " make a source for each; rename sources and parts as you like:",
            patterns, asked.qualifiedName());
  }

  private String command(
      String verb, String name, Map<String, String> settings, List<Mapping.Entry> mapping) {
    List<String> words = new ArrayList<>();
    Collections.addAll(words, "ddb-registrar", "source", verb, asked.database + "." + name);
    Collections.addAll(words, "--table", String.valueOf(settings.get(Setting.TABLE_NAME.key())));
    if (!mapping.isEmpty()) {
      Collections.addAll(words, "--mapping", Mapping.format(mapping));
    }
    settings.forEach(
        (key, value) -> {
          if (Proposals.isSetting(key) && !key.equals(Setting.TABLE_NAME.key())) {
            Collections.addAll(words, "--set", key + "=" + value);
          }
        });
    words.addAll(connection);
    return line(words.toArray(new String[0]));
  }

  /** The words as a shell must be given them. */
  private static String line(String... words) {
    return Stream.of(words)
        .map(word -> word.matches("[\\w.:/=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}

package io.ddbquery.core.bind;

import io.ddbquery.core.Lists;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.read.Target;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.settings.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one {@link Target} for each way in which a task reads, so that rows can share requests. */
final class Targets {
  private final Map<List<?>, Target> known = new HashMap<>();
  private final boolean fixedAttributes;
  private final boolean longForm;

  /**
   * If attributes differ from row to row, whole items are read, or no two rows would share a batch.
   */
  Targets(boolean fixedAttributes, boolean longForm) {
    this.longForm = longForm;
    this.fixedAttributes = fixedAttributes;
  }

  Target of(
      TableSchema table,
      IndexSchema index,
      boolean consistent,
      boolean descending,
      List<Attribute> wanted) {
    if (consistent && index.global) {
      throw table.error(
          String.format(
              "index %s is global, and has no consistent reads. Turn consistentRead or %s off",
              index.name, Setting.CONSISTENT_READ));
    }
    Set<String> keys = new LinkedHashSet<>(table.primary.keyNames());
    keys.addAll(index.keyNames());
    List<Attribute> held = Lists.filter(wanted, attribute -> table.holds(index, attribute));
    boolean wholeItems = !fixedAttributes || held.stream().anyMatch(Attribute::isWholeItem);
    boolean anyCase =
        held.stream().anyMatch(attribute -> attribute.match == Attribute.Match.ANY_CASE);
    List<String> none = Collections.emptyList();
    List<String> names = wholeItems ? none : names(keys, held);
    return known.computeIfAbsent(
        Arrays.asList(index, consistent, descending, names, anyCase),
        unused ->
            new Target(
                table,
                index,
                consistent,
                descending,
                anyCase ? none : names,
                anyCase ? names : none));
  }

  /** Where to fetch the items of this target from; null if it holds all that is wanted. */
  @Nullable Target tableBehind(Target target, List<Attribute> wanted) {
    TableSchema table = target.table;
    Attribute lacking =
        Lists.find(wanted, attribute -> !table.holds(target.index, attribute)).orElse(null);
    if (lacking == null) {
      return null;
    }
    if (longForm && target.index.global) {
      throw table.error(
          "index "
              + target.index.name
              + " does not project "
              + (lacking.isWholeItem() ? "the whole item (*)" : "attribute " + lacking)
              + ". Leave it out, or use the short form, which fetches it from the table");
    }
    List<Attribute> withKeys = new ArrayList<>(wanted);
    target.index.keyNames().forEach(name -> withKeys.add(Attribute.exactly(name)));
    return of(table, table.primary, target.consistent, false, withKeys);
  }

  private static List<String> names(Set<String> keys, List<Attribute> wanted) {
    Set<String> names = new LinkedHashSet<>(keys);
    for (Attribute attribute : wanted) {
      names.add(attribute.name);
      names.add(attribute.root());
    }
    return Lists.copyOf(names);
  }
}

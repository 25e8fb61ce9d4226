package io.ddbquery.core.compare;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Statement;
import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.KeyTemplate;
import io.ddbquery.core.schema.TableLayout;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Order;
import io.ddbquery.core.value.Value;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which items of a table are rows of a source: those that fit its templates, condition and TTL. */
public final class Membership implements Serializable {
  private static final long serialVersionUID = 1L;

  /** DynamoDB never deletes an item whose time to live lies further back than this. */
  private static final int TTL_YEARS = 5;

  public static final Membership EVERY_ITEM =
      new Membership(
          "",
          Collections.emptyList(),
          Collections.emptyList(),
          Collections.emptyList(),
          null,
          Instant.EPOCH);

  public final List<KeyTemplate> templates;

  /** Tested with a call's own conditions, since they too can narrow what is read. */
  public final List<PlannedCondition> conditions;

  private final String table;

  /** The columns to which the source gives a format, in lower case. */
  private final List<String> formatted;

  private final @Nullable String ttlAttribute;

  /** An item has expired if its time is at least the first of these, and less than the second. */
  private final long oldestExpiry;

  private final long firstLiveSecond;

  /** Pairs of template parts that hold the same column. */
  private final Column[][] repeats;

  private Membership(
      String table,
      List<String> formatted,
      List<KeyTemplate> templates,
      List<PlannedCondition> conditions,
      @Nullable String ttlAttribute,
      Instant now) {
    this.table = table;
    this.formatted = formatted;
    this.templates = Lists.copyOf(templates);
    this.conditions = Lists.copyOf(conditions);
    this.ttlAttribute = ttlAttribute;
    this.oldestExpiry = now.atOffset(ZoneOffset.UTC).minusYears(TTL_YEARS).toEpochSecond();
    this.firstLiveSecond = now.getEpochSecond() + Integer.signum(now.getNano());
    this.repeats = repeats(templates);
  }

  /** The rows of this layout at this moment. */
  public static Membership of(TableLayout layout, Instant now) {
    return of(layout).at(now);
  }

  /**
   * For a plan, which holds no moment, so that it can run again and equal plans stay equal. A task
   * gives it one with {@link #at}. Only a source leaves items out.
   */
  public static Membership of(TableLayout layout) {
    if (layout.origin.kind != SettingsLevel.Kind.SOURCE) {
      return EVERY_ITEM;
    }
    String subject = Setting.WHERE + " of " + layout.origin;
    List<PlannedCondition> conditions = new ArrayList<>();
    for (Statement.Comparison written :
        layout
            .origin
            .get(Setting.WHERE)
            .map(text -> StatementParser.parseConditions(subject, text))
            .orElse(Collections.emptyList())) {
      Column column = layout.column(written.column, subject);
      try {
        conditions.add(PlannedCondition.of(column, written, Collections.emptyIterator()));
      } catch (DdbQueryException e) {
        throw new DdbQueryException("in " + subject + ", " + e.reason(), e);
      }
    }
    return new Membership(
        layout.table,
        layout.origin.members(Setting.FORMAT).keySet().stream()
            .map(Texts::lower)
            .sorted()
            .collect(Collectors.toList()),
        layout.templates(),
        conditions,
        layout.origin.get(Setting.TTL_ATTRIBUTE).orElse(null),
        Instant.EPOCH);
  }

  /** The same, without the items that have expired by this moment. */
  public Membership at(Instant now) {
    return expires()
        ? new Membership(table, formatted, templates, conditions, ttlAttribute, now)
        : this;
  }

  private static Column[][] repeats(List<KeyTemplate> templates) {
    Map<String, Column> first = new HashMap<>();
    List<Column[]> repeats = new ArrayList<>();
    for (KeyTemplate template : templates) {
      for (int part = 0; part < template.parts.size(); part++) {
        Column column = Column.in(template, part);
        Column earlier = first.putIfAbsent(column.name, column);
        if (earlier != null) {
          repeats.add(new Column[] {earlier, column});
        }
      }
    }
    return repeats.toArray(new Column[0][]);
  }

  /** A long-form call may name a source for its settings alone, and read another table. */
  public Membership inTable(String name) {
    return table.equals(name) ? this : EVERY_ITEM;
  }

  /** The part of this test that can be made on items that hold only some attributes. */
  public Membership within(Predicate<Attribute> held) {
    return new Membership(
        table,
        formatted,
        Lists.filter(templates, template -> held.test(Attribute.exactly(template.attribute))),
        Lists.filter(
            conditions, condition -> held.test(requireNonNull(condition.column).attribute)),
        ttlAttribute != null && held.test(Attribute.exactly(ttlAttribute)) ? ttlAttribute : null,
        Instant.ofEpochSecond(firstLiveSecond));
  }

  /** Whether the column is a time whose spelling is assumed, as that of a date in a template is. */
  public boolean assumesFormat(Column column) {
    return column.isUnformattedTime()
        || (column.template != null
            && column.type.kind == DataType.Kind.DATE
            && "yyyy-MM-dd".equals(String.valueOf(column.format))
            && !formatted.contains(Texts.lower(column.name)));
  }

  /** Whether {@link #fits} can be false. */
  public boolean leavesItemsOut() {
    return !templates.isEmpty() || ttlAttribute != null;
  }

  /** What {@link #fits} reads. */
  public List<Attribute> attributes() {
    return Stream.concat(
            templates.stream().map(template -> template.attribute),
            ttlAttribute == null ? Stream.empty() : Stream.of(ttlAttribute))
        .map(Attribute::exactly)
        .collect(Collectors.toList());
  }

  /** Whether the moment matters. */
  public boolean expires() {
    return ttlAttribute != null;
  }

  /** Whether the item fits every template, with one value for each column, and has not expired. */
  public boolean fits(Item item) {
    for (int i = 0; i < templates.size(); i++) {
      if (templates.get(i).split(item) == null) {
        return false;
      }
    }
    for (Column[] pair : repeats) {
      if (!agree(pair[0], pair[1], item)) {
        return false;
      }
    }
    Value expiry = ttlAttribute == null ? Value.NULL : item.get(ttlAttribute);
    return expiry.type != Value.Type.N
        || Order.compare(expiry, Value.number(firstLiveSecond)) >= 0
        || Order.compare(expiry, Value.number(oldestExpiry)) < 0;
  }

  private static boolean agree(Column first, Column second, Item item) {
    Value one = first.storedIn(item);
    Value other = second.storedIn(item);
    Value number = first.width() == second.width() ? null : one.asNumber();
    return number == null ? one.equals(other) : number.equals(other.asNumber());
  }
}

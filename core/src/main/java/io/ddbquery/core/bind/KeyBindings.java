package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.compare.AttributeComparison;
import io.ddbquery.core.compare.ColumnComparison;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.compare.OpenCondition;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.plan.Criteria;
import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Attaches each of a call's conditions to a key attribute of the chosen index, or else leaves it to
 * be checked on the items.
 */
final class KeyBindings {
  /** None for a scan. */
  final List<KeyBinding> keys = new ArrayList<>();

  final List<OpenCondition> otherConditions = new ArrayList<>();

  /** This many of the other conditions, which come first, read what the index does not hold. */
  int beyondIndex;

  /** Whether the call itself has any of the other conditions. */
  final boolean filters;

  /** What the conditions read. */
  final List<Attribute> attributes = new ArrayList<>();

  /** The keys that are looked up in a spelling that nothing declares, by column or attribute. */
  final Map<String, KeyGuess> guesses = new LinkedHashMap<>();

  /** Null if items come out in the order in which they are stored. */
  final @Nullable KeyOrder order;

  private final TableSchema table;
  private final IndexSchema index;
  private final KeyParts parts;
  private final Membership membership;

  KeyBindings(
      Criteria criteria,
      Membership membership,
      @Nullable Object[] row,
      TableSchema table,
      CallAccess access,
      KeyParts parts) {
    this.table = table;
    this.index = access.index;
    this.parts = parts;
    this.membership = membership;
    for (KeyAttribute key : index.keys) {
      keys.add(new KeyBinding(key, parts.template(membership, key, table)));
    }
    if (criteria.scan != null) {
      keys.clear();
    }
    attributes.addAll(membership.attributes());
    membership.conditions.forEach(condition -> add(condition, row));
    int ofSource = otherConditions.size();
    addByPosition(criteria.keys, criteria.keyColumns, access);
    criteria.conditions.forEach(condition -> add(condition, row));
    filters = otherConditions.size() > ofSource;
    access.requireKey();
    order =
        new OrderAnalysis(
                table,
                access.toString(),
                keys,
                parts,
                criteria.descending(row),
                criteria.perPartition,
                criteria.withTies)
            .of(criteria.orderBy);
  }

  private void addByPosition(List<Operand> values, List<Column> candidates, CallAccess access) {
    List<Column> places = access.keyByPosition;
    if (values.size() > places.size()) {
      throw table.error(
          String.format(
              "%s values were given, but the key of %s has only %s",
              values.size(), access, places.size()));
    }
    for (int i = 0; i < values.size(); i++) {
      Column place = places.get(i);
      if (place.template == null) {
        addWholeKey(requireNonNull(keyNamed(place.name)), values.get(i), candidates);
      } else {
        addOnColumn(place, Operator.EQ, values.subList(i, i + 1));
      }
    }
  }

  /**
   * Through the key's column if the value suits that. A number key takes a number in any spelling.
   */
  private void addWholeKey(KeyBinding key, Operand value, List<Column> candidates) {
    List<Operand> values = Collections.singletonList(value);
    Optional<Column> column =
        Lists.find(candidates, candidate -> keyOf(candidate) == key)
            .filter(found -> !(found.type.isText() && key.key.type == Value.Type.N))
            .filter(
                found ->
                    ColumnComparison.accepts(found.type, value.kind)
                        && parts.whole(found, key.key).isPresent());
    if (column.isPresent()) {
      addOnColumn(column.get(), Operator.EQ, values);
    } else {
      addOnAttribute(key, Operator.EQ, values);
    }
  }

  private void add(PlannedCondition condition, @Nullable Object[] row) {
    Operator operator = condition.operator(row);
    Attribute attribute = condition.attribute(row);
    attributes.add(attribute);
    if (operator == Operator.OR) {
      addAlternatives(requireNonNull(condition.column), condition);
      return;
    }
    if (condition.column != null) {
      addOnColumn(condition.column, operator, condition.values);
      return;
    }
    Value.Type given = condition.attributeType(row);
    KeyBinding key = keyNamed(attribute.name);
    if (key == null) {
      Value.Type type =
          given == null ? AttributeComparison.naturalType(condition.values.get(0).kind) : given;
      addOther(
          attribute, AttributeComparison.open(attribute.name, type, operator, condition.values));
    } else if (given != null && given != key.key.type) {
      throw table.error(
          String.format(
              "attributeType of %s is %s, but that key is %s. Correct it or leave it out",
              key.key.name, given, key.key.type));
    } else {
      addOnAttribute(key, operator, condition.values);
    }
  }

  /** An OR narrows a sort key, if it compares as the key sorts. */
  private void addAlternatives(Column column, PlannedCondition condition) {
    KeyBinding key = keyOf(column);
    boolean numeric =
        condition.alternatives.stream()
            .flatMap(List::stream)
            .anyMatch(
                term ->
                    ColumnComparison.isNumericOnText(
                        column, term.operator(new Object[0]), term.values));
    KeyPart part =
        numeric
            ? null
            : key != null && !key.key.partition
                ? partOf(column, key)
                : keys.stream()
                    .filter(next -> !next.key.partition)
                    .flatMap(KeyBinding::templateParts)
                    .filter(next -> next.isOf(column))
                    .findFirst()
                    .orElse(null);
    if (part == null) {
      addOther(
          column.attribute, parts.open(column, condition, key == null || numeric ? null : key.key));
    } else {
      part.add(parts.open(requireNonNull(part.column), condition, part.key));
    }
  }

  private void addOther(Attribute attribute, OpenCondition condition) {
    otherConditions.add(
        table.holds(index, attribute) ? otherConditions.size() : beyondIndex++, condition);
  }

  private void addOnAttribute(KeyBinding binding, Operator operator, List<Operand> values) {
    KeyAttribute key = binding.key;
    if (operator == Operator.CONTAINS && key.type == Value.Type.N) {
      throw new DdbQueryException(
          operator + " does not apply to the " + key + ". Use another operator.");
    }
    OpenCondition condition = AttributeComparison.open(key.name, key.type, operator, values);
    if (condition.hasOperand(ValueKind.TIMESTAMP) && key.partition) {
      guesses.put(key.name, KeyGuess.ofSeconds(key));
    }
    if (condition.hasOperand(ValueKind.TIMESTAMP) && !key.partition) {
      KeyPart checked = KeyParts.stored(key);
      checked.add(condition);
      binding.columns.add(checked);
    } else {
      binding.onAttribute.add(condition);
    }
  }

  private void addOnColumn(Column column, Operator operator, List<Operand> values) {
    KeyBinding key = keyOf(column);
    List<KeyPart> inTemplates =
        keys.stream()
            .flatMap(KeyBinding::templateParts)
            .filter(part -> part.isOf(column))
            .collect(Collectors.toList());
    boolean numberKey = key != null && key.key.type == Value.Type.N;
    if (key != null
        && numberKey
        && column.type.isText()
        && values.stream()
            .anyMatch(value -> value.kind != ValueKind.STRING && value.kind != ValueKind.VOID)) {
      addOnAttribute(key, operator, values);
    } else if ((key == null && inTemplates.isEmpty())
        || (!operator.isExact() && ColumnComparison.isNumericOnText(column, operator, values))) {
      addOther(column.attribute, parts.open(column, operator, values, null));
    } else if (key == null) {
      for (KeyPart part : inTemplates) {
        // The column's own template may be that of an attribute which this index does not hold.
        Column inKey = requireNonNull(part.column);
        part.add(parts.open(inKey, operator, values, part.key));
        noteGuess(inKey, part.key, operator, values);
      }
    } else if (isStoredAsCompared(column, key.key)) {
      noteGuess(column, key.key, operator, values);
      key.onAttribute.add(parts.open(column, operator, values, key.key));
    } else {
      partOf(column, key).add(parts.open(column, operator, values, key.key));
      noteGuess(column, key.key, operator, values);
    }
  }

  private void noteGuess(Column column, KeyAttribute key, Operator operator, List<Operand> values) {
    KeyGuess guess = key.partition ? parts.guess(column, key, membership) : null;
    if (guess != null) {
      guesses.put(column.name, guess);
    } else if (column.template == null
        && ColumnComparison.isNumericOnText(column, operator, values)) {
      guesses.put(column.name, KeyGuess.ofDigits(column));
    } else if (key.partition
        && key.type == Value.Type.N
        && column.type.isNumber()
        && values.stream().anyMatch(value -> value.kind == ValueKind.TIMESTAMP)) {
      guesses.put(column.name, KeyGuess.ofSeconds(key));
    }
  }

  /** Then every key converts, and DynamoDB's answer needs no second look. */
  private static boolean isStoredAsCompared(Column column, KeyAttribute key) {
    return key.type == Value.Type.S
        ? column.type.kind == DataType.Kind.STRING
        : key.type == Value.Type.B && column.type.kind == DataType.Kind.BINARY;
  }

  private KeyPart partOf(Column column, KeyBinding key) {
    for (KeyPart part : key.columns) {
      if (part.isOf(column)) {
        return part;
      }
    }
    KeyPart part =
        parts
            .whole(column, key.key)
            .orElseThrow(
                () ->
                    table.error(
                        String.format(
                            "column %s is %s%s, which the %s cannot hold. Change its type or its"
                                + " format",
                            column.name,
                            column.type,
                            column.format == null ? "" : " in format " + column.format,
                            key.key)));
    key.columns.add(part);
    return part;
  }

  /** The key that is all of this column. */
  private @Nullable KeyBinding keyOf(Column column) {
    return column
        .attribute
        .among(index.keyNames())
        .filter(column::readsWhole)
        .map(this::keyNamed)
        .orElse(null);
  }

  private @Nullable KeyBinding keyNamed(String attribute) {
    return Lists.find(keys, key -> key.key.name.equals(attribute)).orElse(null);
  }
}

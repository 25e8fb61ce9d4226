package io.ddbquery.core.bind;

import static java.util.Objects.requireNonNull;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.compare.ColumnComparison;
import io.ddbquery.core.compare.Condition;
import io.ddbquery.core.compare.Membership;
import io.ddbquery.core.compare.OpenCondition;
import io.ddbquery.core.compare.PlannedCondition;
import io.ddbquery.core.convert.Converter;
import io.ddbquery.core.convert.Converters;
import io.ddbquery.core.convert.EngineValues;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.core.schema.KeyTemplate;
import io.ddbquery.core.schema.StoredFormat;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.spell.Spellings;
import io.ddbquery.core.value.Value;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the parts of one table's keys, and the conditions on columns, for one engine. */
final class KeyParts {
  final KeyRules rules;

  private final @Nullable Runnable onMismatch;
  private final Converters conditions;
  private final Converters strict;
  private final Spellings spellings;

  /** With no action for a mismatch, one fails the condition that meets it. */
  KeyParts(
      TableSchema table,
      List<KeyTemplate> templates,
      ChronoUnit timePrecision,
      @Nullable Runnable onMismatch) {
    this.onMismatch = onMismatch;
    rules = new KeyRules(table, templates, timePrecision);
    EngineValues values = ColumnComparison.asValues(timePrecision);
    strict = Converters.strict(values).withKeys(table.allKeyNames());
    conditions =
        onMismatch == null
            ? strict
            : Converters.lenient(values, onMismatch).withKeys(table.allKeyNames());
    spellings = new Spellings(timePrecision);
  }

  /** The key is the one that the condition is to narrow, if any. */
  OpenCondition open(
      Column column, Operator operator, List<Operand> operands, @Nullable KeyAttribute key) {
    Column read = key == null ? column : asCompared(column, key);
    Converter converter = rules.enforced(read, conditions.of(read), onMismatch, null);
    return ColumnComparison.open(
        read, operator, operands, converter, key == null ? null : key.type);
  }

  /** For a condition on a column, which may be an OR. */
  OpenCondition open(Column column, PlannedCondition planned, @Nullable KeyAttribute key) {
    Operator operator = planned.operator(new Object[0]);
    if (operator != Operator.OR) {
      return open(column, operator, planned.values, key);
    }
    return OpenCondition.anyOf(
        Lists.map(
            planned.alternatives, terms -> Lists.map(terms, term -> open(column, term, key))));
  }

  /** A date is not read from a bare number. In a key it is compared as seconds, and checked. */
  private static Column asCompared(Column column, KeyAttribute key) {
    boolean days = column.isUnformattedTime() && column.type.kind == DataType.Kind.DATE;
    return days && key.type == Value.Type.N ? column.storedAs(StoredFormat.EPOCH_SECONDS) : column;
  }

  /** For a column in a partition key. Null if its spelling is no guess. */
  @Nullable KeyGuess guess(Column column, KeyAttribute key, Membership membership) {
    return rules
        .of(asCompared(column, key))
        .map(rule -> KeyGuess.of(column, key, rule, membership.assumesFormat(column)))
        .orElse(null);
  }

  /** The order of the column in this part of a sort key. */
  KeyOrder order(KeyPart part, boolean descending, boolean scattered) {
    Column column = asCompared(requireNonNull(part.column), part.key);
    Converter ranks = rules.enforced(column, strict.of(column), null, null);
    return new KeyOrder(column, part.spelling, ranks, descending, scattered);
  }

  /** Passes the rows of a source. */
  ItemFilter rowsOf(Membership membership) {
    Object[] noRow = {};
    List<Condition> tests = new ArrayList<>();
    for (PlannedCondition planned : membership.conditions) {
      Condition test = open(requireNonNull(planned.column), planned, null).bind(noRow);
      tests.add(test == null ? Condition.onKey(Operator.IN, Collections.emptySet()) : test);
    }
    return new ItemFilter(membership, tests);
  }

  /** Reads a stored key as conditions compare it. One that breaks its rule gives null. */
  private Converter readBack(Column column) {
    Converter converter = strict.ofStored(column);
    KeyRule rule = rules.of(column).filter(KeyRule::applies).orElse(null);
    return rule == null
        ? converter
        : stored -> rule.fault(stored) == null ? converter.convert(stored) : null;
  }

  /** Empty if a key of that type cannot hold the column. */
  Optional<KeyPart> whole(Column column, KeyAttribute key) {
    return spellings
        .of(column, key.type)
        .map(spelling -> new KeyPart(key, column, spelling, Spellings.AS_STORED, readBack(column)));
  }

  /** For conditions on the attribute as it is stored. */
  static KeyPart stored(KeyAttribute key) {
    return new KeyPart(key, null, Spellings.AS_STORED, Spellings.AS_STORED, value -> value);
  }

  /** Null if no template describes the key. */
  @Nullable TemplateKey template(Membership membership, KeyAttribute key, TableSchema table) {
    for (KeyTemplate template : membership.templates) {
      String property = Setting.TEMPLATE.keyFor(template.attribute);
      if (template.attribute.equals(key.name)) {
        if (key.type != Value.Type.S) {
          throw table.error(
              property + " describes text, but that key is " + key.type + ". Remove the template");
        }
        List<KeyPart> parts = new ArrayList<>();
        for (int i = 0; i < template.parts.size(); i++) {
          Column column = Column.in(template, i);
          String following = template.textBefore(i + 1);
          parts.add(
              new KeyPart(
                  key,
                  column,
                  spellings.inText(column, following),
                  Spellings.storedText(following),
                  readBack(column)));
        }
        return new TemplateKey(template, parts, key);
      }
      if (template.attribute.equalsIgnoreCase(key.name)
          && membership.templates.stream().noneMatch(other -> other.attribute.equals(key.name))) {
        throw table.error(
            property
                + " names its attribute in the wrong case, so no item would fit. Name it "
                + Setting.TEMPLATE.keyFor(key.name));
      }
    }
    return null;
  }
}

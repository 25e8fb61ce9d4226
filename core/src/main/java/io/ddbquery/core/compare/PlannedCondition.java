package io.ddbquery.core.compare;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.call.Statement;
import io.ddbquery.core.schema.Attribute;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One condition as it was planned. The short form gives a column, and the long form an attribute's
 * name.
 */
public final class PlannedCondition implements Serializable {
  private static final long serialVersionUID = 1L;

  public final @Nullable Column column;
  public final Operand attribute;

  /** An {@link Operator}, or text that names one. */
  public final Operand operator;

  public final Operand attributeType;
  public final List<Operand> values;

  /** For {@link Operator#OR}: an item meets all of one of these lists. Otherwise it is empty. */
  public final List<List<PlannedCondition>> alternatives;

  private PlannedCondition(
      @Nullable Column column,
      Operand attribute,
      Operand operator,
      Operand attributeType,
      List<Operand> values,
      List<List<PlannedCondition>> alternatives) {
    this.alternatives = alternatives;
    this.column = column;
    this.attribute = attribute;
    this.operator = operator;
    this.attributeType = attributeType;
    this.values = Lists.copyOf(values);
  }

  /** Each ? mark takes the next argument. */
  public static PlannedCondition of(
      Column column, Statement.Comparison written, Iterator<Argument> marks) {
    if (written.operator == Operator.OR) {
      return anyOf(column, written.alternatives, marks);
    }
    List<Operand> values = new ArrayList<>();
    for (Object literal : written.values) {
      if (literal instanceof Number
          && ColumnComparison.comparedType(column, written.operator).isText()) {
        throw new DdbQueryException(
            String.format(
                "column %s is %s, but is compared with the number %s. Write \"%s\": Hive drops"
                    + " doubled single quotes.",
                column.name, column.type, literal, literal));
      }
      Operand value =
          literal != null
              ? Operand.literal(literal)
              : written.operator == Operator.IN
                  ? Operand.inList(marks.next())
                  : Operand.perRow(marks.next());
      ColumnComparison.checkPossible(column, written.operator, value.kind);
      values.add(value);
    }
    return new PlannedCondition(
        column,
        Operand.NULL,
        Operand.literal(written.operator),
        Operand.NULL,
        values,
        Collections.emptyList());
  }

  private static PlannedCondition anyOf(
      Column column, List<List<Statement.Comparison>> written, Iterator<Argument> marks) {
    List<List<PlannedCondition>> alternatives = new ArrayList<>();
    List<Operand> values = new ArrayList<>();
    for (List<Statement.Comparison> terms : written) {
      List<PlannedCondition> planned = Lists.map(terms, term -> of(column, term, marks));
      planned.forEach(term -> values.addAll(term.values));
      alternatives.add(Collections.unmodifiableList(planned));
    }
    return new PlannedCondition(
        column,
        Operand.NULL,
        Operand.literal(Operator.OR),
        Operand.NULL,
        values,
        Collections.unmodifiableList(alternatives));
  }

  public static PlannedCondition onAttribute(
      Operand attribute, Operand operator, Operand attributeType, Operand value) {
    return new PlannedCondition(
        null,
        attribute,
        operator,
        attributeType,
        Collections.singletonList(value),
        Collections.emptyList());
  }

  public Attribute attribute(@Nullable Object[] row) {
    return column == null
        ? Attribute.exactly(required("attribute", attribute.in(row)))
        : column.attribute;
  }

  public Operator operator(@Nullable Object[] row) {
    Object given = operator.in(row);
    return given instanceof Operator
        ? (Operator) given
        : Operator.parse(required("operator", given));
  }

  /** Null if the call gives none. */
  public Value.@Nullable Type attributeType(@Nullable Object[] row) {
    Object given = attributeType.in(row);
    String name = given == null ? "" : given.toString().trim().toUpperCase(Locale.ROOT);
    if (!name.matches("S|N|B|BOOL|")) {
      throw new DdbQueryException(
          "attributeType must be S, N, B or BOOL, found "
              + Texts.quote(String.valueOf(given))
              + ".");
    }
    return name.isEmpty() ? null : Value.Type.valueOf(name);
  }

  private static String required(String field, @Nullable Object given) {
    if (given == null || given.toString().isEmpty()) {
      throw new DdbQueryException(
          "the " + field + " of a filter is NULL or empty. Give one for every row.");
    }
    return given.toString();
  }
}

package io.ddbquery.hive.plain.keys;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.hive.plain.query.SqlExpression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a condition says of one of a source's columns. */
final class Comparison {
  /** What a value stands for, where a condition compares the day of a timestamp. */
  enum Moment {
    AS_GIVEN,
    START_OF_DAY,
    END_OF_DAY
  }

  private static final Pattern PREFIX = Pattern.compile("(['\"])([^%_\\\\]+)%\\1");

  final Column column;
  final Operator operator;

  /** One, several for IN, and none for OR and the tests for NULL. */
  final List<SqlExpression> values;

  final Moment moment;

  /** For OR: all of one of these lists hold. */
  final List<List<Comparison>> alternatives;

  Comparison(Column column, Operator operator, List<SqlExpression> values) {
    this(column, operator, values, Moment.AS_GIVEN, Collections.emptyList());
  }

  private Comparison(
      Column column,
      Operator operator,
      List<SqlExpression> values,
      Moment moment,
      List<List<Comparison>> alternatives) {
    this.column = column;
    this.operator = operator;
    this.values = values;
    this.moment = moment;
    this.alternatives = alternatives;
  }

  /** All that follows from every one of these conditions holding. None of it lets NULL pass. */
  static List<Comparison> allOf(List<SqlExpression> conjuncts, ItemColumns columns) {
    List<Comparison> found = new ArrayList<>();
    for (SqlExpression conjunct : conjuncts) {
      List<List<Comparison>> alternatives = alternativesOf(conjunct, columns);
      if (!alternatives.isEmpty()) {
        found.addAll(anyOf(alternatives));
        continue;
      }
      List<Comparison> exact = equivalentTo(conjunct, columns);
      exact.stream().filter(one -> one.operator != Operator.IS_NULL).forEach(found::add);
      if (exact.isEmpty() && is(conjunct.node, "KW_LIKE", "KW_RLIKE", "KW_REGEXP")) {
        found.addAll(of(conjunct.operand(0), columns, Operator.IS_NOT_NULL));
      }
    }
    return found;
  }

  /** What follows from each part of an OR, or from each tuple of a list. Empty for all else. */
  static List<List<Comparison>> alternativesOf(SqlExpression condition, ItemColumns columns) {
    List<List<Comparison>> each = new ArrayList<>();
    if (is(condition.node, "KW_OR")) {
      possibleParts(condition, columns).forEach(part -> each.add(allOf(part, columns)));
    } else if (condition.operator().equals("in")) {
      condition.operandsFrom(2).stream()
          .filter(tuple -> isTuple(condition.operand(1)))
          .forEach(tuple -> each.add(pairwise(condition.operand(1), tuple, columns)));
    } else if (is(condition.node, "EQUAL") && isTuple(condition.operand(0))) {
      List<Comparison> pairs = pairwise(condition.operand(0), condition.operand(1), columns);
      pairs.addAll(pairwise(condition.operand(1), condition.operand(0), columns));
      each.add(pairs);
    }
    return each;
  }

  /** The parts of an OR, as conjuncts, less those that ask for NULL in a key. */
  private static List<List<SqlExpression>> possibleParts(SqlExpression or, ItemColumns columns) {
    return or.operands("KW_OR").stream()
        .map(part -> part.operands("KW_AND"))
        .filter(
            part ->
                part.stream()
                    .noneMatch(
                        one ->
                            one.operator().matches("(tok_)?isnull")
                                && columns.isNeverNull(one.operand(1))))
        .collect(Collectors.toList());
  }

  private static boolean isTuple(SqlExpression expression) {
    return expression.operator().equals("struct");
  }

  /** Hive finds two tuples equal where both have NULL, so a part is compared as by {@code <=>}. */
  private static List<Comparison> pairwise(
      SqlExpression tuple, SqlExpression values, ItemColumns columns) {
    List<Comparison> found = new ArrayList<>();
    if (isTuple(values) && values.node.getChildCount() == tuple.node.getChildCount()) {
      for (int i = 1; i < tuple.node.getChildCount(); i++) {
        found.addAll(nullSafe(tuple.operand(i), values.operand(i), columns));
      }
    }
    return found;
  }

  private static List<Comparison> nullSafe(
      SqlExpression side, SqlExpression value, ItemColumns columns) {
    boolean isLiteral =
        is(value.node, "StringLiteral", "Number", "IntegralLiteral", "TOK_DATELITERAL");
    return isLiteral || columns.isNeverNull(side)
        ? of(side, columns, Operator.EQ, value)
        : new ArrayList<>();
  }

  /** What holds of each column if all of one of these lists do. */
  static List<Comparison> anyOf(List<List<Comparison>> alternatives) {
    if (alternatives.size() == 1) {
      return new ArrayList<>(alternatives.get(0));
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    alternatives.get(0).forEach(one -> columns.put(one.column.name, one.column));
    List<Comparison> found = new ArrayList<>();
    for (Column column : columns.values()) {
      List<List<Comparison>> each =
          Lists.map(
              alternatives, all -> Lists.filter(all, one -> one.column.name.equals(column.name)));
      if (each.stream().noneMatch(List::isEmpty)) {
        found.add(anyOf(column, each));
      }
    }
    return found;
  }

  private static Comparison anyOf(Column column, List<List<Comparison>> each) {
    List<SqlExpression> listed = new ArrayList<>();
    for (List<Comparison> alternative : each) {
      Optional<Comparison> exact = Lists.find(alternative, one -> one.operator.isExact());
      if (!exact.isPresent()) {
        return new Comparison(column, Operator.OR, Collections.emptyList(), Moment.AS_GIVEN, each);
      }
      listed.addAll(exact.get().values);
    }
    return new Comparison(column, Operator.IN, listed);
  }

  /** Comparisons that together say just what the condition says, or none. */
  static List<Comparison> equivalentTo(SqlExpression condition, ItemColumns columns) {
    switch (condition.operator()) {
      case "EQUAL":
        return binary(condition, columns, Operator.EQ, Operator.EQ);
      case "NOTEQUAL":
        return binary(condition, columns, Operator.NE, Operator.NE);
      case "LESSTHAN":
        return binary(condition, columns, Operator.LT, Operator.GT);
      case "LESSTHANOREQUALTO":
        return binary(condition, columns, Operator.LE, Operator.GE);
      case "GREATERTHAN":
        return binary(condition, columns, Operator.GT, Operator.LT);
      case "GREATERTHANOREQUALTO":
        return binary(condition, columns, Operator.GE, Operator.LE);
      case "EQUAL_NS":
        List<Comparison> found = nullSafe(condition.operand(0), condition.operand(1), columns);
        return found.isEmpty()
            ? nullSafe(condition.operand(1), condition.operand(0), columns)
            : found;
      case "isnull":
      case "tok_isnull":
        return of(condition.operand(1), columns, Operator.IS_NULL);
      case "isnotnull":
      case "tok_isnotnull":
        return of(condition.operand(1), columns, Operator.IS_NOT_NULL);
      case "in":
        return of(
            condition.operand(1),
            columns,
            Operator.IN,
            condition.operandsFrom(2).toArray(new SqlExpression[0]));
      case "between":
        return between(condition, columns);
      case "KW_LIKE":
        return like(condition, columns);
      case "KW_OR":
        return either(condition, columns);
      default:
        return new ArrayList<>();
    }
  }

  /** For an OR of which one part is possible, or which lists values of one column. */
  private static List<Comparison> either(SqlExpression or, ItemColumns columns) {
    List<List<Comparison>> each =
        Lists.map(
            possibleParts(or, columns),
            part -> part.size() == 1 ? equivalentTo(part.get(0), columns) : new ArrayList<>());
    boolean isList =
        each.stream().allMatch(one -> one.size() == 1 && one.get(0).operator.isExact());
    return each.size() == 1 || (isList && !each.isEmpty()) ? anyOf(each) : new ArrayList<>();
  }

  private static List<Comparison> binary(
      SqlExpression condition, ItemColumns columns, Operator operator, Operator mirrored) {
    List<Comparison> found = of(condition.operand(0), columns, operator, condition.operand(1));
    return found.isEmpty()
        ? of(condition.operand(1), columns, mirrored, condition.operand(0))
        : found;
  }

  private static List<Comparison> between(SqlExpression condition, ItemColumns columns) {
    List<Comparison> found = new ArrayList<>();
    // The first operand says whether it is NOT BETWEEN.
    if (is(child(condition.node, 1), "KW_FALSE")) {
      found.addAll(of(condition.operand(2), columns, Operator.GE, condition.operand(3)));
      found.addAll(of(condition.operand(2), columns, Operator.LE, condition.operand(4)));
    }
    return found;
  }

  private static List<Comparison> like(SqlExpression condition, ItemColumns columns) {
    Matcher pattern = PREFIX.matcher(child(condition.node, 1).getText());
    if (!is(child(condition.node, 1), "StringLiteral") || !pattern.matches()) {
      return new ArrayList<>();
    }
    SqlExpression prefix =
        SqlExpression.parse(condition.block, pattern.replaceAll("$1$2$1"), condition.stage);
    return of(condition.operand(0), columns, Operator.BEGINS_WITH, prefix);
  }

  private static List<Comparison> of(
      SqlExpression side, ItemColumns columns, Operator operator, SqlExpression... values) {
    List<Comparison> found = new ArrayList<>();
    Optional<Column> column = columns.columnOf(side);
    if (column.isPresent()) {
      found.add(new Comparison(column.get(), operator, Arrays.asList(values)));
    } else if (side.operator().matches("to_date|tok_date") && side.node.getChildCount() == 2) {
      columns
          .columnOf(side.operand(1))
          .filter(time -> time.type.kind == DataType.Kind.TIMESTAMP)
          .ifPresent(time -> found.addAll(ofDay(time, operator, Arrays.asList(values))));
    }
    return found;
  }

  /** A condition on the day of a timestamp, as bounds on the timestamp. */
  private static List<Comparison> ofDay(Column time, Operator operator, List<SqlExpression> days) {
    List<Comparison> found = new ArrayList<>();
    if (operator.isBound()) {
      Moment moment =
          operator == Operator.GE || operator == Operator.LT
              ? Moment.START_OF_DAY
              : Moment.END_OF_DAY;
      found.add(new Comparison(time, operator, days, moment, Collections.emptyList()));
    } else if (operator.isExact() && days.size() == 1) {
      found.addAll(ofDay(time, Operator.GE, days));
      found.addAll(ofDay(time, Operator.LE, days));
    } else if (operator.isExact()) {
      found.add(
          anyOf(
              time,
              Lists.map(days, day -> ofDay(time, Operator.EQ, Collections.singletonList(day)))));
    }
    return found;
  }
}

package io.ddbquery.core.call;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.SettingsLevel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of the short form. Nothing in it nests twice, so no text can overflow the stack.
 */
public final class StatementParser {
  public static final int MAX_LENGTH = 262_144;
  public static final int MAX_IN_VALUES = 10_000;
  public static final int MAX_OR_VALUES = 1000;

  private static final List<String> CLAUSES =
      Collections.unmodifiableList(
          Arrays.asList("USE INDEX", "WHERE", "ORDER BY", "LIMIT", "OPTIONS"));
  private static final Pattern DOTTED_NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,9})?");
  private static final Pattern BARE_VALUE = Pattern.compile("[\\w.:/+$-]+");
  private static final Pattern SYMBOL = Pattern.compile("<>|!=|<=|>=|==?|<|>");
  private static final int LONGEST_NUMBER = 1000;

  private final Cursor cursor;

  /** What else could stand here, for the error if nothing does. */
  private final List<String> couldFollow = new ArrayList<>();

  private StatementParser(Cursor cursor) {
    this.cursor = cursor;
  }

  public static Statement parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new DdbQueryException(
          String.format(
              "the query text has %s characters, and may have at most %s. Put long lists of keys"
                  + " in a table.",
              text.length(), MAX_LENGTH));
    }
    return new StatementParser(new Cursor("the query text", text)).statement();
  }

  /** Reads {@code database.name}, as the long form's field gives it. */
  public static List<String> parseSource(String text) {
    Cursor cursor = new Cursor("source", text);
    List<String> source = new StatementParser(cursor).source();
    if (!cursor.atEnd()) {
      throw cursor.expected("only database.source");
    }
    return source;
  }

  /** Reads conditions that have no ? marks. The subject is what errors call the text. */
  public static List<Statement.Comparison> parseConditions(String subject, String text) {
    Cursor cursor = new Cursor(subject, text);
    List<Statement.Comparison> conditions = new StatementParser(cursor).conditions();
    if (!cursor.atEnd()) {
      throw cursor.expected("AND or the end");
    }
    if (conditions.stream().anyMatch(condition -> condition.values.contains(null))) {
      throw new DdbQueryException(subject + " has a ? mark, which no call fills. Write the value.");
    }
    return conditions;
  }

  private Statement statement() {
    boolean selects = seesKeyword("SELECT") && cursor.takeKeyword("SELECT");
    boolean allColumns = !selects || cursor.take("*");
    List<String> columns = selects ? selectList(allColumns) : Collections.emptyList();
    List<String> source = cursor.atEnd() || seesClause() ? Collections.emptyList() : source();
    String index = !seesScan() && clause("USE INDEX") ? dottedName("an index name") : null;
    Statement.Scan scan = seesScan() && clause("USE SCAN") ? scan() : null;
    List<Statement.Comparison> conditions =
        clause("WHERE") ? conditions() : Collections.emptyList();
    String orderBy = clause("ORDER BY") ? name("the sort key's column") : null;
    boolean descending = orderBy != null && !clause("ASC") && clause("DESC");
    Limit limit = clause("LIMIT") ? limit(orderBy != null, scan != null) : null;
    Map<String, String> options = clause("OPTIONS") ? options() : Collections.emptyMap();
    if (!cursor.atEnd()) {
      couldFollow.add("the end");
      throw cursor.expected(String.join(" or ", couldFollow));
    }
    return new Statement(
        allColumns, columns, source, index, scan, conditions, orderBy, descending, limit, options);
  }

  private boolean seesScan() {
    int start = cursor.mark();
    boolean found = cursor.takeKeyword("USE") && cursor.takeKeyword("SCAN");
    cursor.reset(start);
    return found;
  }

  private Statement.Scan scan() {
    if (!clause("SEGMENT")) {
      return new Statement.Scan(Collections.emptyList(), clause("PREVIEW"));
    }
    Object segment = value();
    keyword("OF");
    return new Statement.Scan(Arrays.asList(segment, value()), false);
  }

  private List<Statement.Comparison> conditions() {
    List<Statement.Comparison> conditions = new ArrayList<>();
    do {
      if (cursor.take("(")) {
        conditions.add(alternatives());
      } else {
        condition(conditions);
      }
    } while (clause("AND"));
    return conditions;
  }

  /** Reads the rest of {@code (a AND b OR (c AND d))}. */
  private Statement.Comparison alternatives() {
    List<List<Statement.Comparison>> alternatives = new ArrayList<>();
    do {
      boolean bracketed = cursor.take("(");
      List<Statement.Comparison> terms = new ArrayList<>();
      alternatives.add(terms);
      do {
        int start = cursor.mark();
        condition(terms);
        Statement.Comparison term = terms.get(terms.size() - 1);
        if (!term.operator.isRange()
            || !term.column.equalsIgnoreCase(alternatives.get(0).get(0).column)) {
          cursor.reset(start);
          throw cursor.error(
              "OR takes =, IN, bounds and begins_with on one column. Put this in the outer query");
        }
      } while (cursor.takeKeyword("AND"));
      if (bracketed) {
        cursor.expect(")");
      }
    } while (cursor.takeKeyword("OR"));
    Statement.Comparison any = new Statement.Comparison(alternatives);
    if (any.values.size() > MAX_OR_VALUES) {
      throw cursor.error(
          "OR takes at most " + MAX_OR_VALUES + " values, so put the ranges in a table");
    }
    cursor.expect(")");
    couldFollow.clear();
    boolean isList =
        alternatives.stream()
            .allMatch(terms -> terms.size() == 1 && terms.get(0).operator.isExact());
    return isList ? new Statement.Comparison(any.column, Operator.IN, any.values) : any;
  }

  private List<String> selectList(boolean afterStar) {
    List<String> columns = new ArrayList<>();
    if (!afterStar || cursor.take(",")) {
      do {
        if (seesKeyword("FROM")) {
          throw cursor.expected("a column or *");
        }
        columns.add(name("a column or *"));
      } while (cursor.take(","));
    }
    // With the default table there is nothing to put after FROM, so FROM may go too.
    if (!cursor.takeKeyword("FROM") && !cursor.atEnd() && !seesClause()) {
      throw cursor.expected(columns.isEmpty() ? "FROM" : "a comma or FROM");
    }
    return columns;
  }

  private List<String> source() {
    int start = cursor.mark();
    String database = name("database.source");
    if (!cursor.take(".")) {
      cursor.reset(start);
      throw cursor.expected(
          "a source with its database, such as default." + Texts.shorten(database));
    }
    return Arrays.asList(Texts.lower(database), Texts.lower(name("the source's name")));
  }

  private void condition(List<Statement.Comparison> conditions) {
    boolean quoted = cursor.sees("`");
    String column = name("a column");
    if (!quoted && column.matches("(?i)begins_with|contains") && cursor.take("(")) {
      String subject = name("a column");
      cursor.expect(",");
      conditions.add(comparison(subject, Operator.parse(column)));
      cursor.expect(")");
    } else if (cursor.takeKeyword("BETWEEN")) {
      conditions.add(comparison(column, Operator.GE));
      keyword("AND");
      conditions.add(comparison(column, Operator.LE));
    } else if (cursor.takeKeyword("IN")) {
      conditions.add(new Statement.Comparison(column, Operator.IN, valueList()));
    } else if (cursor.takeKeyword("IS")) {
      Operator operator = cursor.takeKeyword("NOT") ? Operator.IS_NOT_NULL : Operator.IS_NULL;
      keyword("NULL");
      conditions.add(new Statement.Comparison(column, operator, Collections.emptyList()));
    } else {
      String symbol = cursor.match(SYMBOL);
      if (symbol.isEmpty()) {
        throw cursor.expected("=, <>, <, <=, >, >=, BETWEEN, IN or IS");
      }
      conditions.add(comparison(column, Operator.parse(symbol)));
    }
  }

  private Statement.Comparison comparison(String column, Operator operator) {
    return new Statement.Comparison(column, operator, Collections.singletonList(value()));
  }

  private List<@Nullable Object> valueList() {
    cursor.expect("(");
    List<@Nullable Object> values = new ArrayList<>();
    do {
      if (values.size() == MAX_IN_VALUES) {
        throw cursor.error(
            "IN takes at most " + MAX_IN_VALUES + " values, so put the keys in a table");
      }
      values.add(value());
    } while (cursor.take(","));
    cursor.expect(")");
    return values;
  }

  private @Nullable Object value() {
    return cursor.take("?") ? null : literal("?, \"text\", a number, true or false");
  }

  private Object literal(String wanted) {
    if (cursor.sees("'") || cursor.sees("\"")) {
      return cursor.quoted();
    }
    if (cursor.takeKeyword("true")) {
      return true;
    }
    if (cursor.takeKeyword("false")) {
      return false;
    }
    int start = cursor.mark();
    String digits = cursor.match(NUMBER);
    if (digits.isEmpty() || digits.length() > LONGEST_NUMBER || cursor.touchesWord()) {
      cursor.reset(start);
      throw cursor.expected(wanted + " (Hive drops doubled single quotes, so use double quotes)");
    }
    if (digits.matches("[+-]?0\\d.*")) {
      cursor.reset(start);
      throw cursor.error(
          "the number " + digits + " has leading zeros. If it is text, write \"" + digits + "\"");
    }
    return digits.matches("[+-]?\\d{1,18}")
        ? (Object) Long.valueOf(digits)
        : new BigDecimal(digits);
  }

  private Limit limit(boolean ordered, boolean scans) {
    int start = cursor.mark();
    String digits = cursor.word();
    if (!digits.matches("\\d{1,18}")) {
      cursor.reset(start);
      throw cursor.expected("a whole number");
    }
    boolean perPartition = !scans && clause("PER PARTITION");
    return new Limit(Long.parseLong(digits), perPartition, ordered && clause("WITH TIES"));
  }

  private Map<String, String> options() {
    cursor.expect("(");
    Map<String, String> options = new LinkedHashMap<>();
    do {
      String key =
          cursor.sees("'") || cursor.sees("\"") ? cursor.quoted() : dottedName("a setting");
      Setting setting =
          Setting.named(key)
              .orElseThrow(() -> new DdbQueryException("OPTIONS has an " + Setting.unknown(key)));
      Optional<String> misplaced =
          SettingsLevel.call(Collections.singletonMap(key, "set")).misplaced(setting);
      if (misplaced.isPresent()) {
        throw new DdbQueryException(misplaced.get());
      }
      cursor.expect("=");
      if (options.put(key, optionValue()) != null) {
        throw new DdbQueryException("OPTIONS sets " + key + " twice. Keep one.");
      }
    } while (cursor.take(","));
    cursor.expect(")");
    return options;
  }

  private String optionValue() {
    String value = cursor.match(BARE_VALUE);
    return value.isEmpty() ? literal("a word, a number or \"text\"").toString() : value;
  }

  private String name(String wanted) {
    String name = cursor.sees("`") ? cursor.quoted() : cursor.word();
    if (name.isEmpty()) {
      throw cursor.expected(wanted);
    }
    return name;
  }

  /** Names of indexes and settings may hold dots and dashes. */
  private String dottedName(String wanted) {
    String name = cursor.match(DOTTED_NAME);
    return name.isEmpty() ? name(wanted) : name;
  }

  private boolean clause(String keywords) {
    String[] words = keywords.split(" ", -1);
    if (!cursor.takeKeyword(words[0])) {
      couldFollow.add(keywords);
      return false;
    }
    Arrays.stream(words).skip(1).forEach(this::keyword);
    couldFollow.clear();
    return true;
  }

  private void keyword(String keyword) {
    if (!cursor.takeKeyword(keyword)) {
      throw cursor.expected(keyword);
    }
  }

  private boolean seesClause() {
    return CLAUSES.stream().anyMatch(clause -> seesKeyword(clause.split(" ", -1)[0]));
  }

  /** A keyword before a dot is a database's name. */
  private boolean seesKeyword(String keyword) {
    int start = cursor.mark();
    boolean found = cursor.takeKeyword(keyword) && !cursor.sees(".");
    cursor.reset(start);
    return found;
  }
}

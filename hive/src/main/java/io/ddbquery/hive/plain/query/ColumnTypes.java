package io.ddbquery.hive.plain.query;

import static java.util.Objects.requireNonNull;

import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.session.TypeProbe;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * The names and types of columns and expressions. What passes on unchanged is followed to its
 * table; for the rest, Hive is asked.
 */
public final class ColumnTypes {
  private final HiveConf conf;
  private final TypeProbe probe;
  private final Map<String, List<FieldSchema>> probed = new HashMap<>();
  private final Map<FromItem, List<String>> names = new HashMap<>();

  public ColumnTypes(HiveConf conf, TypeProbe probe) {
    this.conf = conf;
    this.probe = probe;
  }

  SqlText parse(String text) {
    return new SqlText(text, conf);
  }

  /** Whether Hive takes a quoted name as a regular expression over the names of columns. */
  boolean isPattern(String name) {
    return "none".equalsIgnoreCase(conf.get("hive.support.quoted.identifiers"))
        && !name.matches("[\\p{L}\\p{Nd}_]*");
  }

  public List<String> namesOf(FromItem item) {
    List<String> known = names.get(item);
    if (known == null) {
      known = new ArrayList<>(ownNames(item));
      // A column list may name only the first columns.
      for (int i = 0; i < Math.min(known.size(), item.columnList.size()); i++) {
        known.set(i, item.columnList.get(i));
      }
      names.put(item, known);
    }
    return known;
  }

  /** The names that an item's query gives, before any column list. */
  public List<String> ownNames(FromItem item) {
    Optional<List<SelectList.Output>> outputs =
        item.table == null
            ? item.branches.stream().findFirst().flatMap(SelectList::of)
            : Optional.empty();
    return outputs.isPresent()
        ? Lists.map(outputs.get(), output -> output.name)
        : names(fields(item, item.alias));
  }

  public List<String> namesOf(QueryBlock block) {
    return SelectList.of(block)
        .map(outputs -> Lists.map(outputs, output -> output.name))
        .orElseGet(() -> names(fields(block)));
  }

  List<String> namesOf(FromItem item, String alias) {
    return alias.equals(item.alias) ? namesOf(item) : names(fields(item, alias));
  }

  private static List<String> names(List<FieldSchema> fields) {
    return Lists.map(fields, FieldSchema::getName);
  }

  public String typeOf(FromItem item, String name) {
    return typeOf(new ColumnReference(item, item.alias, name));
  }

  private String typeOf(ColumnReference column) {
    FromItem item = column.item;
    int position = namesOf(item, column.alias).indexOf(column.name);
    if (position < 0) {
      throw new DdbQueryException(column.alias + " has no column " + column.name + ".");
    }
    return item.table == null && item.branches.size() == 1 && column.isOf(item)
        ? typeOf(item.branches.get(0), position)
        : fields(item, column.alias).get(position).getType();
  }

  public String typeOf(QueryBlock block, int position) {
    SelectList.Output output = SelectList.of(block).map(all -> all.get(position)).orElse(null);
    if (output != null && output.passed != null) {
      return typeOf(output.passed);
    }
    if (output != null
        && !Repeatability.regroups(block)
        && !requireNonNull(output.expression).hasSubquery()) {
      return typeOf(output.expression);
    }
    return fields(block).get(position).getType();
  }

  public String typeOf(SqlExpression expression) {
    Optional<ColumnReference> bare = expression.column();
    if (bare.isPresent()) {
      return typeOf(bare.get());
    }
    // An IN list may have thousands of literals, and each question to Hive takes milliseconds.
    if (SyntaxTrees.is(expression.node, "StringLiteral")) {
      return "string";
    }

    if (expression.operator().matches("tok_(string|(big|small|tiny)?int|date|timestamp|double)")) {
      return expression.operator().substring("tok_".length());
    }
    if (SyntaxTrees.is(expression.node, "TOK_DATELITERAL", "TOK_TIMESTAMPLITERAL")) {
      return SyntaxTrees.is(expression.node, "TOK_DATELITERAL") ? "date" : "timestamp";
    }
    if (SyntaxTrees.is(expression.node, "MINUS") && expression.node.getChildCount() == 1) {
      String type = typeOf(expression.operand(0));
      if (type.matches("(big)?int")) {
        return type;
      }
    }
    String literal = expression.node.getText();
    if (literal.matches("\\d{1,18}L?")
        && SyntaxTrees.is(expression.node, "Number", "IntegralLiteral")) {
      return literal.endsWith("L") || Long.parseLong(literal) > Integer.MAX_VALUE
          ? "bigint"
          : "int";
    }
    RowResolver row = new RowResolver();
    int count = 0;
    for (SqlExpression mention : expression.mentions()) {
      ColumnReference column = mention.column().orElse(null);
      if (column != null) {
        row.put(
            column.alias,
            column.name,
            new ColumnInfo(
                "_col" + count++,
                TypeInfoUtils.getTypeInfoFromTypeString(typeOf(column)),
                column.alias,
                false));
      }
    }
    return probe.typeOf(expression.node, row).getTypeName();
  }

  /** The type of the first column of a query that names no table. */
  public String typeOfQuery(String query) {
    return probed.computeIfAbsent(query, probe::columnsOf).get(0).getType();
  }

  private List<FieldSchema> fields(FromItem item, String alias) {
    QueryBlock block = item.block;
    if (!alias.equals(item.alias)) {
      return probed(block, SqlText.name(alias) + ".* FROM " + block.text.original.of(item.node));
    }
    if (item.source != null) {
      List<FieldSchema> fields = new ArrayList<>();
      ThriftTables.describe(requireNonNull(item.table))
          .columns
          .forEach((name, type) -> fields.add(new FieldSchema(name, type, null)));
      return fields;
    }
    if (item.table != null) {
      // Hive's own wrapper, because a SerDe such as Avro's may be what knows the columns.
      return new Table(item.table).getAllCols();
    }
    return item.body == null
        ? probed(block, "* FROM " + block.text.original.of(item.base))
        : probed(item.branches.get(0), "* FROM (" + block.text.original.of(item.body) + ") probed");
  }

  private List<FieldSchema> fields(QueryBlock block) {
    String query = block.text.original.of(block.node);
    // The text of a subquery in an expression has its parentheses.
    return probed(
        block,
        "* FROM " + (block.enclosingExpression == null ? "(" + query + ")" : query) + " probed");
  }

  private List<FieldSchema> probed(QueryBlock scope, String selected) {
    String with = Lists.join(scope.visibleCtes().values(), scope.text.original::of, ", ");
    return probed.computeIfAbsent(
        (with.isEmpty() ? "" : "WITH " + with) + " SELECT " + selected, probe::columnsOf);
  }
}

package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Stores an item together with its lateral views, and reads it back under the same names. The
 * columns of each lateral view travel in one struct.
 */
public final class LateralViews {
  private final FromItem item;

  public LateralViews(FromItem item) {
    this.item = item;
  }

  /** A star would take the structs too, so it has to be one that can be spelt out. */
  public boolean canBeStored() {
    return starsOverOwnColumns().stream()
        .allMatch(
            star ->
                is(star, "TOK_ALLCOLREF")
                    && (star.getChildCount() > 0 || item.block.items.size() == 1));
  }

  private List<ASTNode> starsOverOwnColumns() {
    return Lists.filter(
        item.block.ownNodes(),
        node ->
            Star.of(item.block, node)
                .filter(star -> !star.columnsOf(item, item.alias).isEmpty())
                .isPresent());
  }

  /** Names the columns of each star that would otherwise take the structs. */
  public void spellOutStars() {
    for (ASTNode star : starsOverOwnColumns()) {
      StringJoiner columns = new StringJoiner(", ");
      item.block
          .types
          .namesOf(item)
          .forEach(name -> columns.add(SqlText.name(item.alias) + "." + SqlText.name(name)));
      if (star.getChildCount() == 0) {
        item.lateralAliases.forEach(alias -> columns.add(SqlText.name(alias) + ".*"));
      }
      item.block.text.replace(star, columns.toString());
    }
  }

  public List<String> columns() {
    List<String> columns = new ArrayList<>(UsedColumns.mentioned(item));
    item.lateralAliases.forEach(alias -> columns.add(structOf(alias)));
    return columns;
  }

  private String structOf(String alias) {
    return "ddb_view_" + item.lateralAliases.indexOf(alias);
  }

  /** What follows FROM, and has those columns. */
  public String rows() {
    StringJoiner select = new StringJoiner(", ", "(SELECT ", " FROM " + item.text() + ") ddb_flat");
    UsedColumns.mentioned(item)
        .forEach(name -> select.add(SqlText.name(item.alias) + "." + SqlText.name(name)));
    for (String alias : item.lateralAliases) {
      select.add(
          item.block.types.namesOf(item, alias).stream()
              .map(
                  name ->
                      SqlText.literal(name) + ", " + SqlText.name(alias) + "." + SqlText.name(name))
              .collect(Collectors.joining(", ", "named_struct(", ") AS " + structOf(alias))));
    }
    return select.toString();
  }

  /** What takes the item's place. */
  public String readFrom(String table) {
    StringBuilder text = new StringBuilder(table + " " + SqlText.name(item.alias));
    for (String alias : item.lateralAliases) {
      List<String> names = Lists.map(item.block.types.namesOf(item, alias), SqlText::name);
      // Not inline, whose rows Hive 3.1's CBO loses if they depend on the input row.
      String fields = Lists.join(names, name -> structOf(alias) + "." + name, ", ");
      text.append(
          String.format(
              " LATERAL VIEW stack(1, %s) %s AS %s",
              fields, SqlText.name(alias), String.join(", ", names)));
    }
    return text.toString();
  }
}

package io.ddbquery.hive.plain.query;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;
import static io.ddbquery.hive.plain.syntax.SyntaxTrees.is;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.hive.plain.syntax.SyntaxTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.jspecify.annotations.Nullable;

/**
 * What stands for several columns: {@code *}, {@code t.*}, a call such as {@code hash(*)}, or a
 * column pattern with or without its table.
 */
public final class Star {
  private static final Pattern ANY = Pattern.compile(".*", Pattern.DOTALL);

  private final @Nullable String alias;
  private final Pattern names;

  private Star(@Nullable String alias, Pattern names) {
    this.alias = alias;
    this.names = names;
  }

  public static Optional<Star> of(QueryBlock block, ASTNode node) {
    if (is(node, "TOK_ALLCOLREF")) {
      return Optional.of(new Star(node.getChildCount() == 0 ? null : last(child(node, 0)), ANY));
    }
    if (is(node, "TOK_FUNCTIONSTAR") && !SyntaxTrees.name(child(node, 0)).equals("count")) {
      return Optional.of(new Star(null, ANY));
    }
    boolean qualified = is(node, "DOT") && is(child(node, 0), "TOK_TABLE_OR_COL");
    if ((qualified || is(node, "TOK_TABLE_OR_COL")) && block.types.isPattern(last(node))) {
      return Optional.of(new Star(qualified ? last(child(node, 0)) : null, pattern(last(node))));
    }
    return Optional.empty();
  }

  private static String last(ASTNode name) {
    return SyntaxTrees.name(child(name, name.getChildCount() - 1));
  }

  private static Pattern pattern(String text) {
    try {
      return Pattern.compile(text, Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw new DdbQueryException(
          "the column pattern " + text + " is no regular expression: " + e.getDescription(), e);
    }
  }

  /** Whether it spans all tables, so that their order decides the order of its columns. */
  public boolean isBare() {
    return alias == null;
  }

  /** The columns that it takes from an item, or from the lateral view with this alias. */
  List<String> columnsOf(FromItem item, String itemAlias) {
    if (alias != null && !alias.equals(itemAlias)) {
      return new ArrayList<>();
    }
    return Lists.filter(
        item.block.types.namesOf(item, itemAlias), name -> names.matcher(name).matches());
  }
}

package io.ddbquery.hive.plain.syntax;

import static io.ddbquery.hive.plain.syntax.SyntaxTrees.child;

import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Replaces a table in Hive's own tree and in the tokens under it. MERGE and masking parse the
 * statement again from those tokens, and a hook can reach only the ones that are in the tree.
 */
public final class TableTokens {
  private TableTokens() {}

  /** The table keeps its alias, or gets its old name as one. */
  public static void rename(ASTNode tableReference, String name) {
    retype(tableReference, name, SqlText.name(name));
  }

  /** Puts a query in a table's place, where Hive will go on with the tree. */
  public static void graft(ASTNode tableReference, String query, String alias, Configuration conf) {
    ASTNode parsed = new SqlText("SELECT 1 FROM (" + query + ") " + SqlText.name(alias), conf).tree;
    tableReference
        .getParent()
        .setChild(
            tableReference.getChildIndex(), SyntaxTrees.outermost(parsed, "TOK_SUBQUERY").get(0));
  }

  /** Puts a query in another's place, where Hive will go on with the tree. */
  public static void graftQuery(ASTNode old, String query, Configuration conf) {
    old.getParent().setChild(old.getChildIndex(), new SqlText(query, conf).tree);
  }

  /** Puts a query in a table's place in MERGE, where Hive will go on with the tokens. */
  public static void paste(ASTNode tableReference, String query) {
    ASTNode qualified = child(tableReference, 0);
    String text = "(" + query + ")";
    if (qualified.getChildCount() > 1) {
      // The dot after the database is out of reach, so it becomes that of a star.
      retype(child(qualified, 0).getToken(), "(SELECT ddb_all");
      text = "* FROM " + text + " ddb_all)";
    }
    retype(tableReference, "ddb_all", text);
    SyntaxTrees.setKind(tableReference, "TOK_SUBQUERY");
  }

  /**
   * Gives a subquery with its alias another text, in MERGE. The alias's token then holds all of it.
   */
  public static void retypeSubquery(ASTNode subquery, String text) {
    ASTNode alias = child(subquery, 1);
    Token typed = alias.getToken();
    subquery.setChild(1, new ASTNode(new CommonToken(typed.getType(), typed.getText())));
    subquery.setTokenStartIndex(typed.getTokenIndex());
    subquery.setTokenStopIndex(typed.getTokenIndex());
    retype(typed, text);
  }

  private static void retype(ASTNode tableReference, String name, String typedName) {
    ASTNode qualified = child(tableReference, 0);
    int last = qualified.getChildCount() - 1;
    ASTNode old = child(qualified, last);
    Token typed = old.getToken();
    int identifier = typed.getType();
    String text = typedName;
    if (!SyntaxTrees.find(tableReference, "Identifier").isPresent()) {
      text += " " + SqlText.name(SyntaxTrees.name(old));
      tableReference.addChild(new ASTNode(new CommonToken(identifier, SyntaxTrees.name(old))));
    }
    qualified.setChild(last, new ASTNode(new CommonToken(identifier, name)));
    retype(typed, text);
  }

  private static void retype(Token typed, String text) {
    typed.setText(text);
    // Hive would put one pair of quotes around an identifier's whole text.
    typed.setType(Token.INVALID_TOKEN_TYPE);
  }
}

package io.ddbquery.hive.plain.syntax;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.reflect.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads trees by the names of their tokens, because each Hive numbers them differently. */
public final class SyntaxTrees {
  private static final Map<Integer, String> KINDS = Collections.unmodifiableMap(kinds());

  private SyntaxTrees() {}

  private static Map<Integer, String> kinds() {
    Map<Integer, String> kinds = new HashMap<>();
    for (Field field : HiveParser.class.getDeclaredFields()) {
      if (field.getType() == int.class && Modifier.isStatic(field.getModifiers())) {
        kinds.put(typeOf(field.getName()), field.getName());
      }
    }
    return kinds;
  }

  public static String kind(ASTNode node) {
    return KINDS.getOrDefault(node.getType(), "");
  }

  private static int typeOf(String kind) {
    return (Integer) Reflection.read(HiveParser.class, kind, null);
  }

  public static boolean is(ASTNode node, String... kinds) {
    return Arrays.asList(kinds).contains(kind(node));
  }

  public static boolean isIntersectOrExcept(ASTNode node) {
    return kind(node).matches("TOK_(INTERSECT|EXCEPT).*");
  }

  /** It takes a new token, because those that Hive 4's parser makes up cannot be changed. */
  public static void setKind(ASTNode node, String kind) {
    node.token = new CommonToken(typeOf(kind), kind);
  }

  public static ASTNode child(ASTNode node, int index) {
    return (ASTNode) node.getChild(index);
  }

  public static List<ASTNode> children(ASTNode node) {
    List<ASTNode> children = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(child(node, i));
    }
    return children;
  }

  public static List<ASTNode> childrenOfKind(ASTNode node, String... kinds) {
    return Lists.filter(children(node), child -> is(child, kinds));
  }

  public static Optional<ASTNode> find(ASTNode node, String... kinds) {
    return childrenOfKind(node, kinds).stream().findFirst();
  }

  /** The node and all below it, in the order of the text. */
  public static List<ASTNode> all(ASTNode root) {
    return walk(root, node -> true);
  }

  /** As {@link #all}, but not below a node that fails the test. */
  public static List<ASTNode> walk(ASTNode root, Predicate<ASTNode> enter) {
    List<ASTNode> found = new ArrayList<>();
    // A loop, because a chain of a thousand ORs is a tree of that depth.
    Deque<ASTNode> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      ASTNode node = pending.pop();
      found.add(node);
      for (int i = enter.test(node) ? node.getChildCount() - 1 : -1; i >= 0; i--) {
        pending.push(child(node, i));
      }
    }
    return found;
  }

  /** The topmost nodes of these kinds. */
  public static List<ASTNode> outermost(ASTNode root, String... kinds) {
    return Lists.filter(walk(root, node -> !is(node, kinds)), node -> is(node, kinds));
  }

  public static boolean contains(ASTNode root, String... kinds) {
    return !outermost(root, kinds).isEmpty();
  }

  /** The operands of a chain of one operator, such as AND. Any other node is its own operand. */
  public static List<ASTNode> operands(ASTNode root, String operator) {
    return Lists.filter(walk(root, node -> is(node, operator)), node -> !is(node, operator));
  }

  /** An identifier's name, unquoted and in lower case. */
  public static String name(ASTNode identifier) {
    return Texts.lower(BaseSemanticAnalyzer.unescapeIdentifier(identifier.getText()));
  }

  public static List<String> names(List<ASTNode> identifiers) {
    return Lists.map(identifiers, SyntaxTrees::name);
  }

  /** Empty if the node calls no function. A cast calls one named as its type's token: tok_int. */
  public static Optional<String> functionName(ASTNode node) {
    return is(node, "TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR")
        ? Optional.of(name(child(node, 0)))
        : Optional.empty();
  }
}

package io.ddbquery.registrar.apply;

import io.ddbquery.core.Texts;
import io.ddbquery.registrar.yaml.PastedText;
import io.ddbquery.registrar.yaml.YamlNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills variables into texts that are already parsed, so that a value can never be structure. */
public final class FileVariables {
  private static final String NAME = "[\\w.-]+";
  private static final Pattern USE = Pattern.compile("\\$\\$\\{|\\$\\{(?:(" + NAME + ")})?");
  private static final Pattern UNESCAPED = Pattern.compile("(?<!\\$)\\$\\{");
  private static final String AS_TEXT = "For the text ${ write $${.";

  private final Map<String, String> values;

  public FileVariables(Map<String, String> values) {
    this.values = new HashMap<>(values);
  }

  /** Text that {@link #fill} turns back into this. */
  static String escape(String text) {
    return text.replace("${", "$${");
  }

  /** The key of an entry that the user does not name, and which therefore takes no variable. */
  static String fixedKey(YamlNode entry) {
    if (UNESCAPED.matcher(entry.key).find()) {
      throw entry.error("a setting's name cannot hold a variable. " + AS_TEXT);
    }
    return entry.key.replace("$${", "${");
  }

  /** The text is the node's key or its value. What is filled in is not looked at again. */
  String fill(String text, YamlNode node) {
    StringBuffer filled = new StringBuffer();
    Matcher use = USE.matcher(text);
    while (use.find()) {
      use.appendReplacement(
          filled,
          Matcher.quoteReplacement(use.group().startsWith("$$") ? "${" : valueOf(use, node)));
    }
    return use.appendTail(filled).toString();
  }

  private String valueOf(Matcher use, YamlNode node) {
    String name = use.group(1);
    if (name == null) {
      throw node.error(
          "a variable is written ${name}, with letters, digits, _, . and - in the name. "
              + AS_TEXT);
    }
    String value = values.getOrDefault(name, "");
    if (value.isEmpty()) {
      String shown = Texts.shorten(name);
      throw node.error(
          "variable " + shown + " has no value. Give --var " + shown + "=VALUE. " + AS_TEXT);
    }
    Optional<String> oddity = PastedText.oddityIn(value);
    if (oddity.isPresent() && !node.key.equals(CatalogFile.COMMENT)) {
      throw node.error(
          String.format(
              "the value of variable %s has %s. Type it again with plain spaces and straight"
                  + " quotes. If that character is meant, write it in the file, in quotes.",
              Texts.shorten(name), oddity.get()));
    }
    return value;
  }
}

package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in text that a user wrote, with the steps and the error that our parsers share. */
public final class Cursor {
  private static final int CONTEXT = 60;
  private static final Pattern KEY_SETTING = Pattern.compile("(?i)dynamodb\\.aws\\w*");

  private final String subject;
  private final String text;
  private int position;

  /** The subject is what errors call the text, such as "hiveTypeMapping". */
  public Cursor(String subject, String text) {
    this.subject = subject;
    this.text = text;
  }

  public static String backticked(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }

  /** Includes the no-break space and the byte order mark, which come along with pasted text. */
  public static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF;
  }

  /** Where the next token starts. */
  public int mark() {
    while (position < text.length() && isSpace(text.charAt(position))) {
      position++;
    }
    return position;
  }

  public void reset(int mark) {
    position = mark;
  }

  public boolean atEnd() {
    return mark() == text.length();
  }

  public boolean sees(String symbol) {
    return text.startsWith(symbol, mark());
  }

  public boolean take(String symbol) {
    boolean found = sees(symbol);
    position += found ? symbol.length() : 0;
    return found;
  }

  public void expect(String symbol) {
    if (!take(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  /** Letters, digits and underscores; empty if there are none. */
  public String word() {
    int start = mark();
    while (position < text.length() && isWordPart(text.charAt(position))) {
      position++;
    }
    return text.substring(start, position);
  }

  /** Whether a letter or digit follows with no space before it. */
  public boolean touchesWord() {
    return position < text.length() && isWordPart(text.charAt(position));
  }

  public boolean takeKeyword(String keyword) {
    int start = mark();
    boolean found = word().equalsIgnoreCase(keyword);
    position = found ? position : start;
    return found;
  }

  /** What the pattern matches here; empty if it does not. */
  public String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(mark(), text.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    position = matcher.end();
    return matcher.group();
  }

  /** All text before the first of these characters, without the white space around it. */
  public String until(String stops) {
    int start = mark();
    while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    int end = position;
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** The text inside the quotes that start here. A doubled quote stands for itself. */
  public String quoted() {
    char quote = text.charAt(mark());
    StringBuilder inside = new StringBuilder();
    for (int i = position + 1; i < text.length(); i++) {
      boolean isQuote = text.charAt(i) == quote;
      if (isQuote && (i + 1 == text.length() || text.charAt(i + 1) != quote)) {
        position = i + 1;
        return inside.toString();
      }
      inside.append(text.charAt(i));
      i += isQuote ? 1 : 0;
    }
    throw expected("a closing " + quote + " for this one");
  }

  public DdbQueryException expected(String what) {
    return error("expected " + what);
  }

  /** An error that shows the text around this position, with a mark on the spot. */
  public DdbQueryException error(String problem) {
    int from = Math.max(0, mark() - CONTEXT);
    int to = Math.min(text.length(), position + CONTEXT);
    // Show nothing that follows the name of a key, in case its value was written in the call.
    Matcher key = KEY_SETTING.matcher(text);
    if (key.find()) {
      to = Math.max(position, Math.min(to, key.end()));
      from = key.end() < position ? position : from;
    }
    String excerpt =
        (from > 0 ? "..." : "")
            + text.substring(from, position)
            + ">>>"
            + text.substring(position, to)
            + (to < text.length() ? "..." : "");
    return new DdbQueryException(
        String.format(
            "error in %s at position %s: %s, in: %s",
            subject, position + 1, problem, excerpt.replaceAll("\\s+", " ")));
  }
}

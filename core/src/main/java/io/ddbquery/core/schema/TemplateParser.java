package io.ddbquery.core.schema;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of a {@link KeyTemplate}. */
public final class TemplateParser {
  private static final Pattern PART = Pattern.compile("\\{([^{}*:]+)(?:(\\*)|:(\\d{1,2}))?}");
  private static final int MOST_DIGITS = 38;

  private final String subject;
  private final String template;
  private final Function<String, Column> columns;

  /** The subject is what errors call the template. */
  TemplateParser(String subject, String template, Function<String, Column> columns) {
    this.subject = subject;
    this.template = template;
    this.columns = columns;
  }

  /** The names in a template, each with whether it is padded, for one who has no columns yet. */
  public static Map<String, Boolean> namesIn(String subject, String template) {
    DataType number = TypeParser.parse(subject, "bigint");
    Map<String, Boolean> names = new LinkedHashMap<>();
    new TemplateParser(subject, template, name -> new Column(name, number, Attribute.exactly(name)))
        .parse("")
        .parts
        .forEach(part -> names.merge(part.column.name, part.width > 0, Boolean::logicalOr));
    return names;
  }

  KeyTemplate parse(String attribute) {
    List<KeyTemplate.Part> parts = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    Matcher part = PART.matcher(template);
    int at = 0;
    while (at < template.length()) {
      char next = template.charAt(at);
      boolean brace = next == '{' || next == '}';
      if (!brace || template.startsWith("{{", at) || template.startsWith("}}", at)) {
        text.append(next);
        at += brace ? 2 : 1;
      } else if (!part.region(at, template.length()).lookingAt()) {
        throw error(
            "cannot be read at position "
                + (at + 1)
                + ". Write {column}, {column*} or {column:5}, and a brace as {{ or }}");
      } else if (text.length() == 0 && !parts.isEmpty()) {
        throw error(
            "has no text before "
                + Texts.shorten(part.group())
                + ", so the part before it has no end. Put text between them, or read both as one"
                + " column");
      } else {
        texts.add(text.toString());
        text.setLength(0);
        parts.add(part(part));
        at = part.end();
      }
    }
    texts.add(text.toString());
    return new KeyTemplate(attribute, parts, texts);
  }

  private KeyTemplate.Part part(Matcher written) {
    Column column = columns.apply(written.group(1).trim());
    StoredFormat format = column.format;
    String described =
        "column "
            + column.name
            + " ("
            + Texts.shorten(column.type.toString())
            + (format == null ? "" : ", as " + format)
            + ")";
    if (!column.type.children.isEmpty()
        || column.type.kind == DataType.Kind.BINARY
        || (format != null && format.isPacked())) {
      throw error(
          "names "
              + described
              + ", which has no spelling in a key. Use text, a number, a boolean or a time");
    }
    int width = written.group(3) == null ? 0 : Integer.parseInt(written.group(3));
    if (written.group(3) != null && (width < 1 || width > MOST_DIGITS)) {
      throw error(
          String.format(
              "pads %s to %s digits. Give a width from 1 to %s", column.name, width, MOST_DIGITS));
    }
    if (width > 0 && !column.type.isNumber() && (format == null || !format.isEpoch())) {
      throw error("pads " + described + ", which is no number. Write {" + column.name + "}");
    }
    boolean plainDate = format == null && column.type.kind == DataType.Kind.DATE;
    return new KeyTemplate.Part(
        plainDate ? column.storedAs(StoredFormat.ISO_DATE) : column,
        written.group(2) != null,
        width);
  }

  private DdbQueryException error(String problem) {
    return new DdbQueryException(subject + ", " + Texts.quote(template) + ", " + problem + ".");
  }
}

package io.ddbquery.integration.manual;

import io.ddbquery.sandbox.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of a Markdown page, with the heading that it stands under. */
record Block(String heading, String language, String text) {
  private static final Pattern HEADING_OR_BLOCK =
      Pattern.compile("(?ms)^#+ ([^\\n]*)$|^```(\\w*)\\n(.*?)^```");

  static List<Block> allIn(String page) throws IOException {
    List<Block> blocks = new ArrayList<>();
    String heading = "";
    for (Matcher found = HEADING_OR_BLOCK.matcher(Files.readString(Project.file(page)));
        found.find(); ) {
      if (found.group(1) != null) {
        heading = found.group(1);
      } else {
        blocks.add(new Block(heading, found.group(2), found.group(3)));
      }
    }
    return blocks;
  }

  List<String> statements() {
    return Stream.of(text.replaceAll("(?m)^--.*\\n", "").split("(?m);$"))
        .map(String::strip)
        .filter(statement -> !statement.isEmpty())
        .toList();
  }

  Stream<String> registrarCommands() {
    return text.replace("\\\n", "").lines().filter(line -> line.startsWith("bin/ddb-registrar "));
  }
}

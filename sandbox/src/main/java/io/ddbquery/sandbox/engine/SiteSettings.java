package io.ddbquery.sandbox.engine;

import io.ddbquery.sandbox.Project;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The settings that keep an engine inside its scratch folder, on loopback, and quick. */
public final class SiteSettings {
  private SiteSettings() {}

  /** Reads sandbox/engines/NAME.properties, in which @WORK@ stands for the scratch folder. */
  public static Map<String, String> read(String name, Path work) {
    Properties properties = new Properties();
    try (Reader in =
        Files.newBufferedReader(Project.file("sandbox/engines/" + name + ".properties"))) {
      properties.load(in);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Map<String, String> settings = new TreeMap<>();
    properties.forEach(
        (key, value) ->
            settings.put(key.toString(), value.toString().replace("@WORK@", work.toString())));
    return settings;
  }

  public static String xml(Map<String, String> settings) {
    StringBuilder xml = new StringBuilder("<configuration>\n");
    settings.forEach(
        (name, value) ->
            xml.append("  <property><name>")
                .append(escape(name))
                .append("</name><value>")
                .append(escape(value))
                .append("</value></property>\n"));
    return xml.append("</configuration>\n").toString();
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}

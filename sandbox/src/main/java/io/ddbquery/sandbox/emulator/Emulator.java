package io.ddbquery.sandbox.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ddbquery.sandbox.Child;
import io.ddbquery.sandbox.Commands;
import io.ddbquery.sandbox.Downloads;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.SandboxException;
import io.ddbquery.sandbox.Scratch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** DynamoDB on a loopback port: dynalite and the computed tables, behind a counting proxy. */
public final class Emulator implements AutoCloseable {
  private final ObjectMapper json = new ObjectMapper();
  private final Child node;
  private final BufferedReader answers;
  private final int port;

  private Emulator(Child node) {
    this.node = node;
    answers = new BufferedReader(new InputStreamReader(node.stdout(), UTF_8));
    port = answer().asInt();
  }

  /** Starts with the computed tables only. Installs dynalite first if it is missing. */
  public static Emulator start() {
    return start(List.of());
  }

  /** The same, by way of a program that runs another, such as nsenter. */
  public static Emulator start(List<String> launcher) {
    Path home = Project.file("sandbox/emulator");
    Downloads.alone(() -> install(home));
    List<String> command = new ArrayList<>(launcher);
    command.addAll(List.of("node", home.resolve("main.js").toString()));
    return new Emulator(new Child(command, Map.of(), new Scratch()));
  }

  private static void install(Path home) {
    // npm writes this file last, so an interrupted install is made again, as is an outdated one.
    long installed = home.resolve("node_modules/.package-lock.json").toFile().lastModified();
    if (installed < home.resolve("package-lock.json").toFile().lastModified()) {
      Commands.follow(List.of("npm", "ci", "--ignore-scripts", "--no-audit"), home, line -> {});
    }
  }

  public int port() {
    return port;
  }

  public String endpoint() {
    return "http://127.0.0.1:" + port;
  }

  /** An endpoint, and the flags with which a JVM trusts it. */
  public record Secured(String endpoint, List<String> jvmFlags) {}

  /** Also serves over TLS, with a key that is made now and deleted with the emulator. */
  public Secured serveTls() {
    String store = node.folder().resolve(UUID.randomUUID() + ".p12").toString();
    String password = "sandbox";
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command =
        new ArrayList<>(List.of(keytool, "-keystore", store, "-storepass", password));
    command.addAll(
        List.of(
            "-genkeypair", "-keyalg", "RSA", "-dname", "CN=emulator", "-ext", "san=ip:127.0.0.1"));
    Commands.follow(command, node.folder(), line -> {});
    int securePort = ask(command("tls").put("file", store).put("passphrase", password)).asInt();
    return new Secured(
        "https://127.0.0.1:" + securePort,
        List.of(
            "-Djavax.net.ssl.trustStore=" + store,
            "-Djavax.net.ssl.trustStorePassword=" + password));
  }

  /** Loads the tables in these files and folders, and returns their names. */
  public List<String> load(Path... filesAndFolders) {
    List<TableContent> tables = TableFiles.read(List.of(filesAndFolders));
    tables.forEach(table -> new TableLoader(this, table).load());
    return tables.stream().map(TableContent::name).toList();
  }

  /**
   * Clears the counters and sets delays and faults, as in {@code "delay=5 fault=drop,cut
   * rate=0.3"}. The empty string is fair weather.
   */
  public void weather(String words) {
    ask(command("weather").put("words", words));
  }

  /** What the emulator has seen since the weather was last set. */
  public Stats stats() {
    Map<String, Double> counts = new TreeMap<>();
    ask(command("stats"))
        .properties()
        .forEach(count -> counts.put(count.getKey(), count.getValue().asDouble()));
    return new Stats(counts);
  }

  /** How many partitions a Scan of a computed table finds, misses included. At first, 1,000. */
  public void scanSize(int partitions) {
    ask(command("keys").put("count", partitions));
  }

  /** A DynamoDB call such as PutItem, which is not counted and meets no weather. */
  public JsonNode call(String operation, JsonNode request) {
    return ask(command("call").put("operation", operation).set("request", request));
  }

  @Override
  public void close() {
    node.close();
  }

  private ObjectNode command(String name) {
    return json.createObjectNode().put("name", name);
  }

  private synchronized JsonNode ask(JsonNode command) {
    try {
      node.stdin().write(json.writeValueAsBytes(command));
      node.stdin().write('\n');
      node.stdin().flush();
    } catch (IOException failure) {
      throw new SandboxException("the emulator stopped:\n" + node.logTail(), failure);
    }
    return answer();
  }

  private JsonNode answer() {
    try {
      String line = answers.readLine();
      if (line == null) {
        throw new SandboxException("the emulator stopped:\n" + node.logTail());
      }
      JsonNode answer = json.readTree(line);
      if (answer.has("error")) {
        throw new SandboxException(answer.path("error").asText());
      }
      return answer.path("result");
    } catch (IOException failure) {
      throw new SandboxException("the emulator stopped:\n" + node.logTail(), failure);
    }
  }
}

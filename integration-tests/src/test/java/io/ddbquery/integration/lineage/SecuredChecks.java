package io.ddbquery.integration.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.ddbquery.integration.cases.Check;
import io.ddbquery.integration.cases.SiteFile;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.sandbox.engine.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.spec.SecretKeySpec;

/** Lineage on a Hive that checks grants. */
final class SecuredChecks {
  static final String ADMIN = "boss";

  private static final String SECURITY = "org.apache.hadoop.hive.ql.security.";
  private static final String API_KEY = "lineage.openlineage.api.key";
  private static final String SECRET = "the-sites-key";
  private static final String STORE = "hadoop.security.credential.provider.path";

  private SecuredChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("secured", "only an admin chooses where the key goes", SecuredChecks::redirect),
        new Check("secured", "a key that SET prints is not used", SecuredChecks::printableKey));
  }

  /** An OpenLineage server that notes the path and the credentials of each request. */
  private static final class Server implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer http = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    Server() throws IOException {
      http.createContext(
          "/",
          exchange -> {
            try (exchange) {
              exchange.getRequestBody().readAllBytes();
              requests.add(
                  exchange.getRequestURI()
                      + " "
                      + exchange.getRequestHeaders().getFirst("Authorization"));
              exchange.sendResponseHeaders(200, -1);
            }
          });
      http.start();
    }

    String url(String path) {
      return "http://127.0.0.1:" + http.getAddress().getPort() + path;
    }

    /** A record is two requests. */
    void expectRecord(String request) throws Exception {
      RecordChecks.await(() -> requests.size() < 2 ? null : requests);
      assertThat(requests).containsExactly(request, request);
      requests.clear();
    }

    @Override
    public void close() {
      http.stop(0);
    }
  }

  private static SiteFile secured(Engine hive, Server server, String name, String value)
      throws IOException {
    Map<String, String> site = new HashMap<>(Map.of(name, value));
    site.put("hive.security.authorization.enabled", "true");
    site.put(
        "hive.security.authorization.manager",
        SECURITY + "authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory");
    site.put(
        "hive.security.authenticator.manager", SECURITY + "SessionStateConfigUserAuthenticator");
    site.put("hive.security.authorization.sqlstd.confwhitelist", ".*");
    site.put("lineage.reporters", "openlineage,file");
    site.put("lineage.file.path", "secured.jsonl");
    site.put("lineage.openlineage.url", server.url("/site"));
    SiteFile file = new SiteFile(hive, site);
    hive.sql("set user.name=ann");
    return file;
  }

  private static void becomeAdmin(Engine hive) {
    hive.sql("set user.name=" + ADMIN);
    hive.sql("set role admin");
  }

  /** Hadoop's own password for a store is "none". */
  private static String storeWithKey(Engine hive) throws Exception {
    Path file = hive.folder().resolve("lineage.jceks");
    char[] password = "none".toCharArray();
    KeyStore store = KeyStore.getInstance("jceks");
    store.load(null, password);
    store.setKeyEntry(API_KEY, new SecretKeySpec(SECRET.getBytes(UTF_8), "AES"), password, null);
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password);
    }
    return "localjceks://file" + file;
  }

  @SuppressWarnings("try")
  private static void redirect(Stage stage) throws Exception {
    Engine hive = stage.engine();
    try (Server server = new Server();
        SiteFile site = secured(hive, server, STORE, storeWithKey(hive))) {
      long logged = hive.logSize();
      RecordChecks.set(stage, "openlineage.url=" + server.url("/chosen"), "file.path=chosen.jsonl");
      hive.sql("set dynamodb.endpoint=" + server.url("/endpoint"));
      hive.sql("create table by_user as select 1 n");
      server.expectRecord("/site Bearer " + SECRET);
      assertThat(hive.folder().resolve("chosen.jsonl")).doesNotExist();
      assertThat(hive.logFrom(logged))
          .contains("ignored the session's dynamodb.endpoint, lineage.file.path, lineage.open")
          .containsPattern("WARN.*lineage: warning: ignored")
          .doesNotContain(SECRET);

      becomeAdmin(hive);
      hive.sql("create table by_admin as select 1 n");
      server.expectRecord("/chosen Bearer " + SECRET);
    }
  }

  @SuppressWarnings("try")
  private static void printableKey(Stage stage) throws Exception {
    Engine hive = stage.engine();
    try (Server server = new Server();
        SiteFile site = secured(hive, server, API_KEY, SECRET)) {
      long logged = hive.logSize();
      hive.sql("create table with_printable_key as select 1 n");
      assertThat(hive.logFrom(logged))
          .contains("hadoop credential create " + API_KEY)
          .doesNotContain(SECRET);
      Path file = hive.folder().resolve("secured.jsonl");
      RecordChecks.await(
          () -> Files.exists(file) && Files.readString(file).contains("printable") ? file : null);

      becomeAdmin(hive);
      RecordChecks.set(stage, "openlineage.url=" + server.url("/admin"));
      hive.sql("create table with_admins_key as select 1 n");
      server.expectRecord("/admin Bearer " + SECRET);
    }
  }
}

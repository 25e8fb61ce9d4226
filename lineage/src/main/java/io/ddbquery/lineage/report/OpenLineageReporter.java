package io.ddbquery.lineage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.settings.Endpoint;
import io.ddbquery.lineage.record.JsonText;
import io.ddbquery.lineage.record.LineageRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Posts each record to an OpenLineage server. */
final class OpenLineageReporter implements Reporter {
  private static final String USUAL_PATH = "/api/v1/lineage";
  private static final int TIMEOUT_MILLIS = 10_000;

  private final ReporterOptions options;
  private final Endpoint endpoint;
  private final Optional<String> apiKey;
  private final RunEvent events;

  /** The last record whose START was taken, which a retry does not repeat. */
  private @Nullable LineageRecord started;

  OpenLineageReporter(ReporterOptions options) {
    options.allowOnly(Arrays.asList("url", "api.key", "namespace", DatasetNames.CATALOG_OPTION));
    this.options = options;
    endpoint =
        Endpoint.parse(options.require("url"))
            .orElseThrow(
                () -> options.wrong("url", "an http(s) URL, with no user, password or query"));
    apiKey = options.get("api.key");
    if (!apiKey.orElse("").matches("[\\x20-\\x7e]*")) {
      throw options.wrong("api.key", "printable ASCII");
    }
    events = new RunEvent(options.get("namespace").orElse("default"), new DatasetNames(options));
  }

  @Override
  public void report(LineageRecord record) throws IOException {
    if (!record.equals(started)) {
      send(events.start(record));
      started = record;
    }
    send(events.complete(record));
  }

  private void send(Map<String, Object> event) throws IOException {
    byte[] body = JsonText.of(event).getBytes(UTF_8);
    int status = post(body);
    if (status / 100 == 2) {
      return;
    }
    // The server's own words are left out: they may quote the key.
    String answer = endpoint.authority() + " answered HTTP " + status + ".";
    if (status >= 500 || status == 408 || status == 429) {
      throw new IOException(answer);
    }
    String option = options.nameOf(status == 401 || status == 403 ? "api.key" : "url");
    throw new DdbQueryException(
        answer
            + (status == 413
                ? " The event is too large for it: " + body.length + " bytes. Raise its limit."
                : " Check " + option + "."));
  }

  private int post(byte[] body) throws IOException {
    URL url = new URL(endpoint + (endpoint.path.equals("/") ? USUAL_PATH : ""));
    HttpURLConnection http =
        (HttpURLConnection)
            (endpoint.isLoopback() ? url.openConnection(Proxy.NO_PROXY) : url.openConnection());
    try {
      http.setRequestMethod("POST");
      // A redirect would take the key to another host.
      http.setInstanceFollowRedirects(false);
      http.setConnectTimeout(TIMEOUT_MILLIS);
      http.setReadTimeout(TIMEOUT_MILLIS);
      http.setRequestProperty("Content-Type", "application/json");
      apiKey.ifPresent(key -> http.setRequestProperty("Authorization", "Bearer " + key));
      http.setDoOutput(true);
      try (OutputStream out = http.getOutputStream()) {
        out.write(body);
      }
      return http.getResponseCode();
    } catch (IOException e) {
      throw new IOException(
          String.format(
              "%s gave no answer (%s). Check %s.", endpoint.authority(), e, options.nameOf("url")));
    } finally {
      http.disconnect();
    }
  }
}

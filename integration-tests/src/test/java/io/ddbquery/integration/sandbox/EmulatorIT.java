package io.ddbquery.integration.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.emulator.Emulator;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other tests trust the emulator to be strict and to count truly. JSON here is written with '. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EmulatorIT {
  private static final String SIGNATURE =
      "AWS4-HMAC-SHA256 Credential=me/20200101/eu-west-1/dynamodb/x";
  private static final String BATCH =
      "{'RequestItems': {'gen_kv': {'ProjectionExpression': 'n', 'Keys':"
          + " [{'id': {'S': 'k1'}}, {'id': {'S': 'k9'}}, {'id': {'S': 'k2'}}]}}}";

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Emulator emulator = Emulator.start();

  @BeforeAll
  void load() {
    emulator.load(Project.file("integration-tests/src/test/tables/events.json"));
  }

  @BeforeEach
  void clearWeather() {
    emulator.weather("");
  }

  @AfterAll
  void stop() {
    emulator.close();
  }

  private JsonNode send(String operation, String json) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(emulator.endpoint()))
            .header("X-Amz-Target", "DynamoDB_20120810." + operation)
            .header("Authorization", SIGNATURE)
            .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
            .build();
    return new ObjectMapper()
        .readTree(http.send(request, HttpResponse.BodyHandlers.ofString()).body());
  }

  private JsonNode query(String value, String more) throws Exception {
    return send(
        "Query",
        "{'TableName': 'events', 'ExpressionAttributeValues': {':v': {'S': '%s'}}, %s}"
            .formatted(value, more));
  }

  @Test
  void countsABatchAndChargesItsMiss() throws Exception {
    assertThat(send("BatchGetItem", BATCH).at("/Responses/gen_kv"))
        .hasToString("[{\"n\":{\"N\":\"2\"}},{\"n\":{\"N\":\"1\"}}]");
    assertThat(emulator.stats().counts())
        .containsEntry("keys", 3.0)
        .containsEntry("items", 2.0)
        .containsEntry("units", 1.5)
        .containsEntry("signed:me", 1.0)
        .containsEntry("region:eu-west-1", 1.0)
        .containsEntry("connections", 1.0);
  }

  /** A query that fails leaves such requests behind, and the next case counts from zero. */
  @Test
  void requestsSentBeforeNewWeatherDoNotCountAfterIt() throws Exception {
    for (int i = 0; i < 300; i++) {
      sendAndHangUp("BatchGetItem", BATCH);
    }
    emulator.weather("");
    query("c1", "'KeyConditionExpression': 'cust = :v'");
    assertThat(emulator.stats().counts()).containsEntry("requests", 1.0).containsEntry("keys", 1.0);
  }

  private void sendAndHangUp(String operation, String json) throws IOException {
    String request =
        String.join(
            "\r\n",
            "POST / HTTP/1.1",
            "Host: emulator",
            "X-Amz-Target: DynamoDB_20120810." + operation,
            "Authorization: " + SIGNATURE,
            "Content-Length: " + json.length(),
            "",
            json.replace('\'', '"'));
    try (Socket socket = new Socket("127.0.0.1", emulator.port())) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
    }
  }

  @Test
  void chargesAStoredMiss() throws Exception {
    assertThat(query("nobody", "'KeyConditionExpression': 'cust = :v'").path("Items")).isEmpty();
    assertThat(emulator.stats().get("units")).isEqualTo(0.5);
  }

  @Test
  void refusesWhatDynamoDbRefuses() throws Exception {
    assertThat(query("", "'KeyConditionExpression': 'cust = :v'").toString()).contains("0 bytes");
    String unprojected =
        "'IndexName': 'byDayKeys', 'KeyConditionExpression': '#d = :v',"
            + " 'ProjectionExpression': 'seq, #n', 'ExpressionAttributeNames': {'#d': 'day', '#n': 'note'}";
    assertThat(query("x", unprojected).toString()).contains("does not project [note]");
    assertThat(send("BatchGetItem", BATCH.replace("k9", "k1")).toString()).contains("duplicates");
  }

  @Test
  void unprocessedKeysKeepTheirProjection() throws Exception {
    emulator.weather("fault=unprocessed");
    assertThat(send("BatchGetItem", BATCH).at("/UnprocessedKeys/gen_kv"))
        .hasToString("{\"ProjectionExpression\":\"n\",\"Keys\":[{\"id\":{\"S\":\"k2\"}}]}");
  }

  @Test
  void aSeedGivesTheSameFaultsAgain() throws Exception {
    List<String> first = outcomes("seed=5");
    assertThat(first).contains("", "InternalServerError", "ServiceUnavailable");
    assertThat(outcomes("seed=5")).isEqualTo(first);
    assertThat(outcomes("seed=6")).isNotEqualTo(first);
  }

  private List<String> outcomes(String seed) throws Exception {
    emulator.weather("fault=error,unavailable rate=0.5 " + seed);
    List<String> types = new ArrayList<>();
    while (types.size() < 30) {
      types.add(send("BatchGetItem", BATCH).path("__type").asText().replaceAll(".*#", ""));
    }
    return types;
  }

  @Test
  void onlyAHotKeyIsThrottled() throws Exception {
    emulator.weather("fault=hot");
    assertThat(send("BatchGetItem", BATCH).has("Responses")).isTrue();
    assertThat(send("BatchGetItem", BATCH.replace("k9", "k150")).toString())
        .contains("ThroughputExceeded");
  }

  @Test
  void aMisspeltCounterIsNotZero() {
    assertThat(emulator.stats().get("Scan")).isZero();
    assertThat(emulator.stats().get("signed:nobody")).isZero();
    assertThatThrownBy(() -> emulator.stats().get("Scna")).hasMessageContainingAll("Scna", "Scan");
  }

  @Test
  void aMisspeltFaultIsNotFairWeather() {
    assertThatThrownBy(() -> emulator.weather("fault=thottle")).hasMessageContaining("throttle");
  }

  @Test
  void scanSegmentsAndPagesCoverEachItemOnce() throws Exception {
    emulator.scanSize(20);
    List<String> keys = new ArrayList<>();
    for (int segment = 0; segment < 3; segment++) {
      String resume = "";
      do {
        JsonNode page =
            send(
                "Scan",
                "{'TableName': 'gen_events', 'Limit': 7, 'TotalSegments': 3, 'Segment': %d%s}"
                    .formatted(segment, resume));
        page.path("Items").forEach(item -> keys.add(item.path("id") + "/" + item.path("seq")));
        JsonNode last = page.path("LastEvaluatedKey");
        resume = last.isMissingNode() ? "" : ", 'ExclusiveStartKey': " + last;
      } while (!resume.isEmpty());
    }
    assertThat(keys).hasSize(180).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          first  | [{'id': 'a'}]                              | item 1, attribute id has no type
          second | [{'id': {'S': 'a'}}, {'id': {'S': 'a'}}]   | item 2 has the same key
          third  | [{'name': {'S': 'a'}}]                     | item 1: One or more parameter values
          fourth | [{'id': {'S': 'a'}                         | line 3: not JSON
          fifth  | {}                                         | Items must be a list
          a\\nb  | []                                         | 1 validation error detected: Value 'a?b'
          events | []                                         | there is already a table events
          """)
  void aBadTableFileGetsOneLine(String name, String items, String words, @TempDir Path folder)
      throws IOException {
    String json =
        """
        {'TableName': '%s', 'KeySchema': [{'AttributeName': 'id', 'KeyType': 'HASH'}],
        'AttributeDefinitions': [{'AttributeName': 'id', 'AttributeType': 'S'}],
        'Items': %s}"""
            .formatted(name, items);
    Path file = Files.writeString(folder.resolve("t.json"), json.replace('\'', '"'));
    assertThatThrownBy(() -> emulator.load(folder))
        .hasMessageStartingWith(file + ": " + words)
        .message()
        .hasLineCount(1);
  }
}

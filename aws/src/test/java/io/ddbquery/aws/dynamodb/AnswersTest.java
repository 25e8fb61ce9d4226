package io.ddbquery.aws.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.value.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest {
  private static final String[] NO_RETRY = {"dynamodb.query.retry.timeout.ms", "0"};

  private final ScriptedServer server = new ScriptedServer();

  @AfterEach
  void stop() {
    server.close();
  }

  private List<Item> sample() {
    try (TableProbe probe = server.probe(null, NO_RETRY)) {
      return probe.sample("Things", null, 10).items;
    }
  }

  @Test
  void anEmptyPageIsNotTheEnd() {
    server
        .then(200, "{\"Items\": [], \"LastEvaluatedKey\": {\"id\": {\"B\": \"AP8=\"}}}")
        .then(
            200,
            "{\"Items\": [{\"m\": {\"M\": {\"a\": {\"NS\": [\"1.0\"]}, \"b\": {\"M\": {}}}}, \"z\":"
                + " {\"NULL\": true}}], \"LastEvaluatedKey\": null}");
    assertThat(sample()).hasToString("[{\"m\":{\"a\":[1],\"b\":{}},\"z\":null}]");
    assertThat(server.seen.get(1).body())
        .contains("\"ExclusiveStartKey\":{\"id\":{\"B\":\"AP8=\"}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "<html>",
        "{\"Items\": [",
        "{\"Items\": []",
        "{\"Items\": [{\"a\": {\"X\": 1}}]}",
        "{\"Items\": [{\"a\": {\"N\": \"x\"}}]}"
      })
  void aBrokenAnswerIsNeverAMiss(String body) {
    server.then(200, body);
    assertThatThrownBy(this::sample).hasMessageContainingAll("Things", "no whole answer");
  }

  @Test
  void theChecksumIsChecked() {
    server.then(200, "{\"Items\":[]}", "x-amz-crc32", "1");
    assertThatThrownBy(this::sample).hasMessageContaining("checksum");
  }

  @Test
  void aGatewaysErrorPageIsRetried() {
    assertThat(server.then(502, "<html>").then(429, "").describe().primary.keyNames())
        .containsExactly("id");
  }

  @ParameterizedTest
  @CsvSource({
    "ValidationException, failed",
    "AccessDeniedException, Allow dynamodb:DescribeTable",
    "ResourceNotFoundException, no such table"
  })
  void someErrorsFailAtOnce(String code, String words) {
    assertThatThrownBy(() -> server.thenRefuse(code, "why").describe())
        .hasMessageContainingAll("Things", "us-east-1", code, "why", words);
    assertThat(server.seen).hasSize(1);
  }

  @Test
  void aSkewedClockIsCorrected() {
    server
        .thenRefuse("InvalidSignatureException", "Signature expired: a is now earlier than b")
        .describe();
    assertThat(server.seen).hasSize(2);
  }

  @Test
  void eachIndexHasItsOwnCapacityAndKeys() {
    String described =
        """
        {"Table": {"KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
         "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}, {"AttributeName": "n", "AttributeType": "N"}],
         "ProvisionedThroughput": {"ReadCapacityUnits": %d}, "OnDemandThroughput": {"MaxReadRequestUnits": %d},
         "GlobalSecondaryIndexes": [{"IndexName": "g", "ProvisionedThroughput": {"ReadCapacityUnits": %d},
          "KeySchema": [{"AttributeName": "id", "KeyType": "RANGE"}, {"AttributeName": "n", "KeyType": "HASH"}],
          "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": ["x"]}}]}}\
        """;
    TableSchema provisioned = server.then(200, described.formatted(400, -1, 7)).describe();
    assertThat(List.of(provisioned.primary.capacity, provisioned.index("g").capacity))
        .containsExactly(400L, 7L);
    assertThat(provisioned.index("g")).hasToString("partition key n (N), sort key id (S)");
    assertThat(provisioned.index("g").projected).containsExactly("x");
    TableSchema onDemand = server.then(200, described.formatted(0, 900, 0)).describe();
    assertThat(List.of(onDemand.primary.capacity, onDemand.index("g").capacity))
        .containsExactly(900L, 40_000L);
  }

  @ParameterizedTest
  @CsvSource({
    "ACTIVE, false, true",
    "UPDATING, false, true",
    "UPDATING, true, false",
    "CREATING, false, false",
    "DELETING, false, false"
  })
  void anIndexHasASizeAndMayRefuseReads(String status, boolean backfilling, boolean readable) {
    String described =
        """
        {"Table": {"KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
         "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}],
         "TableSizeBytes": 5000000000, "ItemCount": 70,
         "GlobalSecondaryIndexes": [{"IndexName": "g", "IndexStatus": "%s", "Backfilling": %s,
          "IndexSizeBytes": 600, "ItemCount": 8, "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}]}]}}\
        """;
    TableSchema table = server.then(200, described.formatted(status, backfilling)).describe();
    assertThat(table.index("g").readable).isEqualTo(readable);
    assertThat(List.of(table.primary.bytes, table.primary.items))
        .containsExactly(5_000_000_000L, 70L);
    assertThat(List.of(table.index("g").bytes, table.index("g").items)).containsExactly(600L, 8L);
  }

  @ParameterizedTest
  @CsvSource({
    "PAY_PER_REQUEST, 12000, -1, 12000",
    "PAY_PER_REQUEST, 12000, 900, 900",
    "PAY_PER_REQUEST, 90000, 80000, 40000",
    "PROVISIONED, 100, -1, 400"
  })
  void onDemandCapacityIsTheLeastOfThree(String mode, int warm, int most, long capacity) {
    String fields =
        """
        "BillingModeSummary": {"BillingMode": "%s"}, "WarmThroughput": {"ReadUnitsPerSecond": %d},
        "OnDemandThroughput": {"MaxReadRequestUnits": %d}, "ProvisionedThroughput": {"ReadCapacityUnits": 400},
        "TableArn": "arn:things", "ItemCount\"\
        """
            .formatted(mode, warm, most);
    TableSchema table =
        server.then(200, ScriptedServer.TABLE.replace("\"ItemCount\"", fields)).describe();
    assertThat(table.primary.capacity).isEqualTo(capacity);
    assertThat(table.identity).isEqualTo("arn:things");
  }

  @Test
  void theTimeToLiveCountsOnlyWhileItIsOn() {
    String ttl =
        "{\"TimeToLiveDescription\": {\"AttributeName\": \"ends\", \"TimeToLiveStatus\": \"%s\"}}";
    server
        .then(200, ttl.formatted("ENABLED"))
        .then(200, ttl.formatted("DISABLING"))
        .thenRefuse("AccessDeniedException", "no");
    try (TableProbe probe = server.probe(null)) {
      assertThat(probe.ttlAttribute("Things")).contains("ends");
      assertThat(probe.ttlAttribute("Things")).isEmpty();
      assertThat(probe.ttlAttribute("Things")).isEmpty();
    }
  }

  @Test
  void anAttributeThatIsNotUsedIsLeftOutButNotAMapsEntryOfThatName() throws IOException {
    String body =
        """
        {"Items": [{"big": {"L": [{"M": {"m": {"S": "x"}}}]}, "m": {"M": {"big": {"N": "1"}}}, "z": {"S": "y"}}]}\
        """;
    assertThat(PageReader.read(WireJson.JSON.createParser(body), bytes -> {}, "m"::equals).items)
        .hasToString("[{\"m\":{\"big\":1}}]");
  }

  @Test
  void anItemOfManyValuesIsMeteredBeforeItIsWhole() throws IOException {
    String body =
        "{\"Items\": [{\"l\": {\"L\": [" + "{\"N\": \"1\"},".repeat(120_000) + "{\"M\": {}}]}}]}";
    LongSummaryStatistics steps = new LongSummaryStatistics();
    MeteredBody metered =
        new MeteredBody(new ByteArrayInputStream(body.getBytes(UTF_8)), steps::accept);
    Item item = PageReader.read(WireJson.JSON.createParser(metered), metered).items.get(0);
    assertThat(steps.getMax()).isLessThan(64 << 10);
    assertThat(steps.getSum()).isEqualTo(item.weight).isGreaterThan(8_000_000);
  }
}

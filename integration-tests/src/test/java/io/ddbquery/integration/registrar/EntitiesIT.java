package io.ddbquery.integration.registrar;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Templates, formats and conditions in the registrar. None of it depends on the kind of catalog.
 */
class EntitiesIT extends OwnCatalogContract {
  private static final String ORDERS =
      " --table App --set dynamodb.query.template.PK=CUST#{cust} --set"
          + " dynamodb.query.template.SK=ORDER#{placed}#{order_id:5}";

  private Run doctorOf(String options, String columns) throws TException {
    registerAlone();
    run("source remove DB.s").succeeds();
    run("source add DB.s " + options.strip() + " --columns", columns).succeeds();
    return runWithoutWrites("doctor DB.s --json");
  }

  @Test
  void infersFromTheItemsThatFitTheTemplates() throws Exception {
    run("source add DB.o" + ORDERS + " --set dynamodb.query.format.placed=yyyy-MM-dd")
        .succeeds("Sampled 12 items", "4 items fitted");
    assertThat(columns("o"))
        .containsExactly(
            "cust string",
            "placed date",
            "order_id bigint",
            "gsi1pk string",
            "gsi1sk string",
            "total decimal(38,18)",
            "type string");
    assertThat(
            runWithoutWrites("source sync DB.o").succeeds("Nothing to do", "4 items fitted").out())
        .doesNotContain("Warning");
    registerAlone();
    run("doctor DB.o").succeeds("All checks passed", "4 items in a sample of 12");
  }

  @Test
  void infersFromTheItemsThatMeetTheCondition() throws Exception {
    run(
            "source add DB.s --table App --set dynamodb.query.ttl.attribute=expires --set",
            "dynamodb.query.where=type = 'Session' AND name IS NULL")
        .succeeds("2 items fitted");
    assertThat(columns("s"))
        .containsExactly("pk string", "sk string", "expires bigint", "name string", "type string");
    run("source add DB.big" + ORDERS + " --set", "dynamodb.query.where=total > 10.5")
        .succeeds("2 items fitted");
    run("source add DB.none --table App --set", "dynamodb.query.where=type = 'Nothing'")
        .succeeds("0 items fitted", "Warning: no item");
  }

  @Test
  void aFormatOrAPathGivesTheTypeOfWhatItReads() throws Exception {
    run("source add DB.l --table legacy --mapping city:address.city,first:lines[0] --set"
            + " dynamodb.query.format.packed=gzip_json --set"
            + " dynamodb.query.format.hour=yyyy-MM-dd'T'HH")
        .succeeds();
    assertThat(columns("l"))
        .contains(
            "city string",
            "first map<string,string>",
            "packed map<string,bigint>",
            "hour timestamp");
    registerAlone();
    run("doctor DB.l").succeeds("All checks passed");
  }

  @Test
  void eachProposedCommandMakesASourceOfItsEntity() throws Exception {
    Run plain =
        run("source add DB.app --table App --json --conf dynamodb.awsAccessKeyId=id --conf"
                + " dynamodb.awsSecretAccessKey=hush")
            .succeeds("5 patterns");
    assertThat(plain.out())
        .doesNotContain("hush")
        .contains("dynamodb.query.format.expires=epoch_seconds");
    assertThat(client.getTable(db, "app").getParameters().keySet())
        .noneMatch(key -> key.startsWith("dynamodb.query."));
    Map<String, Integer> fitted = runProposals(plain);
    assertThat(fitted)
        .hasToString(
            "{app_order=4, app_order_gsi1=3, app_order_line=1, app_profile=2, app_session=3,"
                + " app_v=2}");
    assertThat(columns("app_session")).contains("expires timestamp");
    assertThat(run("source add DB.again" + ORDERS + " --json").succeeds().json().has("proposals"))
        .isFalse();
  }

  /** Runs each command as a shell reads it. Gives the number of sampled rows of each source. */
  private Map<String, Integer> runProposals(Run run) {
    Map<String, Integer> fitted = new TreeMap<>();
    for (JsonNode command : run.json().get("proposals")) {
      List<String> words = shellWords(command.asText() + " --json");
      fitted.put(
          words.get(2).substring(db.length() + 1),
          Run.of(words).succeeds().json().get("fittingItems").asInt());
    }
    return fitted;
  }

  private static List<String> shellWords(String command) {
    return Run.of(new ProcessBuilder("sh", "-c", "printf '%s\\n' " + command))
        .out()
        .lines()
        .skip(1)
        .toList();
  }

  @Test
  void theProposedFileHoldsTheSourcesOfTheProposedCommands() throws Exception {
    Run plain = run("source add DB.app --table App --mapping kind:type --json").succeeds();
    JsonNode notes = plain.json().get("notes");
    String command = notes.get(notes.size() - 1).asText();
    assertThat(command).endsWith(" > app.yaml");
    Run printed = Run.of(shellWords(command.replace(" > app.yaml", "")));
    Path file = Files.writeString(folder.resolve("app.yaml"), printed.out());

    assertThat(run("apply --check -f", file).status()).isEqualTo(3);
    runProposals(plain);
    run("source remove DB.app").succeeds();
    run("apply --check --prune -f", file).succeeds();
    Files.writeString(
        file,
        runWithoutWrites("source propose DB.app --table App --mapping kind:type --json").out());
    run("apply --check --prune -f", file).succeeds();
  }

  /** The emulator knows no TTL, so a server before it answers for that. */
  @Test
  void proposalsLeaveOutExpiredItemsIfTheTtlAttributeMayBeRead() throws Exception {
    long now = Instant.now().getEpochSecond();
    dynamoTable(
        "{'pk': {'S': 'gone'}, 'expires': {'N': '" + (now - 9999) + "'}}",
        "{'pk': {'S': 'live'}, 'expires': {'N': '" + (now + 9999) + "'}}");
    try (LoopbackHttp dynamoDb =
        new LoopbackHttp() {
          @Override
          Reply answer(HttpExchange exchange, byte[] body) throws IOException {
            String operation =
                exchange.getRequestHeaders().getFirst("X-Amz-Target").split("\\.")[1];
            return new Reply(
                200,
                operation.equals("DescribeTimeToLive")
                    ? "{\"TimeToLiveDescription\": {\"TimeToLiveStatus\": \"ENABLED\","
                        + " \"AttributeName\": \"expires\"}}"
                    : catalog.emulator.call(operation, (ObjectNode) FakeGlue.JSON.readTree(body)));
          }
        }) {
      List<String> words = Run.words("source add " + db + ".a --json --table " + db);
      words.addAll(catalog.options());
      words.addAll(List.of("--conf", "dynamodb.endpoint=" + dynamoDb.endpoint()));
      assertThat(runProposals(Run.of(words).succeeds("1 of them expired"))).hasToString("{a=1}");
      assertThat(columns("a")).containsExactly("pk string", "expires timestamp");
    }
    catalog.emulator.weather("fault=deny on=DescribeTimeToLive");
    assertThat(run("source add DB.b --table App").succeeds().out()).doesNotContain("TTL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dynamodb.query.template.SK=ORDER#{id | true",
        "dynamodb.query.template.SK={pk}{total} | true",
        "dynamodb.query.template.SK=ORDER#{absent} | false",
        "dynamodb.query.format.total=gzip | false",
        "dynamodb.query.format.total=epoch_nanos | true",
        "dynamodb.query.format.absent=json | true",
        "dynamodb.query.where=total > ? | true",
        "dynamodb.query.where=absent = 1 | true"
      })
  void refusesAWrongPropertyByItsName(String property, boolean alsoWhenInferring) {
    String name = property.split("=")[0];
    runWithoutWrites("source add DB.s --table App --columns pk:string,total:int --set", property)
        .fails(name);
    if (alsoWhenInferring) {
      runWithoutWrites("source add DB.s --table App --set", property).fails(name);
    }
    runWithoutWrites("defaults set", property).fails(name);
  }

  @Test
  void aTemplateKeepsItsDollarAndItsAttributesCase() throws Exception {
    run("source add DB.s --table App --columns price:int --set"
            + " DynamoDB.Query.Template.Attribute=US${price}")
        .succeeds();
    assertThat(client.getTable(db, "s").getParameters())
        .containsEntry("dynamodb.query.template.Attribute", "US${price}");
  }

  @Test
  void doctorWarnsWhenNothingFitsOrExpires() throws Exception {
    assertThat(
            findings(
                doctorOf("--table App --set dynamodb.query.template.PKK=CUST#{cust}", "cust string")
                    .succeeds(),
                "WARN"))
        .anyMatch(line -> line.matches(".*no item in a sample of 12.*Did you mean PK.*"));
    assertThat(
            findings(
                doctorOf(
                        "--table App --set dynamodb.query.ttl.attribute=expire",
                        "pk string, sk string")
                    .succeeds(),
                "WARN"))
        .singleElement()
        .asString()
        .contains("Did you mean expires?");
  }

  @Test
  void doctorFailsAKeyThatALookupWouldMiss() throws Exception {
    assertThat(
            findings(
                doctorOf("--table legacy --set dynamodb.query.on.mismatch=null", "id bigint")
                    .fails("failed"),
                "FAIL"))
        .anyMatch(line -> line.contains("a lookup spells \"8\"") && line.contains("008"));
    assertThat(
            findings(
                doctorOf("--table ticks", "device string, taken timestamp").fails("failed"),
                "FAIL"))
        .anyMatch(
            line -> line.contains("would miss") && line.contains("format.taken=epoch_millis"));
    assertThat(
            findings(
                doctorOf("--table readings", "device string, taken date").fails("failed"), "FAIL"))
        .anyMatch(
            line -> line.contains("would miss") && line.contains("dynamodb.query.format.taken"));
  }

  @Test
  void doctorNamesTheFormatOfATimeKeyOrSaysThatItHasNone() throws Exception {
    String only = "--table readings --set dynamodb.query.where=device=";
    assertThat(
            findings(
                doctorOf(only + "'even'", "device string, taken timestamp").succeeds(), "WARN"))
        .singleElement()
        .asString()
        .contains("dynamodb.query.format.taken=", "yyyy-MM-dd'T'HH:mm:ss'Z'");
    assertThat(
            findings(
                doctorOf(only + "'mixed'", "device string, taken timestamp").succeeds(), "WARN"))
        .singleElement()
        .asString()
        .contains("has no format", "dynamodb.query.format.taken")
        .doesNotContain("ORDER BY");
  }
}

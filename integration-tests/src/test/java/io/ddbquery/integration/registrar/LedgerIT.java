package io.ddbquery.integration.registrar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ddbquery.aws.auth.CredentialContext;
import io.ddbquery.aws.dynamodb.DynamoDbClient;
import io.ddbquery.core.ledger.Account;
import io.ddbquery.core.ledger.Demand;
import io.ddbquery.core.ledger.Ledger;
import io.ddbquery.core.ledger.LedgerClient;
import io.ddbquery.core.ledger.LedgerUpdate;
import io.ddbquery.core.ledger.Reader;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.core.settings.SettingsLevel;
import io.ddbquery.core.time.NanoClock;
import io.ddbquery.core.value.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The ledger's commands and checks. None of it depends on the kind of catalog. */
class LedgerIT extends OwnCatalogContract {
  private static final String SETTING = "dynamodb.query.ledger.table";
  private static final Map<String, String> KEYS =
      Map.of("dynamodb.awsAccessKeyId", "dummy", "dynamodb.awsSecretAccessKey", "dummy");

  private JsonNode ask(String operation, String table) {
    return catalog.emulator.call(
        operation, new ObjectMapper().createObjectNode().put("TableName", table));
  }

  private DynamoDbClient connect() {
    Map<String, String> session = new HashMap<>(KEYS);
    session.put("dynamodb.endpoint", catalog.emulator.endpoint());
    session.put("dynamodb.region", "us-east-1");
    return new DynamoDbClient(
        Settings.resolve(List.of(SettingsLevel.session(session))),
        new CredentialContext(session::get, null, getClass().getClassLoader()));
  }

  @Test
  void aReturnThatArrivesTwiceCountsOnce() {
    try (DynamoDbClient client = connect()) {
      LedgerClient stuttering =
          new LedgerClient() {
            @Override
            public Item update(String ledger, LedgerUpdate update) {
              Item first = client.update(ledger, update);
              if (update.assignments.containsKey(LedgerUpdate.RECEIPT)) {
                assertThatThrownBy(() -> client.update(ledger, update))
                    .hasMessageContaining("ConditionalCheckFailed");
              }
              return first;
            }

            @Override
            public long epochMillis() {
              return client.epochMillis();
            }
          };
      Ledger ledger = new Ledger("ledger", stuttering, NanoClock.SYSTEM, 0, new Random(1));
      Account returning = new Account(ledger, "q", "Orders");
      returning.post(100, 0);
      returning.post(70, 70);
      assertThat(new Account(ledger, "q", "Orders").post(1, 0).taken).isEqualTo(70);
    }
  }

  @Test
  void createMakesTheTableOnceAndTakesNoOtherOver() {
    run("ledger create made --dry-run").succeeds("Would create ledger made");
    run("ledger show made").fails("no table made", "ledger create made");
    run("ledger create made").succeeds("Created ledger made", "TTL=expires", SETTING + "=made");
    assertThat(
            ask("DescribeTable", "made").at("/Table/KeySchema").findValuesAsText("AttributeName"))
        .containsExactly("id");
    run("ledger create made").succeeds("Nothing to do");
    run("ledger show made").succeeds("No query is reading");

    run("ledger create events").fails("only the string partition key id");
    run("ledger create customers").fails("not a ledger's");
    assertThat(run("ledger create x").status()).isEqualTo(2);
  }

  @Test
  void showListsWhoIsReadingUntilTheyWithdraw() {
    run("ledger create busy").succeeds();
    try (DynamoDbClient client = connect()) {
      Ledger ledger = new Ledger("busy", client, NanoClock.SYSTEM, 0, new Random(1));
      String table = "arn:aws:dynamodb:us-east-1:111122223333:table/Orders/index/by_day";
      Demand demand = new Demand(ledger, new Reader(table, "q :v0 #1", "ann"), 200, 1);
      assertThat(demand.claim(1, 12.5)).isEqualTo(200);
      assertThat(run("ledger show busy --json").succeeds().json().get("readers").toString())
          .isEqualTo(
              """
              [{"table":"Orders/index/by_day","user":"ann","query":"q :v0 #1","tasks":1,"rate":12.5}]\
              """);
      demand.withdraw(false);
      run("ledger show busy").succeeds("No query is reading");
    }
  }

  @Test
  void doctorChecksTheLedgerAndExportKeepsIt() throws Exception {
    registerAlone();
    run("source add DB.c --table customers --set " + SETTING + "=checked").succeeds();
    assertThat(run("doctor").fails("1 check failed").out()).contains("ledger create checked");
    run("ledger create checked").succeeds();
    run("doctor").succeeds("ledger checked", "can be written", "All checks passed");
    assertThat(ask("Scan", "checked").get("Count").asInt()).isZero();
    run("export").succeeds(SETTING + ": checked");

    catalog.emulator.weather("fault=deny on=UpdateItem");
    assertThat(run("doctor").fails("1 check failed").out())
        .contains("Allow dynamodb:UpdateItem on the table.");
    catalog.emulator.weather("fault=deny on=DescribeTimeToLive");
    run("doctor").succeeds("can be written");
    catalog.emulator.weather("");
    run("source add DB.wrong --table customers --set " + SETTING + "=events").succeeds();
    assertThat(run("doctor DB.wrong").fails("1 check failed").out())
        .contains("only the string partition key id");
  }
}

package io.ddbquery.registrar.propose;

import static org.assertj.core.api.Assertions.assertThat;

import io.ddbquery.core.read.IndexSchema;
import io.ddbquery.core.read.KeyAttribute;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.core.value.Item;
import io.ddbquery.core.value.Value;
import io.ddbquery.registrar.infer.InferredSource;
import io.ddbquery.registrar.infer.Sample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProposalsTest {
  /** An item such as {@code PK=a n:7}, in which a colon makes a number. */
  private static Item item(String text) {
    String[] pairs = text.split(" ");
    return new Item(
        Stream.of(pairs).map(pair -> pair.split("[=:]")[0]).toArray(String[]::new),
        Stream.of(pairs)
            .map(
                pair ->
                    pair.matches("[^=]*:.*")
                        ? Value.parseNumber(pair.split(":")[1])
                        : Value.string(pair.split("=")[1]))
            .toArray(Value[]::new));
  }

  /** Keys such as {@code status due:}, in which a colon makes a number. */
  private static IndexSchema index(@Nullable String name, String keys, long count) {
    String[] names = keys.split(" ");
    return new IndexSchema(
        name,
        name != null,
        IntStream.range(0, names.length)
            .mapToObj(
                n ->
                    new KeyAttribute(
                        names[n].replace(":", ""),
                        names[n].endsWith(":") ? Value.Type.N : Value.Type.S,
                        n == 0))
            .toList(),
        null,
        0,
        true,
        0,
        count);
  }

  /** The table's keys come first, and then those of the indexes i1, i2 and so on, after commas. */
  private static Proposals proposals(String keys, Map<String, String> own, List<Item> items) {
    String[] each = keys.split(", ");
    TableSchema table =
        new TableSchema(
            "T",
            index(null, each[0], 0),
            IntStream.range(1, each.length).mapToObj(n -> index("i" + n, each[n], 0)).toList());
    return proposals(new Sample(table, table.primary, items, true), own);
  }

  private static Proposals proposals(Sample sample, Map<String, String> own) {
    Map<String, String> settings = new HashMap<>(own);
    settings.put("dynamodb.table.name", "Things");
    return new Proposals(
        new InferredSource(new CatalogTable("db", "t", Map.of(), settings), List.of()),
        sample,
        Optional.of("ttl"));
  }

  private static List<Proposal> proposed(String keys, String... items) {
    return proposals(keys, Map.of(), Stream.of(items).map(ProposalsTest::item).toList()).all();
  }

  /** Each proposal's name and settings, without the table and its TTL attribute. */
  private static List<String> said(String keys, String... items) {
    return proposed(keys, items).stream()
        .map(
            proposal ->
                proposal.settings.entrySet().stream()
                    .filter(each -> !each.getKey().matches(".*(table.name|ttl.attribute)"))
                    .map(each -> each.toString().replaceFirst("dynamodb.query.(template.)?", ""))
                    .collect(Collectors.joining(" ", proposal.name + ": ", "")))
        .toList();
  }

  /** Each item is its keys with a space between them. */
  private static List<String> templates(String names, String... items) {
    String[] keys = names.split(" ");
    List<Item> sample =
        Stream.of(items)
            .map(
                item ->
                    new Item(
                        keys, Stream.of(item.split(" ")).map(Value::string).toArray(Value[]::new)))
            .toList();
    return proposals(names, Map.of(), sample).all().stream()
        .map(
            proposal ->
                Stream.of(keys)
                    .map(key -> proposal.settings.get("dynamodb.query.template." + key))
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" ")))
        .filter(templates -> !templates.isEmpty())
        .toList();
  }

  @Test
  void anEpochPartIsAPaddedTimeAndPartsAreNamedAfterTheirAttributes() {
    String[] items = {
      "PK=CUST#c1 SK=INVOICE#1709251200000#i1 customerId=c1 issuedAt:1709251200000 paid:1709251300",
      "PK=CUST#c2 SK=INVOICE#1709251238000#i2 customerId=c2 issuedAt:1709251238000"
          + " userId:1709251301"
    };
    assertThat(said("PK SK", items))
        .containsExactly(
            "t_invoice: PK=CUST#{customerid} SK=INVOICE#{issuedat:13}#{invoice_id}"
                + " format.issuedat=epoch_millis format.paid=epoch_seconds");
    assertThat(proposed("PK SK", items).get(0).draft.columns)
        .hasToString(
            "{customerid=string, issuedat=timestamp, invoice_id=string, paid=timestamp,"
                + " userid=bigint}");
    assertThat(said("PK SK", "PK=CUST#c1 SK=INVOICE#1709251200#i1"))
        .containsExactly(
            "t_invoice: PK=CUST#{cust_id} SK=INVOICE#{invoice_time:10}#{invoice_id}"
                + " format.invoice_time=epoch_seconds");
  }

  @Test
  void anAttributeLendsItsNameOnlyWhereThatChangesNoneOfItsValues() {
    assertThat(said("PK", "PK=LINE#1 quantity:1")).containsExactly("t_line: PK=LINE#{line_id}");
    assertThat(said("PK", "PK=V#2 version:2", "PK=V#10 version:10"))
        .containsExactly("t_v: PK=V#{version_text}");
    assertThat(said("PK", "PK=AREA#02134 zip=02134", "PK=AREA#90210 zip=90210"))
        .containsExactly("t_area: PK=AREA#{zip}");
    assertThat(said("PK", "PK=AT#2024-01-02 created=2024-01-02 updated=2024-01-02"))
        .containsExactly("t_at: PK=AT#{at_date}");
    assertThat(said("PK", "PK=ORDER#a order_id=b"))
        .containsExactly("t_order: PK=ORDER#{order_id_2}");
  }

  @Test
  void anIndexOfAllItemsGetsTemplatesAndASparseOneASource() {
    assertThat(
            said(
                "PK SK, GSI1PK GSI1SK, team due:, SK PK",
                "PK=U#a SK=ORDER#2024-01-02 GSI1PK=STATE#open GSI1SK=2024-01-02 state=open",
                "PK=U#b SK=ORDER#2024-01-03 GSI1PK=STATE#paid GSI1SK=2024-01-03 state=paid team=x"
                    + " due:3"))
        .containsExactly(
            "t_order: PK=U#{u_id} SK=ORDER#{order_date} GSI1PK=STATE#{state} GSI1SK={order_date}",
            "t_order_i2: PK=U#{u_id} SK=ORDER#{order_date} GSI1PK=STATE#{state}"
                + " GSI1SK={order_date} team={team*} where=`due` IS NOT NULL");
  }

  /** The counts are those of DescribeTable. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, t_job t_job_i1",
    "3, 2, t_job t_job_i1",
    "1, 1, t_job t_job_i1",
    "3, 3, t_job"
  })
  void anIndexThatMayBeSparseOutsideTheSampleHasItsOwnSource(
      long inTable, long inIndex, String names) {
    TableSchema table =
        new TableSchema(
            "T",
            index(null, "PK", inTable),
            List.of(index("i1", "G", inIndex), index("i2", "email", 0)));
    List<Item> items =
        List.of(item("PK=JOB#1 G=STATE#open email=a@b"), item("PK=JOB#2 G=STATE#paid email=c@d"));
    List<Proposal> all = proposals(new Sample(table, table.primary, items, false), Map.of()).all();
    assertThat(all).map(proposal -> proposal.name).containsExactly(names.split(" "));
    assertThat(all.get(all.size() - 1).settings)
        .containsEntry("dynamodb.query.template.G", "STATE#{state_id}");
    assertThat(all.get(0).settings.containsKey("dynamodb.query.template.G"))
        .isEqualTo(all.size() == 1);
  }

  @Test
  void aWordInAnIndexKeyThatMayBeAValueIsNoTag() {
    assertThat(
            said(
                "PK, GSI1PK GSI1SK, email",
                "PK=JOB#1 GSI1PK=acme#1x GSI1SK=OPEN#a status=OPEN email=a@b",
                "PK=JOB#2 GSI1PK=acme#2x GSI1SK=OPEN#b status=OPEN email=c@d"))
        .containsExactly(
            "t_job: PK=JOB#{job_id} GSI1PK={gsi1pk_id}#{gsi1pk_id_2} GSI1SK={status}#{gsi1sk_id}");
  }

  @Test
  void anEntityLeavesOutAnotherWhoseTagFitsItsPart() {
    assertThat(said("PK SK", "PK=D#1 SK=1709251200", "PK=D#1 SK=1709251201", "PK=D#1 SK=METADATA"))
        .containsExactly(
            "t_d: PK=D#{d_id} SK={sk} where=`sk` <> \"METADATA\"",
            "t_metadata: PK=D#{d_id} SK=METADATA");
  }

  @Test
  void theUsersConditionKeepsItsMeaning() {
    Proposal proposal =
        proposals(
                "PK",
                Map.of("dynamodb.query.where", "at > 1709251200"),
                List.of(
                    item("PK=E#1709251200 at:1709251200"), item("PK=E#1709251201 at:1709251201")))
            .all()
            .get(0);
    assertThat(proposal.draft.columns).containsEntry("at", "bigint");
    assertThat(proposal.draft.rows.items).hasSize(1);
  }

  /** Each item is drawn with its entity in {@code kind}, which no proposal looks at. */
  @Test
  void everyProposalHasJustTheLiveItemsOfItsEntity() {
    List<String> keys =
        List.of("PROFILE", "%s", "ORDER#%s", "ORDER#%s#LINE#%s", "%s#%s", "#META#%s");
    List<String> indexKeys = List.of("ALL", "%s", "STATE#%s", "%s#%s", "BY#%s#%s");
    long now = Instant.now().getEpochSecond();
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<Item> items = new ArrayList<>();
      for (int kind = 0; kind < keys.size(); kind++) {
        String form =
            List.of("x%d", "%05d", "17092512%02d000", "2024-01-%02d").get(random.nextInt(4));
        String indexKey = indexKeys.get(random.nextInt(indexKeys.size()));
        int share = random.nextInt(3);
        for (int n = random.nextInt(6); n > 0; n--) {
          String value = form.formatted(n);
          String other = form.formatted(1 + random.nextInt(3));
          items.add(
              item(
                  "PK=CUST#c%d kind:%d SK=".formatted(random.nextInt(3), kind + 100)
                      + keys.get(kind).formatted(value, other)
                      + (random.nextInt(2) < share ? " G=" + indexKey.formatted(other, value) : "")
                      + (random.nextBoolean() ? " copy=" + other : "")
                      + (random.nextBoolean() ? " n:" + n : "")
                      + (random.nextInt(3) == 0 ? " ttl:" + (now + 9999 - 19998L * (n % 2)) : "")));
        }
      }
      Set<List<Item>> expected = new HashSet<>();
      for (List<Item> entity :
          items.stream().collect(Collectors.groupingBy(item -> item.get("kind"))).values()) {
        for (List<String> needed : List.of(List.<String>of(), List.of("G"), List.of("G", "n"))) {
          expected.add(
              entity.stream()
                  .filter(item -> needed.stream().allMatch(name -> item.indexOf(name) >= 0))
                  .filter(
                      item ->
                          item.indexOf("ttl") < 0 || item.get("ttl").decimal().longValue() > now)
                  .toList());
        }
      }
      expected.remove(List.of());
      assertThat(
              proposals("PK SK, G SK, G n:", Map.of(), items).all().stream()
                  .map(proposal -> proposal.draft.rows.items)
                  .filter(rows -> !rows.isEmpty())
                  .collect(Collectors.toSet()))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  @Test
  void tellsTagsFromValues() {
    assertThat(
            templates(
                "PK SK",
                "USER#ann #PROFILE#ann",
                "USER#bo #PROFILE#bo",
                "USER#bo ORDER#2024-01-02#007#LINE#OPEN"))
        .containsExactly(
            "USER#{user_id} #PROFILE#{profile_id}",
            "USER#{user_id} ORDER#{order_date}#{order_id:3}#LINE#{line_id}");
  }

  @Test
  void aPartIsOneColumnOnlyWhereItsValuesAgree() {
    assertThat(templates("PK SK", "c#1 c#1", "c#2 c#2", "u#1 u#2"))
        .containsExactly("c#{c_id} c#{c_id}", "u#{u_id} u#{u_id_2}");
  }

  @Test
  void aKeyThatIsNamedAfterItsPartsHasNoTags() {
    assertThat(
            templates(
                "DeviceID State#Date",
                "d#1 NORMAL#2020-04-24T14:55:00",
                "d#1 WARNING1#2020-04-24T14:40:00"))
        .containsExactly("d#{d_id} {state}#{date}");
  }

  @Test
  void constantSortKeysAreEntities() {
    assertThat(templates("id kind", "1 PROFILE", "2 PROFILE", "1 SETTINGS"))
        .containsExactly("{id} PROFILE", "{id} SETTINGS");
  }

  @Test
  void plainValuesAreNoDesign() {
    assertThat(templates("id", "ALPHA", "BETA", "c1")).isEmpty();
    assertThat(templates("id currency", "1 USD", "2 USD", "1 EUR")).isEmpty();
    assertThat(templates("id", "12#34", "56#78")).isEmpty();
    assertThat(
            templates(
                "id",
                IntStream.range(0, 40)
                    .mapToObj(n -> "a".repeat(n + 1) + "#1")
                    .toArray(String[]::new)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1700000000 1800000000.5, epoch_seconds",
    "1700000000000, epoch_millis",
    "1700000000000000, epoch_micros",
    "1700000000 1700000000000,",
    "1700000000 7,",
    "20240301,",
    "5551234567,"
  })
  void anEpochTimeHasOneUnitAndLiesInThisCentury(String numbers, String format) {
    assertThat(EpochTimes.formatOf(Stream.of(numbers.split(" ")).map(Value::parseNumber)))
        .isEqualTo(Optional.ofNullable(format));
  }
}

package io.ddbquery.hive.plain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From SQL to the text that Hive is given. The cases of hive-joins run such text on engines. */
class RewriteTest {
  private static final String EXISTS =
      "select nr from orders o where exists (select 1 from events e where e.cust = o.cust%s)";

  private final Rewriter rewriter = new Rewriter();

  @Test
  void aJoinToOneTableBecomesALateralView() {
    assertThat(
            rewriter.text("select o.nr, p.name from orders o left join people p on p.id = o.cust"))
        .isEqualTo(
            "select o.nr, p.name from orders o LATERAL VIEW OUTER"
                + " ddb_query('SELECT id, name FROM db.people WHERE id = ?', (o.cust)) p");
  }

  @Test
  void anInnerJoinKeepsWhatTheCallCannotApply() {
    assertThat(
            rewriter.text(
                "select nr from orders o join events e on e.cust = o.cust and e.kind rlike o.kind"
                    + " where seq > 2"))
        .isEqualTo(
            "select nr from orders o LATERAL VIEW ddb_query('SELECT cust, seq, kind FROM db.events"
                + " WHERE cust = ? AND seq > ?', (o.cust), (2)) e"
                + " where (e.cust = o.cust) AND (e.kind rlike o.kind) AND (seq > 2)");
  }

  @Test
  void aJoinBackReadsEachKeyOnceWithinTheWidestBounds() {
    assertThat(
            rewriter.text(
                "select nr from orders o join events e on e.cust = o.cust and e.seq > o.nr where"
                    + " o.kind = 'x' order by price"))
        .contains(
            "WHERE cust = ? AND seq > ?', k0, k1)",
            "SELECT k0, min(k1) AS k1 FROM (SELECT (o.cust) AS k0, (o.nr) AS k1 FROM orders o"
                + " WHERE (o.kind = 'x')) ddb_rows GROUP BY k0",
            "e on e.cust = o.cust and e.seq > o.nr");
  }

  @Test
  void constantsServeAllRowsWithOneLookup() {
    assertThat(
            rewriter.text(
                "select name from orders o, people p where p.id = o.cust and p.id = 'c1'"))
        .contains("WHERE id = ?', ('c1'))")
        .doesNotContain("ddb_keys", "LATERAL");
  }

  @Test
  void aConstantAndARowMakeOneKey() {
    assertThat(
            rewriter.text("select 1 from cells where area = 'a' and nr in (select nr from orders)"))
        .contains("WHERE nr = ? AND area = ?', k0, ('a'))", "SELECT ddb_in.nr AS k0");
  }

  @Test
  void aRangeWhoseRowsCannotBeHadIsLeftOut() {
    assertThat(
            rewriter
                .keepingTree()
                .calls(
                    "select 1 from orders o join (select nr from orders limit 1) l"
                        + " join events e on e.cust = o.cust and e.seq > l.nr"))
        .containsExactly("SELECT cust, seq FROM db.events WHERE cust = ?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select nr from orders o where exists (select 1 from events e where e.cust = o.cust) | cust = ? LIMIT 1
          select nr from orders o where not exists (select * from events e where e.cust = o.cust and e.kind = 'a') | cust = ? AND kind = ? LIMIT 1
          select nr from orders o left semi join events e on e.cust = o.cust and e.seq > 2 and o.nr > 0 | seq > ? AND cust = ? LIMIT 1
          select nr from orders where cust in (select cust from events) | cust = ? LIMIT 1
          select seq from events where cust in ('a', 'b') limit 5 | cust IN (?, ?) LIMIT 5
          """)
  void aLimitIsPushed(String sql, String end) {
    assertThat(rewriter.calls(sql)).singleElement().asString().endsWith(" WHERE " + end);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " and e.kind = o.kind",
        " and e.kind rlike 'a'",
        " and e.seq = '1'",
        " and (e.seq = 1 or e.kind = 'a')",
        " group by e.cust having count(*) > 1"
      })
  void oneItemMayNotBeEnoughForExists(String rest) {
    assertThat(rewriter.calls(EXISTS.formatted(rest)))
        .singleElement()
        .asString()
        .doesNotContain("LIMIT");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select nr from orders where nr in (select seq from events where cust = 'a')",
        "select nr from orders where 'a' not in (select kind from events where cust = 'a')",
        "select nr from orders where exists (select sum(seq) from events where cust = 'a')",
        "select distinct kind from events where cust = 'a' limit 2",
        "select seq from events where cust = 'a' order by kind limit 2",
        "select count(*) from events where cust = 'a' limit 2"
      })
  void everyItemCounts(String sql) {
    assertThat(rewriter.calls(sql)).singleElement().asString().doesNotContain("LIMIT");
  }

  @Test
  void aPolicyKeepsTheLimitAboveIt() {
    assertThat(new Rewriter().filter("events", "seq > 1").calls(EXISTS.formatted("")))
        .containsExactly("SELECT cust, seq FROM db.events WHERE cust = ?");
    assertThat(rewriter.mask("events.kind", "'a'").calls(EXISTS.formatted(" and e.kind = 'a'")))
        .containsExactly("SELECT cust, kind FROM db.events WHERE cust = ?");
  }

  @Test
  void aMaskedKeyIsRefused() {
    assertThatThrownBy(
            () -> rewriter.mask("people.id", "'a'").text("select 1 from people where id = 'a'"))
        .hasMessageContaining("it is masked for you");
  }

  @Test
  void aListTooLongForOneLookupBecomesRows() {
    String list = IntStream.rangeClosed(0, 10_000).mapToObj(String::valueOf).collect(joining(","));
    assertThat(rewriter.text("select 1 from cells where area = 'a' and nr in (" + list + ")"))
        .contains(
            "WHERE nr = ? AND area = ?', k0, ('a'))",
            "explode(array((0), (1), ",
            "(10000))) AS k0");
  }

  @Test
  void withoutAKeyThereIsAPreviewAScanOrARefusal() {
    assertThat(rewriter.calls("select name from people limit 3"))
        .containsExactly("SELECT name FROM db.people USE SCAN PREVIEW LIMIT 3");
    assertThatThrownBy(() -> rewriter.text("select name from people where name = 'a'"))
        .hasMessageContaining("db.people is read by key, and needs its partition key id (string)");
    assertThat(rewriter.set("dynamodb.query.scan", "allow").text("select count(*) from people"))
        .contains("'SELECT id FROM db.people USE SCAN SEGMENT ? OF ?', part, 8)", "space(7)");
  }

  /** Spark's rule has the same two answers. */
  @Test
  void aPreviewPassesAFilterWithASubqueryButNoExplode() {
    assertThat(
            rewriter.calls("select id from people where name in (select cust from orders) limit 3"))
        .containsExactly("SELECT id, name FROM db.people USE SCAN PREVIEW");
    assertThatThrownBy(() -> rewriter.text("select explode(split(name, ',')) from people limit 3"))
        .hasMessageContaining("read by key");
  }

  @Test
  void aLargeScanIsSharedAmongTasks() {
    rewriter.set("dynamodb.query.scan", "allow").set("dynamodb.query.tasks", "3");
    assertThat(rewriter.text("select count(*) from people")).contains("part, 24)", "GROUP BY part");
  }

  @Test
  void whereAScanIsDeniedEachDistinctKeyIsLookedUpOnce() {
    assertThat(
            rewriter
                .set("dynamodb.query.scan", "cheaper")
                .text("select name from orders o join people p on p.id = o.cust"))
        .contains("GROUP BY k0")
        .doesNotContain("LATERAL", "SCAN");
  }

  @Test
  void underMasksASourceInASubqueryIsStillReadOnce() {
    assertThat(
            rewriter
                .keepingTree()
                .text(
                    "select 1 from people where id in (select kind from events where cust = 'a')"))
        .contains("ddb_query_once_0 = SELECT cust, kind FROM db.ddb_query_view_0 events")
        .contains("FROM (select kind from db.ddb_query_once_0 events where cust = 'a') ddb_in");
  }

  @Test
  void aValueThatEqualsManyKeysIsRefused() {
    assertThatThrownBy(() -> rewriter.text("select 1 from orders o join people p on p.id = o.nr"))
        .hasMessageContaining("compares id with a value of type bigint");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select cust from orders limit 1",
        "select cust from orders group by cust having sum(price) > 1",
        "select cust, stddev(nr) s from orders group by cust having s > 1",
        "select cust from (select cust, avg(price) a from orders group by cust) t where a > 1"
      })
  void keysThatCanDifferAreNotComputedTwice(String rows) {
    assertThat(rewriter.text(semiJoin(rows, "")))
        .containsOnlyOnce(rows)
        .startsWith("ddb_query_once_0 = SELECT cust FROM (");
    assertThatThrownBy(() -> rewriter.keepingTree().text(semiJoin(rows, "")))
        .hasMessageContaining("can differ each time");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select p.name from (select cust from orders limit 1) k join people p on p.id = k.cust",
        "select name from people where id in (select cust from orders limit 1)"
      })
  void aDeleteComputesASubqueryThatCanDifferOnce(String subquery) {
    String delete = "delete from orders where kind in (" + subquery + ")";
    assertThat(rewriter.text(delete)).containsOnlyOnce("limit 1").contains("ddb_query_once_0 = ");
    assertThatThrownBy(() -> rewriter.keepingTree().text(delete))
        .hasMessageContaining("can differ each time");
  }

  @Test
  void aFloatingSumThatChoosesNoKeyDoesNoHarm() {
    String rows = "select cust, sum(price) total from orders group by cust having sum(nr) > 1";
    assertThat(rewriter.text(semiJoin(rows, " where k.total > 5")))
        .contains("having sum(nr) > 1) k) ddb_rows");
  }

  private static String semiJoin(String rows, String where) {
    return "select 1 from (" + rows + ") k left semi join people p on p.id = k.cust" + where;
  }
}

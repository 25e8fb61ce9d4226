package io.ddbquery.spark.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.core.call.StatementParser;
import io.ddbquery.core.plan.Criteria;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Scala;
import io.ddbquery.spark.common.PlannedCall;
import io.ddbquery.spark.share.WithInput;
import io.ddbquery.spark.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.SimpleTestOptimizer;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.Range$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From SQL to the rewritten plan, with Spark's analyzer and optimizer but no running Spark. */
class PlainSqlRuleTest {
  private static final Analyzer ANALYZER =
      new Analyzer(
          new SessionCatalog(
              new InMemoryCatalog(new SparkConf(), new Configuration(false)),
              FunctionRegistry$.MODULE$.builtin()));

  private static final String ORDERS =
      "(select cast(id as string) as cust, id as seq from orders) o";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select kind from events where cust = 'c1' | INNER cust =
          select kind from events where cust in ('a', 'b') and seq > 3 and kind = 'x' | INNER cust IN, seq >
          select kind from events where (cust = 'a' and seq = 1) or (cust = 'b' and seq = 2) | INNER cust IN, seq IN
          select kind from events where cust = 'c1' and kind = 'x' limit 5 | INNER cust =, kind = limit 5
          select kind from events where cust = 'c1' and length(kind) = 1 limit 5 | INNER cust =
          select kind from events where cust = 'c1' and rand() < 0.5 limit 5 | INNER cust =
          select kind from events where cust = 'c1' order by kind limit 5 | INNER cust =
          select kind from events limit 5 | INNER scan limit 5
          select kind from $O left join events e on e.team = o.cust and due is not null | OUTER team =
          select count(*) from (select * from events limit 1001) | INNER scan limit 1001
          select kind from events limit 5 offset 3 | INNER scan limit 8
          select kind from events where length(kind) = 1 limit 5 | INNER scan
          select kind from events where array_contains(array('a', 'b'), cust) | INNER cust IN
          select kind from events where coalesce(cust, '?') = 'a' | INNER cust =
          select e.kind from $O join (select nvl(cust, '?') id, kind from events) e on e.id = o.cust | INNER cust =
          select e.kind from $O join events e on array_contains(split(o.cust, ','), e.cust) | INNER cust =
          select e.kind from $O left join events e on e.cust = get(split(o.cust, ','), 1) or (e.cust is null and get(split(o.cust, ','), 1) is null) | OUTER cust =
          select e.kind from $O join events e on e.cust = o.cust | INNER cust =
          select e.kind from events e right join $O on e.cust = o.cust and e.seq <= o.seq | OUTER cust =, seq <=
          select o.seq from $O where exists (select 1 from events e where e.cust = o.cust and kind = 'x') | EXISTS cust =, kind = limit 1
          select o.seq from $O anti join events e on e.cust = o.cust and length(kind) = 1 | EXISTS cust =
          select o.seq from $O semi join events e on e.cust = o.cust and e.seq = o.seq | EXISTS cust =, seq =
          select kind from events where cust in (select cust from $O) | INNER cust =
          """)
  void becomesOneLookupAndNoJoin(String sql, String lookup) {
    LogicalPlan plan = rewrite(sql, Map.of());
    assertThat(lookupsIn(plan)).containsExactly(lookup);
    assertThat(nodes(plan)).noneMatch(Join.class::isInstance);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select kind from $C order by seq desc limit 2 | INNER cust = limit 2 desc
          select kind from $C order by seq limit 2 offset 1 | INNER cust = limit 3
          select kind from $C order by seq + 1 limit 2 | INNER cust =
          select kind from $C and seq % 2 = 0 order by seq limit 2 | INNER cust =
          select max(seq) from $C | INNER cust = limit 1 desc
          select max_by(kind, seq) from $C | INNER cust = limit 1 desc
          select min(seq), max(seq) from $C | INNER cust = limit 1; INNER cust = limit 1 desc
          select max(seq), count(*) from $C | INNER cust =
          select max(seq) filter (where kind = 'x') from $C | INNER cust =
          select max(seq), max(kind) from $C | INNER cust =
          select max(seq) from $C group by kind | INNER cust =
          select (select max(seq) from events e where e.cust = o.cust) from $O | INNER cust = limit 1 desc
          select (select max(seq) from events e where e.cust = o.cust and e.seq <= o.seq) from $O | INNER cust =, seq <= limit 1 desc
          select kind from $O join events e on e.cust = o.cust where e.seq = (select max(seq) from events x where x.cust = e.cust and x.seq <= o.seq) | INNER cust =, seq <= limit 1 desc
          select kind from $O join events e on e.cust = o.cust where e.seq = (select max(seq) from events x where x.cust = e.cust and x.kind = 'x') | INNER cust =, seq =; INNER cust =, kind = limit 1 desc
          select kind from $O join events e on e.cust = o.cust where e.seq = (select max(seq) - 1 from events x where x.cust = e.cust) | INNER cust =, seq =; INNER cust = limit 1 desc
          select kind from $O left join events e using (cust) where e.seq = (select max(seq) from events x where x.cust = o.cust) | INNER cust = limit 1 desc
          select * from $O join (select *, row_number() $W r from events) e using (cust) where r < 3 | INNER cust = limit 2 desc
          select * from $O join (select *, row_number() $W r from events) e using (cust) where r > 3 | INNER cust =
          select * from (select *, row_number() $W r, lead(kind) $W from $C) where r = 1 | INNER cust =
          select * from (select *, row_number() $W r from (select *, count(*) over () from $C)) where r = 1 | INNER cust =
          select * from (select kind, row_number() over (partition by o.seq order by e.seq desc) r from $O left join events e on e.cust = o.cust and e.seq <= o.seq) where r = 1 | OUTER cust =, seq <= limit 1 desc
          select * from (select kind, row_number() over (partition by o.seq order by e.seq desc) r from $O join events e on e.cust = o.cust and e.seq <= o.seq) where r = 1 | INNER cust =, seq <= limit 1 desc
          select * from (select kind, row_number() over (partition by o.seq order by e.seq desc) r from $O left join events e on e.cust = o.cust where kind is null or o.seq = 1) where r = 1 | OUTER cust =
          select * from (select row_number() over (partition by o.seq, upper(kind) order by e.seq desc) r from $O join events e using (cust)) where r = 1 | INNER cust =
          select * from $O join events e on e.cust = o.cust join $O2 on p.cust = e.kind order by e.seq limit 1 | INNER cust =
          """)
  void readsOnlyTheFirstItemsWhereThatLosesNoRow(String sql, String lookups) {
    String whole =
        sql.replace("$C", "events where cust = 'c1'")
            .replace("$W", "over (partition by cust order by seq desc)")
            .replace("$O2", ORDERS.replace(") o", ") p"));
    assertThat(String.join("; ", lookupsIn(rewrite(whole, Map.of())))).isEqualTo(lookups);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kind in (select cust from $O) | INNER scan
          kind not in (select cust from $O) | INNER scan
          seq = 1 or kind in (select cust from $O) | INNER scan
          exists (select 1 from events x where x.cust = e.kind) | EXISTS cust = limit 1; INNER scan
          """)
  void aLimitAboveAFilterWithASubqueryIsAPreview(String filter, String lookups) {
    LogicalPlan plan = rewrite("select seq from events e where " + filter + " limit 5", Map.of());
    assertThat(String.join("; ", lookupsIn(plan))).isEqualTo(lookups);
  }

  @Test
  void theSideThatGivesAnAggregateItsKeysIsComputedOnce() {
    LogicalPlan plan =
        rewrite(
            "select * from (select * from $O where rand() < 0.5) r"
                + " join (select cust, count(*) from events group by cust) e using (cust)",
            Map.of());
    assertThat(lookupsIn(plan)).containsExactly("INNER cust =");
    assertThat(nodes(plan)).filteredOn(Range.class::isInstance).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select (select max(seq) $X) from events t where cust = 'c1'",
        "select * from (select *, (select max(seq) $X) from events t) where cust = 'c1'",
        "select (select max(seq) $X), (select sum(seq) $X) from events t where cust = 'c1'",
        "select kind from events t where seq > (select count(*) $X) and cust = 'c1'"
      })
  void aSourceIsNotReadAgainForTheBoundOfASubquery(String sql) {
    String bounded = sql.replace("$X", "from events x where x.cust = t.kind and x.seq < t.seq");
    assertThat(lookupsIn(rewrite(bounded, Map.of())))
        .filteredOn(lookup -> !lookup.contains("seq <"))
        .containsExactly("INNER cust =");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select kind from $O join events e on e.cust = o.cust | true
          select kind from $O left join events e on e.cust = o.cust and e.seq = o.seq | true
          select kind from $O join events e on e.cust in (o.cust, 'c1') | true
          select o.seq from $O anti join events e on e.cust = o.cust | true
          select kind from events where cust in (select cust from $O) | true
          select kind from $O join events e on e.cust = o.cust and e.seq < o.seq | false
          select kind from events where cust = 'c1' | false
          """)
  void whereAScanMayBeCheaperAJoinOnEqualKeysCountsThemFirst(String sql, boolean counts) {
    LogicalPlan plan = rewrite(sql, Map.of("dynamodb.query.scan", "cheaper"));
    assertThat(lookupsIn(plan)).hasSize(1);
    assertThat(plan.toString().contains("counts the distinct keys")).isEqualTo(counts);
    assertThat(nodes(plan)).filteredOn(Range.class::isInstance).hasSizeLessThan(2);
  }

  /**
   * The step is repeated where the query has %s. In it, $N is its number and $P the one before. $C
   * closes a bracket for each.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select * from (select cust kind from $O) e0 %s | left join events e$N on e$N.cust = e$P.kind
          select * from (select cust kind from $O) e0 %s | left join (select cust, max(kind) kind from events group by cust) e$N on e$N.cust = e$P.kind
          select * from (select cust kind from $O) e0 %s | join (select cust, max(kind) kind from events group by cust) e$N on e$N.cust = e$P.kind
          select seq %s from $O | , (select sum(seq) from events e where e.cust = o.cust and kind <> 'k$N')
          select * from events where true %s and cust in (select cust from $O) | and seq in (select seq + $N from $O)
          select kind from $O left join %s events $C e on e.cust = o.cust | (select cust, if(kind = 'a$N', 'b', kind) kind from
          select kind from $O left join %s events $C e on e.cust = o.cust and e.kind <=> string(o.seq + 1) | (select cust, if(kind = 'a$N', 'b', kind) kind from
          """)
  void twiceTheStepsMakeAtMostTwiceThePlan(String query, String step) {
    int lookups = Integer.MAX_VALUE / 2;
    long size = Integer.MAX_VALUE;
    for (int count : List.of(4, 8, 16)) {
      String steps =
          IntStream.rangeClosed(1, count)
              .mapToObj(n -> step.replace("$N", "" + n).replace("$P", "" + (n - 1)))
              .collect(Collectors.joining(" "));
      LogicalPlan plan = rewrite(query.formatted(steps).replace("$C", ")".repeat(count)), Map.of());
      assertThat(lookupsIn(plan)).hasSizeBetween(1, 2 * lookups);
      assertThat(sizeOf(plan)).isLessThan(size * 5 / 2);
      lookups = lookupsIn(plan).size();
      size = sizeOf(plan);
    }
  }

  /** Its operators, and the steps of all that they compute. */
  private static long sizeOf(LogicalPlan plan) {
    return nodes(plan).stream()
        .mapToLong(
            node ->
                1 + PlanNodes.expressions(node).stream().mapToLong(PlainSqlRuleTest::sizeOf).sum())
        .sum();
  }

  private static long sizeOf(Expression expression) {
    List<Expression> operands = PlanNodes.children(expression);
    return operands.isEmpty() ? 0 : 1 + operands.stream().mapToLong(PlainSqlRuleTest::sizeOf).sum();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"cust | 'c%d'", "(cust, kind) | named_struct('cust', 'c%d', 'kind', 'x')"})
  void aLongListBecomesInputRows(String key, String value) {
    int count = StatementParser.MAX_IN_VALUES + 1;
    String list =
        IntStream.range(0, count).mapToObj(value::formatted).collect(Collectors.joining(","));
    LogicalPlan plan =
        rewrite("select seq from events where " + key + " in (" + list + ")", Map.of());
    assertThat(lookupsIn(plan)).containsExactly("INNER cust =");
    assertThat(((LocalRelation) plan.collectLeaves().head()).data().size()).isEqualTo(count);
  }

  @Test
  void aScanHasAnInputRowForEachSegment() {
    LogicalPlan plan =
        rewrite("select count(*) from events", Map.of("dynamodb.query.scan", "allow"));
    assertThat(lookupsIn(plan)).containsExactly("INNER scan");
    assertThat(((Range) plan.collectLeaves().head()).end()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from events where seq = 1 | does not give it
          select * from events order by seq limit 5 | does not give it
          select explode(split(kind, ',')) from events limit 5 | does not give it
          select * from events where team in (select cust from $O) | due IS NOT NULL
          select * from $O left join events e on e.team = o.cust | due IS NOT NULL
          select * from events e left join $O on e.cust = o.cust | does not give it
          select * from $O join events e on e.cust = o.seq | Cast the other side to string
          """)
  void isRefusedWithoutAKey(String sql, String reason) {
    assertThatThrownBy(() -> rewrite(sql, Map.of()))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContainingAll("shop.events", reason);
  }

  @Test
  void equalReadsAreEqualCalls() {
    String sql = "select kind from events where cust = 'c1'";
    LogicalPlan plan = rewrite(sql, Map.of());
    assertThat(plan.sameResult(rewrite(sql, Map.of()))).isTrue();
    assertThat(plan.sameResult(rewrite(sql, Map.of("dynamodb.region", "eu-west-1")))).isFalse();
  }

  private static LogicalPlan rewrite(String sql, Map<String, String> session) {
    LogicalPlan parsed = CatalystSqlParser$.MODULE$.parsePlan(sql.replace("$O", ORDERS));
    LogicalPlan analysed =
        ANALYZER.execute(
            parsed.transformUpWithSubqueries(Scala.everywhere(node -> resolve(node, session))));
    ANALYZER.checkAnalysis(analysed);
    return new PlainSqlRule()
        .apply(new SimpleTestOptimizer().execute(new EarlySubqueries().apply(analysed)));
  }

  private static LogicalPlan resolve(LogicalPlan node, Map<String, String> session) {
    if (!(node instanceof UnresolvedRelation table)) {
      return node;
    }
    return table.tableName().equals("events")
        ? Sources.events(session)
        : Range$.MODULE$.apply(0, 10, 1, 1);
  }

  private static List<LogicalPlan> nodes(LogicalPlan plan) {
    List<LogicalPlan> nodes = new ArrayList<>(List.of(plan));
    WithInput.below(plan).forEach(child -> nodes.addAll(nodes(child)));
    return nodes;
  }

  /** Each lookup's pairing, and what its tasks will ask of DynamoDB. */
  private static List<String> lookupsIn(LogicalPlan plan) {
    return nodes(plan).stream()
        .filter(SourceLookup.class::isInstance)
        .map(node -> describe((SourceLookup) node))
        .toList();
  }

  private static String describe(SourceLookup lookup) {
    Criteria criteria = ((PlannedCall) lookup.parts().get(0)).plan.criteria;
    String pushed =
        criteria.conditions.stream()
            .map(condition -> condition.column.name + " " + condition.operator(new Object[0]))
            .sorted()
            .collect(Collectors.joining(", "));
    return lookup.parts().get(3)
        + " "
        + (criteria.scan == null ? pushed : "scan")
        + (criteria.limit.literal == null ? "" : " limit " + criteria.limit.literal)
        + (criteria.descending.literal == Boolean.TRUE ? " desc" : "");
  }
}

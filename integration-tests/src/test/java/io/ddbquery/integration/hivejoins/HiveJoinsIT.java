package io.ddbquery.integration.hivejoins;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ddbquery.integration.cases.CaseSuite;
import io.ddbquery.integration.cases.Check;
import io.ddbquery.integration.cases.JdkTools;
import io.ddbquery.integration.cases.Selection;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.integration.manual.ManualChecks;
import io.ddbquery.integration.oracle.OracleChecks;
import io.ddbquery.integration.oracle.Syntax;
import io.ddbquery.sandbox.Project;
import io.ddbquery.sandbox.engine.Engine;
import io.ddbquery.sandbox.engine.EngineKind;
import io.ddbquery.sandbox.engine.EngineSpec;
import io.ddbquery.sandbox.engine.Metastore;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Sources read by name, through LookupJoinHook. */
class HiveJoinsIT {
  private static final String SECURITY = "org.apache.hadoop.hive.ql.security.";
  private static final String SOURCE =
      "create external table %s (id string, fullname string) tblproperties"
          + " ('dynamodb.table.name'='customers')";
  private static final List<Check> CHECKS =
      List.of(
          new Check("no-source", "the plan is the same as without the hook", HiveJoinsIT::samePlan),
          new Check("no-source", "a fault of the metastore", HiveJoinsIT::metastoreFault),
          new Check(
              "transactions", "MERGE, DELETE and the results cache", HiveJoinsIT::transactions));

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicNode> cases() {
    return Selection.engines().stream()
        .filter(kind -> !kind.isSpark())
        .map(
            kind ->
                new CaseSuite("joins", spec(kind))
                    .files("hive-joins", "plain/guard", "plain/properties")
                    .checks(CHECKS)
                    .checks(ManualChecks.all())
                    .checks(SiteChecks.all())
                    .checks(OracleChecks.on(kind, "", Syntax.JOIN))
                    .quickPass("manual", "scans")
                    .tests());
  }

  /** Each case turns authorization on for itself, and chooses its user. */
  private EngineSpec spec(EngineKind kind) {
    return EngineSpec.of(kind)
        .lookupJoinHook()
        .jar(plugins(kind))
        .setting("hive.security.authorization.manager", "example.PolicyAuthorizerFactory")
        .setting(
            "hive.security.authenticator.manager", SECURITY + "SessionStateConfigUserAuthenticator")
        .setting("hive.metastore.pre.event.listeners", "example.FailingReads")
        .setting("hive.strict.checks.type.safety", "false")
        .setting("hive.strict.checks.cartesian.product", "false")
        // Cases count keys, and a second copy of a late request would add to them.
        .setting("dynamodb.query.hedging", "false")
        .setting("hive.users.in.admin.role", "boss")
        .setting("hive.conf.restricted.list", "none")
        .setting("hive.security.authorization.sqlstd.confwhitelist", ".*");
  }

  private Path plugins(EngineKind kind) {
    Path classes = folder.resolve(kind.toString());
    Path sources = Project.file("integration-tests/src/test/plugins");
    String libraries =
        kind.classPath().stream().map(Path::toString).collect(joining(File.pathSeparator));
    JdkTools.run(
        "javac",
        List.of(
            "--release=8",
            "-proc:none",
            "-nowarn",
            "-d",
            classes.toString(),
            "-cp",
            libraries,
            sources.resolve("example/FailingReads.java").toString(),
            sources.resolve("example/PolicyAuthorizerFactory.java").toString(),
            sources
                .resolve("org/apache/hadoop/hive/dynamodb/DynamoDBStorageHandler.java")
                .toString()));
    return classes;
  }

  private static void samePlan(Stage stage) {
    Engine hive = stage.engine();
    hive.sql("create view busy as select cust from orders where seq > 1");
    hive.sql(SOURCE.formatted("hidden"));
    String query =
        "explain with hidden as (select * from dirty) select count(*) from hidden h join busy b on"
            + " b.cust = h.cust";
    List<String> withHook = hive.sql(query).lines();
    hive.sql("set hive.semantic.analyzer.hook=");
    assertThat(withHook).isNotEmpty().isEqualTo(hive.sql(query).lines());
  }

  /** The fault hits the hook's read, which is each statement's first, and spares Hive's. */
  private static void metastoreFault(Stage stage) {
    Engine hive = stage.engine();
    hive.sql(
        "create table flaky_table stored as textfile as select cust from dirty where order_id = 1");
    hive.sql(SOURCE.formatted("flaky_source"));
    hive.sql("set example.fail.next.read=true");
    assertThat(hive.sql("select cust from flaky_table").lines()).containsExactly("c1");
    assertThat(hive.log()).contains("cannot tell whether this statement names a source");
    hive.sql("set example.fail.next.read=true");
    assertThatThrownBy(() -> hive.sql("select * from flaky_source where id = 'c1'"))
        .hasMessageContaining("default.flaky_source would read as empty");
  }

  private static void transactions(Stage stage) {
    EngineKind kind = stage.engine().kind();
    try (Metastore metastore = EngineSpec.of(kind).startMetastoreWithLocks();
        Engine hive =
            EngineSpec.of(kind)
                .lookupJoinHook()
                .metastore(metastore.uri())
                .setting("hive.support.concurrency", "true")
                .setting("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager")
                .setting("hive.exec.dynamic.partition.mode", "nonstrict")
                .setting("hive.auto.convert.join", "false")
                .start(stage.emulator())) {
      hive.sql(
          stage.expand("create temporary function ddb_query as '${CLASS}' using jar '${JAR}'"));
      hive.sql(SOURCE.formatted("people"));
      hive.sql(
          "create table copy (n int, id string, name string) clustered by (n) into 1 buckets stored"
              + " as orc tblproperties ('transactional'='true')");
      hive.sql("insert into copy values (1, 'c1', null), (2, 'c2', null), (3, 'nobody', 'kept')");
      hive.sql(
          "merge into copy using people on people.id = copy.id when matched then update set name ="
              + " fullname");
      hive.sql(
          "merge into copy using default.people as p on p.id = copy.id when matched then update set"
              + " name = p.fullname");
      hive.sql(
          "delete from copy where name in (select p.fullname from people p where p.id = 'c2')");
      hive.sql(
          "merge into copy using (select * from people where id = '42') p on p.id = copy.id"
              + " when not matched then insert values (4, p.id, p.fullname)");
      assertThat(hive.sql("select name from copy").lines())
          .containsExactlyInAnyOrder("Ada", "kept", "Answer");

      // The rows that give the keys are computed once, from a snapshot of the transactional table.
      String firstRows =
          "(select id from copy order by id limit 2) c left semi join people p on p.id = c.id";
      hive.sql(
          "merge into copy using (select c.id from "
              + firstRows
              + ") s on s.id = copy.id when matched then update set name = 'first'");
      assertThat(hive.sql("select count(*) from " + firstRows).lines()).containsExactly("2");
      assertThat(hive.sql("select id from copy where name = 'first'").lines())
          .containsExactlyInAnyOrder("42", "c1");

      hive.sql("insert into copy values (5, 'x', 'Ada'), (6, 'y', 'Bo')");
      hive.sql(
          "delete from copy where name in (select p.fullname from (select id from copy order by id"
              + " limit 2) c join people p on p.id = c.id)");
      assertThat(hive.sql("select id from copy where n > 4").lines()).containsExactly("y");
      hive.sql(
          "create table acid (id string) clustered by (id) into 1 buckets stored as orc"
              + " tblproperties ('transactional'='true', 'dynamodb.table.name'='customers')");
      assertThat(hive.sql("select id from acid where id = 'c1'").lines()).containsExactly("c1");
      hive.setTableProperty("default", "acid", "dynamodb.table.name", "");
      assertThatThrownBy(() -> hive.sql("select * from acid")).hasMessageContaining("ddb-query");

      String cacheable = "select count(*) from people p join copy c on p.id = c.id";
      hive.sql(cacheable);
      stage.emulator().weather("");
      assertThat(hive.sql(cacheable).lines()).containsExactly("2");
      assertThat(stage.emulator().stats().get("keys")).isEqualTo(4);
    }
  }
}

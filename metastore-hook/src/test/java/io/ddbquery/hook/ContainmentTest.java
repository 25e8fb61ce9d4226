package io.ddbquery.hook;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.CreateFunctionEvent;
import org.apache.hadoop.hive.metastore.events.PreAlterTableEvent;
import org.apache.hadoop.hive.metastore.events.PreCreateTableEvent;
import org.junit.jupiter.api.Test;

/** A fault in a hook stays in the hook. A missing configuration or handler stands for any bug. */
class ContainmentTest {
  @Test
  void aBrokenValidatorLetsDdlPass() {
    PreCreateTableEvent event = new PreCreateTableEvent(new Table(), null);
    assertThatCode(() -> new ValidateListener(null).onEvent(event)).doesNotThrowAnyException();
  }

  @Test
  void aBrokenValidatorLetsNoSourceIntoAnotherDatabase() {
    Table table = new Table();
    table.setDbName("own");
    Table moved = new Table(table);
    moved.setDbName("hr");
    PreAlterTableEvent event = new PreAlterTableEvent(table, moved, null);
    assertThatCode(() -> new ValidateListener(null).onEvent(event)).doesNotThrowAnyException();
    moved.putToParameters("dynamodb.table.name", "staff");
    assertThatCode(() -> new ValidateListener(null).onEvent(event))
        .hasMessageContaining("cannot tell whether");
  }

  @Test
  void aBrokenListenerDoesNotFailTheCall() {
    Function function = new Function();
    function.setClassName(Recorder.FUNCTION_CLASS);
    CreateFunctionEvent event = new CreateFunctionEvent(function, true, null);
    assertThatCode(() -> new RecordDefaultsListener(null).onCreateFunction(event))
        .doesNotThrowAnyException();
  }

  @Test
  void aMethodThatAnotherHiveLacksGivesAOneLineWarning() {
    List<String> said = new ArrayList<>();
    new Recorder(said::add, said::add)
        .attempt(
            () -> {
              throw new NoSuchMethodError("get\nTable");
            });
    assertThat(said).singleElement().asString().contains("warning", "not recorded", "get\\nTable");
  }

  /** An error on the console reads as if the statement had failed. */
  @Test
  void noWarningIsPrintedAsAnError() {
    noClasses()
        .should()
        .callMethodWhere(target(name("printError")))
        .check(new ClassFileImporter().importPath("target/classes"));
  }

  @Test
  void onlyTheSessionsHooksNeedMoreThanAStandAloneMetastore() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(
            RecordDefaultsHook.class,
            SessionCatalogAccess.class,
            SessionStoredTables.class,
            LookupJoinHook.class,
            ReportCostHook.class)
        .and()
        .resideOutsideOfPackages("..hook.guard..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.hive.ql..", "org.apache.hadoop.hive.conf..")
        .check(
            new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("io.ddbquery.hook"));
  }
}

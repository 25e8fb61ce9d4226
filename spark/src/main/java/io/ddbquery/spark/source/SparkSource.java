package io.ddbquery.spark.source;

import io.ddbquery.aws.dynamodb.DynamoDbClient;
import io.ddbquery.aws.dynamodb.TableProbe;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.access.ScanSplit;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.plain.DescribedSource;
import io.ddbquery.core.plain.PlainSource;
import io.ddbquery.core.plain.TableDescriptions;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.plan.PlanFacts;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.schema.Catalog;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import io.ddbquery.spark.common.ArgumentValues;
import io.ddbquery.spark.common.CallContext;
import io.ddbquery.spark.common.PlannedCall;
import io.ddbquery.spark.common.SessionConfiguration;
import io.ddbquery.spark.common.SparkCatalog;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.Option;

/** A source as one query saw it when it was analysed. */
public final class SparkSource {
  public final PlainSource plain;
  public final DescribedSource described;
  private final Function<Settings, CallContext> contexts;

  /** How many tasks the application can run at once. */
  private final IntSupplier slots;

  SparkSource(
      DescribedSource described, Function<Settings, CallContext> contexts, IntSupplier slots) {
    this.slots = slots;
    this.plain = described.source;
    this.described = described;
    this.contexts = contexts;
  }

  /** Empty if plain SQL is turned off for a connector's table. */
  static Optional<SparkSource> open(
      SparkSession session, SourceTable found, TableDescriptions descriptions) {
    SessionConfiguration configuration = new SessionConfiguration(session);
    Catalog catalog = new SparkCatalog(session);
    io.ddbquery.core.schema.CatalogTable table =
        catalog
            .table(found.described.database, found.described.name)
            .orElseThrow(
                () ->
                    new DdbQueryException(found.described.qualifiedName() + " was just dropped."));
    Optional<PlainSource> source = PlainSource.of(table, configuration.settings(), catalog);
    if (!source.isPresent()) {
      return Optional.empty();
    }
    PlainSource plain = source.get();
    if (plain.settings.text(Setting.PROVIDER).isPresent()) {
      addFunctionsJars(session.sessionState().catalog(), table.database);
    }
    Supplier<TableSchema> schema =
        () -> descriptions.of(plain, () -> describe(plain, configuration));
    DescribedSource described =
        new DescribedSource(
            plain,
            schema,
            found.connectorCanRead(session),
            () -> new DynamoDbClient(plain.settings, configuration.onDriver()));
    return Optional.of(
        new SparkSource(
            described, configuration::forTasks, () -> session.sparkContext().defaultParallelism()));
  }

  /** A site may have stored its credentials provider's jar among the function's resources. */
  private static void addFunctionsJars(SessionCatalog catalog, String sourcesDatabase) {
    Stream.of(catalog.getCurrentDatabase(), sourcesDatabase, "default")
        .map(database -> new FunctionIdentifier("ddb_query", Option.apply(database)))
        .filter(catalog::functionExists)
        .findFirst()
        .map(function -> Reflection.require(catalog.getFunctionMetadata(function), "resources"))
        .ifPresent(resources -> Reflection.call(catalog, "loadFunctionResources", resources));
  }

  private static TableSchema describe(PlainSource source, SessionConfiguration configuration) {
    try (TableProbe probe = new TableProbe(source.settings, configuration.onDriver())) {
      return probe.describe(source.layout.table);
    }
  }

  public ScanSplit split() {
    return described.costs.split(slots.getAsInt());
  }

  /** Plans the call that carries out an access, with these values. */
  public PlannedCall call(Access<Expression> access, List<Expression> values) {
    List<ValueKind> kinds = Lists.map(values, value -> ArgumentValues.kindOf(value.dataType()));
    LookupPlan plan = described.plan(described.call(access), kinds);
    return new PlannedCall(plan, contexts.apply(plan.settings), described.explain(access) + " ");
  }

  /** See {@link SourceRelation#facts}. A preview is the one read that needs no values. */
  Map<String, Object> facts(String[] names) {
    List<Column> columns =
        Arrays.stream(names).map(plain.layout::column).collect(Collectors.toList());
    Access<Object> preview =
        described.planner.withoutKey(new ReadRequest<>(columns, Collections.emptyList(), true, 1));
    Map<String, Object> facts =
        new HashMap<>(
            PlanFacts.of(described.plan(described.call(preview), Collections.emptyList())));
    facts.put("keys", Lists.map(described.keyColumns(), column -> column.name));
    return facts;
  }
}

package io.ddbquery.spark.source;

import io.ddbquery.core.Lists;
import io.ddbquery.core.plain.PlainSource;
import io.ddbquery.core.plain.TableDescriptions;
import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.core.rights.Rights;
import io.ddbquery.core.time.NanoClock;
import io.ddbquery.spark.catalyst.PlanNodes;
import io.ddbquery.spark.catalyst.Rewrite;
import io.ddbquery.spark.catalyst.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.CreateTable;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Puts a {@link SourceRelation} in the place of each table or view that is a source. */
public final class SourceResolution extends Rewrite {
  private static final Logger LOG = LoggerFactory.getLogger(SourceResolution.class);

  /** The table that the registrar's views select from, and that does not exist. */
  private static final String MISSING_TABLE = "use_ddb_query";

  private final SparkSession session;
  private final TableDescriptions descriptions = new TableDescriptions(NanoClock.SYSTEM);
  private final SourceWrites writes;

  public SourceResolution(SparkSession session) {
    this.session = session;

    writes = new SourceWrites(session);
    GuardedCatalog.install(session, writes);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan operator) {
    writes.check(operator);
    if (operator instanceof CreateTable) {
      return EmptyCopies.withoutQuery((CreateTable) operator);
    }
    if (operator instanceof UnresolvedRelation) {
      return viewThatSelectsFrom((UnresolvedRelation) operator)
          .flatMap(view -> leaf(view, attributesOf(view.table.schema())))
          .orElse(operator);
    }
    return SourceTable.behind(operator)
        .filter(found -> operator.resolved() && !isReplaced(operator, found.table))
        .flatMap(found -> leaf(found, attributesOf(operator)))
        .orElse(operator);
  }

  /** Spark checks a view's text before any rule sees the view, so only the origin can name it. */
  private Optional<SourceTable> viewThatSelectsFrom(UnresolvedRelation relation) {
    List<String> name = Reflection.list(relation, "multipartIdentifier", String.class);
    Option<String> view = relation.origin().objectName();
    if (view.isEmpty() || !name.get(name.size() - 1).equals(MISSING_TABLE)) {
      return Optional.empty();
    }
    String[] parts = view.get().split("\\.", -1);
    String database = name.get(Math.max(0, name.size() - 2));
    return SourceTable.named(
        session, new TableIdentifier(parts[parts.length - 1], Option.apply(database)));
  }

  private static boolean isReplaced(LogicalPlan plan, CatalogTable table) {
    return plan.exists(
        node -> {
          SourceRelation relation = SourceRelation.of(node);
          return relation != null && relation.describes(table);
        });
  }

  private static List<Attribute> attributesOf(StructType schema) {
    return Reflection.elements(
        Reflection.callStatic(DataTypeUtils.class, "toAttributes", schema), Attribute.class);
  }

  /** A source can hold NULL in any column, whatever a view's text says. */
  private static List<Attribute> attributesOf(LogicalPlan plan) {
    return Lists.map(PlanNodes.output(plan), column -> column.withNullability(true));
  }

  private Optional<LogicalPlan> leaf(SourceTable found, List<Attribute> output) {
    return relation(found)
        .map(
            relation ->
                Scala.create(
                    LogicalRelation.class,
                    relation,
                    Scala.seq(output),
                    Option.apply(found.table),
                    false));
  }

  /** Empty to leave the table to Spark. */
  private Optional<SourceRelation> relation(SourceTable found) {

    RuntimeException failure;
    try {
      Optional<SparkSource> source = SparkSource.open(session, found, descriptions);
      if (source.isPresent() || !AbsentConnector.isPlaceholder(found.table)) {
        return source.map(open -> new SourceRelation(session, found.table, open, null));
      }
      // Spark would read the placeholder as an empty table.
      failure = AbsentConnector.refusal(found.table, "read");
    } catch (RuntimeException e) {
      failure = e;
    }
    if (found.connectorCanRead(session)
        && PlainSource.suitsConnector(found.described, Rights.UNCHECKED)) {
      LOG.warn(
          "{} Until then, the connector reads {}.",
          failure.getMessage(),
          found.described.qualifiedName());
      return Optional.empty();
    }
    return Optional.of(new SourceRelation(session, found.table, null, failure));
  }
}

package io.ddbquery.core.plain;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.CountFirst;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.access.ScanCosts;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.plan.Planner;
import io.ddbquery.core.read.TableClient;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** A source beside its DynamoDB table's description: all that an engine needs to plan its uses. */
public final class DescribedSource {
  public final PlainSource source;
  public final AccessPlanner planner;
  public final ScanCosts costs;
  private final Supplier<TableSchema> table;

  /**
   * @param table is asked whenever a key matters, so it should be one of {@link TableDescriptions}
   * @param hasConnector whether the EMR connector is installed and can read this table
   * @param clients opens a client with the source's settings, to check the table's size
   */
  public DescribedSource(
      PlainSource source,
      Supplier<TableSchema> table,
      boolean hasConnector,
      Supplier<TableClient> clients) {
    costs = new ScanCosts(table, source.index().orElse(null), source.settings, clients);
    this.source = source;
    this.table = table;
    Access.Kind keyless =
        source.settings.allowsScan()
            ? Access.Kind.SCAN
            : hasConnector && !source.shapesRows() ? Access.Kind.CONNECTOR : Access.Kind.REFUSAL;
    planner = AccessPlanner.forPlainSql(table, source.layout, source.settings, keyless);
  }

  /** The columns whose predicates can narrow a read, in the source's order. */
  public List<Column> keyColumns() {
    return Lists.filter(source.layout.scalarColumns(), planner::canNarrowBy);
  }

  /** The call for a lookup, a preview or a scan. It selects one column even for count(*). */
  public <V> SourceCall<V> call(Access<V> access) {
    List<String> columns = Lists.map(access.request.columns, column -> column.name);
    if (columns.isEmpty()) {
      // Every index holds the table's key, and a key is least likely to be a mismatch.
      columns.add(
          planner.partitionKeysByIndex().getOrDefault("", Collections.emptyList()).stream()
              .map(column -> column.name)
              .findFirst()
              .orElse(source.table.columns.keySet().iterator().next()));
    }
    String index = access.isLookup() ? access.index().name : null;

    return new SourceCall<>(
        access, Objects.equals(index, source.index().orElse(null)) ? null : index, columns);
  }

  /** Plans the call for an engine that runs it itself. Its values have the slots from 0. */
  public LookupPlan plan(SourceCall<?> call, List<ValueKind> values) {
    return Planner.plan(call.statement, values, source.layout, source.settings);
  }

  /** What EXPLAIN says of it. */
  public String explain(Access<?> access) {
    return Explanation.of(source, access, access.kind == Access.Kind.EMPTY ? 0 : costs.bytes());
  }

  /** The same for a join that counts its keys first. */
  public String explain(CountFirst<?> join) {
    return explain(join.lookup)
        + (join.mayScan()
            ? "; scans instead from " + join.threshold + " distinct keys"
            : "; looks up each distinct key once");
  }

  /**
   * The error for a use with no key. If the request gives that of an index, the error says why that
   * does not serve.
   */
  public DdbQueryException refusal(ReadRequest<?> request) {
    return refusal(request, "this query does not give it");
  }

  /** The same, where the engine knows why the query's key is of no use. */
  public DdbQueryException refusal(ReadRequest<?> request, String reason) {
    return new Refusal(source, table.get(), planner).of(request, reason);
  }

  /** The same, for a use of which the engine could make no request. */
  public DdbQueryException refusal(String reason) {
    return refusal(ReadRequest.of(Collections.emptyList(), Collections.emptyList()), reason);
  }
}

package io.ddbquery.hive.plain.keys;

import static io.ddbquery.core.access.Predicate.Trait.PER_ROW;
import static io.ddbquery.hive.plain.keys.KeyQueries.hasKey;
import static java.util.Objects.requireNonNull;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.access.Access;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.Predicate;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.call.Operator;
import io.ddbquery.core.schema.Column;
import io.ddbquery.hive.plain.query.FromItem;
import io.ddbquery.hive.plain.query.QueryBlock;
import io.ddbquery.hive.plain.query.Repeatability;
import io.ddbquery.hive.plain.query.SqlExpression;
import io.ddbquery.hive.plain.syntax.SqlText;
import io.ddbquery.hive.session.Authorization;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One attempt to give a source its keys in a join back. It gathers the constants, and then tries
 * one block after another for rows that give the rest. The planner says when that is enough.
 */
public final class KeySearch {
  private static final String UNREPEATABLE =
      "the rows that give it can differ each time they are computed, as with a source, LIMIT or"
          + " rand(), and Hive cannot keep them here (store them in a table first)";

  private final FromItem source;
  private final AccessPlanner planner;
  private final List<Column> selected;
  private final Authorization.Policy policy;
  private final Materializer materializer;
  private final Map<List<Object>, Predicate<SqlValue>> constants = new LinkedHashMap<>();
  private final MissingKey missing;
  private final KeyQueries queries;
  private boolean constantsSuffice;

  public KeySearch(
      FromItem source,
      List<Column> selected,
      Authorization.Policy policy,
      Materializer materializer) {
    this.source = source;
    this.planner = source.source().planner;
    this.selected = selected;
    this.policy = policy;
    this.materializer = materializer;
    missing = new MissingKey(source, policy);
    queries = new KeyQueries(source, policy, materializer);
  }

  /** The error for a search that has failed. */
  public DdbQueryException refusal() {
    return missing.refusal(selected);
  }

  /** See {@link KeyQueries#duplicatesBy}. */
  public List<Column> duplicatesBy(KeyQuery keys) {
    return queries.duplicatesBy(keys);
  }

  /** The lookups whose items together are those that the query needs, or none if it has no key. */
  public List<KeyQuery> run() {
    source.source().keyColumns().stream()
        .filter(column -> policy.masks.containsKey(column.name))
        .forEach(column -> missing.note(column, "it is masked for you"));
    Map<Restriction, List<Predicate<SqlValue>>> restrictions = new LinkedHashMap<>();
    Restriction.around(ItemColumns.of(source, policy))
        .forEach(one -> restrictions.put(one, predicatesOf(one)));
    restrictions.values().stream()
        .flatMap(List::stream)
        .filter(predicate -> !predicate.is(PER_ROW))
        .forEach(predicate -> constants.putIfAbsent(Predicates.identityOf(predicate), predicate));
    Access<SqlValue> byConstants = plan(Collections.emptyList());
    constantsSuffice = hasKey(byConstants);
    for (Map.Entry<Restriction, List<Predicate<SqlValue>>> entry : restrictions.entrySet()) {
      Optional<List<KeyQuery>> keys = fromRows(entry.getKey(), entry.getValue());
      if (!keys.isPresent()) {
        keys = constantsSuffice ? fromTuples(entry.getKey()) : fromSubquery(entry.getKey());
      }
      if (keys.isPresent()) {
        return keys.get();
      }
    }
    return constantsSuffice ? queries.of(byConstants, "") : Collections.emptyList();
  }

  private List<Predicate<SqlValue>> predicatesOf(Restriction restriction) {
    missing.noteComparisonsOf(restriction);
    List<Predicate<SqlValue>> predicates =
        Predicates.onKeys(restriction.comparisons, planner, missing::note);
    // The query for the keys has columns for equalities and bounds only.
    predicates.removeIf(
        one -> one.is(PER_ROW) && !one.operator.isExact() && !one.operator.isBound());
    predicates.removeIf(one -> Predicates.isScalar(one) && !canComputeTwice(one));
    predicates.forEach(missing::noteOffer);
    return predicates;
  }

  private boolean canComputeTwice(Predicate<SqlValue> predicate) {
    QueryBlock subquery = requireNonNull(predicate.values.get(0).scalar).subquery;
    boolean possible = Repeatability.of(subquery) || materializer.canMaterialize(subquery);
    if (!possible) {
      missing.note(predicate.column, UNREPEATABLE);
    }
    return possible;
  }

  private Access<SqlValue> plan(List<Predicate<SqlValue>> perRow) {
    List<Predicate<SqlValue>> all = new ArrayList<>(constants.values());
    all.addAll(perRow);
    return planner.plan(ReadRequest.of(selected, all));
  }

  private Optional<List<KeyQuery>> fromRows(
      Restriction restriction, List<Predicate<SqlValue>> predicates) {
    List<Predicate<SqlValue>> usable = Predicates.perRow(predicates);
    usable.removeIf(
        predicate -> !canRead(restriction.provider, predicate) || !isWorthRows(predicate));
    Access<SqlValue> access = plan(usable);
    Optional<List<KeyQuery>> keys = fromRows(restriction, access);
    if (keys.isPresent()) {
      return keys;
    }
    // The predicates that only narrow the read may be the ones whose rows cannot be had.
    List<Predicate<SqlValue>> pushed = Predicates.perRow(access.pushed);
    List<Predicate<SqlValue>> needed = new ArrayList<>(pushed);
    for (Predicate<SqlValue> predicate : pushed) {
      needed.remove(predicate);
      if (!hasKey(plan(needed))) {
        needed.add(predicate);
      }
    }
    return needed.size() < pushed.size() ? fromRows(restriction, plan(needed)) : Optional.empty();
  }

  private static boolean canRead(QueryBlock provider, Predicate<SqlValue> predicate) {
    return Predicates.inputsOf(predicate).stream()
        .allMatch(input -> input.block.equals(provider) && input.isReady());
  }

  /** A join back costs a shuffle, which seldom pays where constants can serve. */
  private boolean isWorthRows(Predicate<SqlValue> predicate) {
    return (!constantsSuffice || predicate.operator == Operator.EQ)
        && constants.values().stream()
            .noneMatch(
                one -> one.operator.isExact() && one.column.name.equals(predicate.column.name));
  }

  private Optional<List<KeyQuery>> fromRows(Restriction restriction, Access<SqlValue> access) {
    List<Predicate<SqlValue>> perRow = Predicates.perRow(access.pushed);
    // The query for the keys is a union over the values of one list.
    if (perRow.isEmpty() || perRow.stream().filter(one -> one.values.size() > 1).count() > 1) {
      return Optional.empty();
    }
    KeyRows rows = KeyRows.of(restriction, perRow).orElse(null);
    if (rows == null) {
      return Optional.empty();
    }
    Set<FromItem> summed =
        perRow.stream()
            .flatMap(predicate -> predicate.values.stream())
            .filter(SqlValue::readsFloatingSum)
            .flatMap(value -> value.inputs.stream())
            .collect(Collectors.toSet());
    List<FromItem> varying = new ArrayList<>(rows.items());
    varying.removeIf(item -> Repeatability.of(item) && !summed.contains(item));
    if (!varying.isEmpty()
        && (constantsSuffice || !varying.stream().allMatch(materializer::canMaterialize))) {
      missing.note(UNREPEATABLE);
      return Optional.empty();
    }
    varying.forEach(materializer::materialize);
    return Optional.of(queries.of(access, rows.sql(materializer::fromOneRow)));
  }

  /**
   * For a list of whole keys, whose columns' values would otherwise be tried in every combination.
   */
  private Optional<List<KeyQuery>> fromTuples(Restriction restriction) {
    for (SqlExpression conjunct : restriction.conjuncts) {
      TupleRows tuples = TupleRows.of(conjunct, restriction.columns, planner).orElse(null);
      if (tuples == null) {
        continue;
      }
      List<Predicate<SqlValue>> all = new ArrayList<>(constants.values());
      all.removeIf(
          one ->
              one.operator == Operator.IN
                  && tuples.equalities.stream()
                      .anyMatch(other -> other.column.name.equals(one.column.name)));
      all.addAll(tuples.equalities);
      Access<SqlValue> access = planner.plan(ReadRequest.of(selected, all));
      if (hasKey(access) && access.pushed.containsAll(tuples.equalities)) {
        return Optional.of(queries.of(access, tuples.sql(materializer.fromOneRow())));
      }
    }
    return Optional.empty();
  }

  /** For {@code key IN (subquery)}. */
  private Optional<List<KeyQuery>> fromSubquery(Restriction restriction) {
    Optional<List<KeyQuery>> keys = Optional.empty();
    for (SqlExpression conjunct : restriction.conjuncts) {
      if (!keys.isPresent()
          && restriction.provider.equals(restriction.columns.item.block)
          && Restriction.isIn(conjunct.node)) {
        keys = fromSubquery(restriction, conjunct);
      }
    }
    return keys;
  }

  private Optional<List<KeyQuery>> fromSubquery(Restriction restriction, SqlExpression test) {
    QueryBlock inner = restriction.provider.subqueryAt(test.node).orElse(null);
    Column column =
        restriction.columns.columnOf(test.operand(2)).filter(planner::isPartitionKey).orElse(null);
    if (inner == null
        || column == null
        || inner.isCorrelated()
        || !inner.allItems().allMatch(FromItem::isReady)) {
      return Optional.empty();
    }
    String value = "ddb_in." + SqlText.name(inner.types.namesOf(inner).get(0));
    Predicate<SqlValue> predicate =
        Predicates.equalTo(
                column, value, inner.types.typeOf(inner, 0), why -> missing.note(column, why))
            .orElse(null);
    if (predicate == null) {
      return Optional.empty();
    }
    missing.noteOffer(predicate);
    Access<SqlValue> access = plan(Collections.singletonList(predicate));
    if (!access.pushed.contains(predicate)) {
      return Optional.empty();
    }
    String rows = inner.text.of(inner.node);
    if (!Repeatability.of(inner)) {
      // A scan needs the condition to stay.
      boolean mayScan =
          source.source().costs.countsFirst(access) && materializer.canMaterialize(inner);
      if (!mayScan
          && !access.residual().contains(predicate)
          && isOnlyFilter(restriction)
          && materializer.dropCondition(test)) {
        return Optional.of(queries.of(access, rows + " ddb_in"));
      }
      if (!materializer.canMaterialize(inner)) {
        missing.note(UNREPEATABLE);
        return Optional.empty();
      }
      materializer.materialize(inner);
    }
    return Optional.of(queries.of(access, inner.text.of(inner.node) + " ddb_in"));
  }

  /** Whether all that IN does is to choose among the source's items, as the lookup will. */
  private boolean isOnlyFilter(Restriction restriction) {
    return restriction.columns.item.equals(source) && source.block.items().size() == 1;
  }
}

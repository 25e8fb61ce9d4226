package io.ddbquery.integration.oracle;

import static java.util.stream.Collectors.joining;

import io.ddbquery.sandbox.engine.EngineKind;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways to give a key other than a plain {@code =}, as people and their tools write them. */
enum KeyForms implements Recipe {
  NULL_SAFE,
  NULL_SAFE_SPELT_OUT,
  NEEDLESS_CAST,
  COALESCE,
  /** The cast or coalesce is a column of a subquery. */
  COMPUTED_COLUMN,
  TUPLES,
  ANY,
  LONG_LIST,
  ABOVE_WINDOW;

  @Override
  public boolean existsOn(EngineKind engine) {
    return switch (this) {
      case NULL_SAFE_SPELT_OUT -> engine != EngineKind.HIVE2;
      case TUPLES -> engine.isSpark() || engine.isHive4();
      case ANY -> engine.isHive4();
      default -> true;
    };
  }

  @Override
  public boolean suits(Source source) {
    return switch (this) {
      case TUPLES -> source.equals(World.EVENTS);
      case LONG_LIST -> source.equals(World.PARTS);
      case ANY, COMPUTED_COLUMN -> source.isPortable() && source.partition().fields().size() == 1;
      default -> source.isPortable();
    };
  }

  @Override
  public Query draw(Source source, Drawing drawing) {
    Clauses d = new Clauses(source, "d", drawing.dice());
    Column key = d.column(source.partition().fields().get(0));
    return switch (this) {
      case NULL_SAFE -> {
        Query query = joined(d, drawing, d.onKey(k -> k.sql() + " <=> " + d.probe(k)));
        // A NULL matches the items that lack an index's key, which that index does not hold.
        yield source.index() == Source.Index.UNNAMED ? query.orRefused() : query;
      }
      case NULL_SAFE_SPELT_OUT ->
          joined(
              d,
              drawing,
              d.onKey(
                  k ->
                      "(%s = %s OR (%1$s IS NULL AND %2$s IS NULL))"
                          .formatted(k.sql(), d.probe(k))));
      case NEEDLESS_CAST -> joined(d, drawing, d.onKey(k -> cast(k) + " = " + d.probe(k)));
      case COALESCE -> joined(d, drawing, d.onKey(k -> filled(d, k) + " = " + d.probe(k)));
      case COMPUTED_COLUMN ->
          Output.of(Column.whole("o.id"), d.id())
              .from(
                  Sql.of(
                      "%s LEFT JOIN (SELECT d.id, %s k FROM %s%s) d ON d.k = %s",
                      drawing.probes(),
                      d.dice().chance(0.5) ? cast(key) : filled(d, key),
                      d.table(),
                      d.whereFilter(),
                      d.probe(key)),
                  source);
      case TUPLES -> alone(d, "(d.word, d.n) IN (" + tuples(d, key) + ")");
      case ANY ->
          alone(
              d,
              "%s = ANY (SELECT %s FROM %s WHERE o.id > %d)"
                  .formatted(key.sql(), d.probe(key), drawing.probes(), d.dice().between(0, 20)));
      case LONG_LIST ->
          alone(
              d,
              IntStream.range(-10, d.dice().between(100, 1200))
                  .mapToObj(Integer::toString)
                  .collect(joining(", ", "d.n IN (", ", 2, NULL)")));
      case ABOVE_WINDOW ->
          Output.of(Column.whole("d.w"), d.id(), d.value())
              .from(
                  Sql.of(
                      "(SELECT d.*, sum(d.id) OVER (PARTITION BY %s%s) w FROM %s%s) d WHERE %s%s",
                      d.key(),
                      d.dice().oneOf("", " ORDER BY d.id"),
                      d.table(),
                      d.whereFilter(),
                      d.constantKey(),
                      d.andFilter()),
                  source);
    };
  }

  private static String cast(Column key) {
    return "cast(%s as %s)".formatted(key.sql(), key.domain().type);
  }

  private static String filled(Clauses d, Column key) {
    return "coalesce(%s, %s)".formatted(key.sql(), cast(key.named(d.constant(key))));
  }

  private static String tuples(Clauses d, Column key) {
    return Stream.generate(
            () -> "(%s, %s)".formatted(d.constant(key), cast(d.sort().named(d.constant(d.sort())))))
        .limit(12)
        .collect(joining(", "));
  }

  private static Query joined(Clauses d, Drawing drawing, String on) {
    return Output.of(Column.whole("o.id"), d.id(), d.value())
        .from(
            Sql.of(
                "%s %sJOIN %s ON %s%s",
                drawing.probes(), d.dice().oneOf("", "LEFT "), d.table(), on, d.andFilter()),
            d.source());
  }

  private static Query alone(Clauses d, String where) {
    return Output.of(Column.whole("0"), d.id(), d.value())
        .from(Sql.of("%s WHERE %s%s", d.table(), where, d.andFilter()), d.source());
  }
}

package io.ddbquery.integration.oracle;

import static java.util.stream.Collectors.joining;

import io.ddbquery.sandbox.engine.EngineKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the SQL around lookups. */
final class Queries {
  /** What stands above the select that reads the sources. */
  enum Shape implements Recipe {
    /** No filter either, so that the lookup's own rows show. */
    BARE,
    FILTERED,
    SUBQUERY,
    CTE,
    VIEW,
    UNION,
    GROUPED,
    DISTINCT,
    JOINED,
    IN,
    EXISTS,
    /** The source is read through a view whose own CTE has the name of the input. */
    CLASHING_VIEW,
    /** The same through a subquery. */
    CLASHING_SUBQUERY,
    /** INTERSECT or EXCEPT of two selects that read sources. */
    SET_OPERATION,
    /** The input is an INTERSECT or EXCEPT of ordinary tables. */
    KEYS_FROM_SET;

    @Override
    public Query draw(Source source, Drawing drawing) {
      return new Queries(drawing).draw(source, this, drawing.view());
    }

    /** Before Hive 4, no lateral view may stand directly in a subquery of WHERE. */
    @Override
    public boolean existsOn(EngineKind engine) {
      return (this != IN && this != EXISTS) || engine.isSpark() || engine.isHive4();
    }
  }

  /** What the simple sources are compared with. Engines differ on sets of the other types. */
  private static final Set<Domain> IN_SETS =
      EnumSet.of(
          Domain.ID,
          Domain.WORD,
          Domain.LABEL,
          Domain.DIGITS,
          Domain.N,
          Domain.TALLY,
          Domain.AMOUNT);

  private final Syntax syntax;
  private final From input;
  private final List<Source> sources;
  private final boolean batched;
  private final Dice dice;
  private final Predicates predicates;

  private Queries(Drawing drawing) {
    syntax = drawing.syntax();
    input = From.input(drawing.input());
    sources = drawing.sources();
    batched = drawing.batched();
    dice = drawing.dice();
    predicates = new Predicates(dice);
  }

  private Query draw(Source source, Shape shape, String viewName) {
    From from =
        switch (shape) {
          case CLASHING_VIEW, CLASHING_SUBQUERY -> syntax.next(input, "d", source, dice);
          case KEYS_FROM_SET -> syntax.next(setOfInputs(), "d", source, dice);
          default -> from(source, shape != Shape.BARE && dice.chance(0.3));
        };
    List<Column> selected = select(from);
    List<Domain> output = selected.stream().map(Column::domain).toList();
    Sql inner =
        inner(from, selected, shape != Shape.BARE && (shape == Shape.FILTERED || dice.chance(0.6)));
    String above =
        predicates.over(
            IntStream.range(0, Query.WIDTH)
                .mapToObj(i -> new Column("t.c" + i, output.get(i)))
                .toList(),
            1);
    Sql filtered = Sql.of("SELECT * FROM (%s) t WHERE %s", inner, above);
    String probes =
        "SELECT p.id c0, p.tally c1, p.word c2, p.n c3 FROM <in>." + OrdinaryTable.INPUT + " p";
    Sql sql =
        switch (shape) {
          case BARE, FILTERED, KEYS_FROM_SET -> inner;
          case CLASHING_VIEW -> clashing(inner, source, "<db>." + viewName);
          case CLASHING_SUBQUERY -> clashing(inner, source, "(" + withClashingCte(source) + ")");
          case SET_OPERATION ->
              Sql.of("%s %s %s", inner, setOperator(), inner(from, selected, true));
          case SUBQUERY -> filtered;
          case CTE -> Sql.of("WITH t AS (%s) SELECT * FROM t WHERE %s", inner, above);
          case VIEW ->
              new Sql(
                  "SELECT * FROM <db>.%s t WHERE %s".formatted(viewName, above),
                  filtered.ordinary());
          case UNION ->
              Sql.of(
                  "SELECT * FROM (%s UNION ALL %s) t WHERE %s",
                  inner, inner(from, selected, true), above);
          case GROUPED ->
              Sql.of(
                  "SELECT count(*) c0, max(t.c1) c1, t.c2, t.c3 FROM (%s) t GROUP BY t.c2, t.c3",
                  inner);
          case DISTINCT ->
              Sql.of("SELECT DISTINCT 0 c0, t.c1, t.c2, t.c3 FROM (%s) t WHERE %s", inner, above);
          case JOINED -> Sql.of("%s JOIN (%s) t ON p.id = t.c1 WHERE %s", probes, inner, above);
          case IN -> Sql.of("%s WHERE p.id IN (%s)", probes, ids(from, selected.get(0)));
          case EXISTS ->
              Sql.of(
                  "%s WHERE %sEXISTS (SELECT 1 FROM (%s) t WHERE t.c0 = p.id)",
                  probes, dice.oneOf("", "NOT "), inner);
        };
    boolean ofProbes = shape == Shape.JOINED || shape == Shape.IN || shape == Shape.EXISTS;
    String view =
        switch (shape) {
          case VIEW -> inner.tested();
          case CLASHING_VIEW -> withClashingCte(source);
          default -> "";
        };
    return new Query(
        sql,
        ofProbes ? List.of(Domain.ID, Domain.TALLY, Domain.WORD, Domain.N) : output,
        view.isEmpty() ? "" : "CREATE VIEW <db>.%s AS %s".formatted(viewName, view),
        from.sources(),
        false);
  }

  /** All rows of the source, from a query that gives the input's name another meaning. */
  private String withClashingCte(Source source) {
    return dice.oneOf(
            "WITH %s AS (SELECT * FROM <in>.%1$s WHERE id = 1) SELECT * FROM <db>.%s",
            "WITH %s AS (SELECT * FROM <db>.%s) SELECT * FROM %1$s")
        .formatted(OrdinaryTable.INPUT, source.name());
  }

  /** Names the input without its database, as a table of the current one or as a CTE. */
  private Sql clashing(Sql select, Source source, String inPlaceOfSource) {
    String with =
        dice.oneOf("", "WITH %s AS (SELECT * FROM <in>.%1$s) ".formatted(OrdinaryTable.INPUT));
    String tested =
        select.tested().replace("<in>.", "").replace("<db>." + source.name(), inPlaceOfSource);
    return new Sql(with + tested, select.ordinary());
  }

  private From setOfInputs() {
    List<Column> columns =
        input.columns().stream().filter(column -> IN_SETS.contains(column.domain())).toList();
    Sql select =
        Sql.of(
            "SELECT %s FROM %s",
            columns.stream().map(Column::sql).collect(joining(", ")), input.sql());
    Sql set =
        Sql.of(
            "(%s %s %1$s WHERE %s) o", select, setOperator(), predicates.over(input.columns(), 1));
    return new From(set, "", columns, List.of());
  }

  private String setOperator() {
    return dice.oneOf("INTERSECT", "EXCEPT");
  }

  /**
   * Once a statement has an OUTER view, Hive fails on any lateral view, explode too, that stands
   * directly in a subquery of WHERE. In a batch, another draw may have one.
   */
  private Sql ids(From from, Column id) {
    Sql ids = inner(from, List.of(id), true);
    return ids.tested().contains(batched ? "LATERAL VIEW" : "VIEW OUTER")
        ? Sql.of("SELECT t.c0 FROM (%s) t", ids)
        : ids;
  }

  private From from(Source source, boolean chained) {
    From from = syntax.first(input, source, dice);
    List<Source> reachable =
        sources.stream()
            .filter(
                next -> source.columns().containsValue(next.partition().fields().get(0).domain()))
            .toList();
    return chained && from.where().isEmpty() && !reachable.isEmpty()
        ? syntax.next(from, "e", dice.among(reachable), dice)
        : from;
  }

  /** The first and the last id in scope, which tell rows apart, and values of the last table. */
  private List<Column> select(From from) {
    List<Column> ids = from.columns().stream().filter(c -> c.domain() == Domain.ID).toList();
    Column last = ids.get(ids.size() - 1);
    List<Column> values =
        from.columns().stream()
            .filter(
                c ->
                    c.isPortable()
                        && (c.sql().charAt(0) == last.sql().charAt(0) || dice.chance(0.1)))
            .toList();
    return List.of(ids.get(0), last, dice.among(values), dice.among(values));
  }

  private Sql inner(From from, List<Column> selected, boolean filtered) {
    List<String> conditions =
        new ArrayList<>(Stream.of(from.where()).filter(w -> !w.isEmpty()).toList());
    if (filtered) {
      conditions.add(predicates.over(from.columns(), 2));
    }
    return Sql.of(
        "SELECT %s FROM %s%s",
        IntStream.range(0, selected.size())
            .mapToObj(i -> selected.get(i).sql() + " c" + i)
            .collect(joining(", ")),
        from.sql(),
        conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }
}

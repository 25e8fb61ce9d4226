package io.ddbquery.integration.oracle;

import io.ddbquery.integration.oracle.Queries.Shape;
import io.ddbquery.sandbox.engine.EngineKind;
import java.util.ArrayList;
import java.util.List;

/**
 * What is drawn for one engine, and how often. Hive takes seconds for a query, so each Hive draws
 * only some recipes of a round, and other ones with another seed.
 */
record Rounds(EngineKind kind, Syntax syntax, World world) {
  private static final int BATCH = 4;
  private static final List<Shape> FILTERS =
      List.of(Shape.FILTERED, Shape.FILTERED, Shape.SUBQUERY, Shape.CTE, Shape.VIEW);

  private static final List<Shape> ANY_SOURCE =
      List.of(
          Shape.FILTERED,
          Shape.SUBQUERY,
          Shape.VIEW,
          Shape.UNION,
          Shape.GROUPED,
          Shape.DISTINCT,
          Shape.JOINED,
          Shape.IN,
          Shape.EXISTS);

  List<Round> all() {
    List<Round> rounds = keysAndShapes();
    if (drawsPlans()) {
      rounds.addAll(indexes());
    }
    if (syntax == Syntax.JOIN) {
      rounds.addAll(plainSql());
    }
    return rounds;
  }

  /** Whether indexes and scans are drawn. Core chooses them, so Hive 2.3 and 3.1 go without. */
  boolean drawsPlans() {
    return kind.isSpark() || (kind.isHive4() && syntax == Syntax.JOIN);
  }

  private List<Round> keysAndShapes() {
    List<Source> all = world.sources();
    int bare = bareBatch();
    List<Round> rounds = new ArrayList<>();
    rounds.add(new Round("every spelling of a key", all, List.of(Shape.BARE), all.size(), bare));
    rounds.add(new Round("times as keys", World.TIMELINES, List.of(Shape.BARE), 8, bare));
    if (syntax == Syntax.CALL) {
      rounds.add(
          new Round("order of mixed times", World.MIXED_TIMES, List.of(Shape.BARE), 8, bare));
    }
    // One by one: what makes an engine plan one branch with more care would also save the others.
    int filters = syntax == Syntax.JOIN ? 5 : kind.isSpark() ? 8 : 16;
    rounds.add(new Round("filters above", World.SIMPLE, FILTERS, filters, 1));
    if (syntax == Syntax.JOIN) {
      // Hive 2.3 takes no WITH in a subquery.
      Shape nested = kind == EngineKind.HIVE2 ? Shape.CLASHING_VIEW : Shape.CLASHING_SUBQUERY;
      rounds.add(
          new Round("clashing names", World.SIMPLE, List.of(Shape.CLASHING_VIEW, nested), 3, 1));
      List<Shape> sets = List.of(Shape.SET_OPERATION, Shape.KEYS_FROM_SET);
      rounds.add(new Round("set operations", World.SIMPLE, sets, 2, 1));
    }
    if (kind.isSpark() && syntax == Syntax.JOIN) {
      for (boolean ansi : List.of(true, false)) {
        for (boolean adaptive : List.of(true, false)) {
          String name = "shapes with ansi " + ansi + " and aqe " + adaptive;
          String[] settings = {
            "spark.sql.ansi.enabled=" + ansi, "spark.sql.adaptive.enabled=" + adaptive
          };
          rounds.add(new Round(name, all, ANY_SOURCE, 6, 1, settings));
        }
      }
    } else if (kind.isSpark()) {
      rounds.add(new Round("shapes", all, ANY_SOURCE, 16, 1));
    } else {
      rounds.add(
          new Round(
              "shapes on MapReduce", all, ANY_SOURCE, 8, BATCH, "hive.auto.convert.join=false"));
    }
    if (kind.hasTez()) {
      rounds.add(new Round("shapes on Tez", all, ANY_SOURCE, 10, 1, "hive.execution.engine=tez"));
    }
    return rounds;
  }

  /** Hive runs a bare call with no job, and a union of draws would need one. */
  private int bareBatch() {
    return syntax == Syntax.CALL && !kind.isSpark() ? 1 : BATCH;
  }

  private List<Round> indexes() {
    List<Source> indexes = world.throughIndexes();
    List<SparseReads> unsafe =
        syntax == Syntax.CALL
            ? List.of(SparseReads.NOTHING_ON_SORT_KEY)
            : List.of(SparseReads.values());
    return List.of(
        new Round(
            "chosen indexes", indexes, List.of(Shape.BARE), kind.isSpark() ? 8 : 4, bareBatch()),
        new Round("sparse indexes", indexes, unsafe, 3, 1));
  }

  private List<Round> plainSql() {
    return List.of(
        alone("reports", world.sources(), Reports.values(), 2, 1),
        alone("changing items", List.of(World.COPIES), Reports.values(), 3, 2),
        alone("ways to give a key", world.sources(), KeyForms.values(), 4, 2),
        alone("no key", world.sources(), Keyless.values(), 3, 1),
        alone("first items", world.orders(), FirstItems.values(), 8, 3),
        alone("bounds", world.orders(), Bounds.values(), 3, 1));
  }

  /** Each draw is a statement, since an engine plans a LIMIT at the top in its own way. */
  private Round alone(
      String name, List<Source> sources, Recipe[] recipes, int onSpark, int onHive) {
    return new Round(
        name, sources, List.of(recipes), kind.isSpark() ? onSpark : onHive, 1, onTez());
  }

  /** Tez starts a query's stages sooner than MapReduce. Hive 2.3 keeps MapReduce tested. */
  private String[] onTez() {
    return kind.hasTez() ? new String[] {"hive.execution.engine=tez"} : new String[0];
  }

  /** A join on equal keys, with nothing else to it. */
  Round plainJoin() {
    Recipe join =
        (source, drawing) -> {
          Clauses d = new Clauses(source, "d", drawing.dice());
          return Output.of(Column.whole("o.id"), d.id(), d.value())
              .from(Sql.of("%s JOIN %s ON %s", drawing.probes(), d.table(), d.joinedKey()), source);
        };
    return new Round("plain join", World.SIMPLE, List.of(join), 1, 1, onTez());
  }

  /** Joins of every kind, most of them for the input that makes a scan cheaper. */
  Round joinsOf(OrdinaryTable input) {
    Recipe[] joins = {
      Shape.BARE,
      Shape.FILTERED,
      Shape.GROUPED,
      Reports.AGGREGATES,
      Reports.CHAIN,
      Reports.EXISTS,
      FirstItems.AS_OF,
      FirstItems.NUMBERED,
      KeyForms.NULL_SAFE
    };
    boolean many = input == world.crowd;
    return alone("joins of " + input.name(), world.orders(), joins, many ? 3 : 1, many ? 1 : 0);
  }
}

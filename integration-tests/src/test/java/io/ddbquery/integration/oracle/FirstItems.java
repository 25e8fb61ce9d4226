package io.ddbquery.integration.oracle;

import io.ddbquery.sandbox.engine.EngineKind;

/**
 * Queries for the first or last items of a key. Each is drawn in forms that can stop after a few
 * items, and in forms that look alike but need them all.
 */
enum FirstItems implements Recipe {
  ORDERED_LIMIT {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      Dice dice = d.dice();
      Ranking ranking = Ranking.random(d, false);
      boolean tieBreak = dice.chance(0.4);
      // Hive 2.3 sorts only by what is selected.
      boolean byAlias = drawing.engine() == EngineKind.HIVE2 || dice.chance(0.3);
      String order =
          (byAlias ? "c1" : ranking.column().sql())
              + ranking.direction()
              + (tieBreak ? ", c0" : "");
      return Output.of(tieBreak ? d.id() : anyItem(d), ranking.column())
          .from(
              Sql.of(
                  "%s WHERE %s%s ORDER BY %s LIMIT %d%s",
                  d.table(),
                  d.constantKey(),
                  andFilter(d),
                  order,
                  dice.between(1, 3),
                  dice.chance(0.15) ? " OFFSET 1" : ""),
              d.source());
    }
  },

  /** Any items will do, so only their number can be compared. */
  LIMIT {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      return Output.of(Column.whole("count(DISTINCT t.id)"), Column.whole("sum(1)"))
          .from(
              Sql.of(
                  "(SELECT d.id FROM %s WHERE %s%s LIMIT %d) t",
                  d.table(), d.constantKey(), andFilter(d), d.dice().between(1, 4)),
              d.source());
    }
  },

  EXTREME {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      String groups = d.dice().oneOf("", d.key(), d.key(), d.key() + ", " + d.value().sql());
      return Output.of(Column.whole("0"), extreme(d), secondAggregate(d))
          .from(
              Sql.of(
                  "%s WHERE %s%s%s",
                  d.table(),
                  d.constantKey(),
                  andFilter(d),
                  groups.isEmpty() ? "" : " GROUP BY " + groups),
              d.source());
    }
  },

  JOINED_EXTREME {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      Column first = extreme(d);
      Column second = secondAggregate(d);
      if (d.dice().chance(0.4)) {
        return Output.of(PROBE, first, second)
            .from(Sql.of("%s GROUP BY o.id", asOfJoin(d, drawing, "<=")), d.source());
      }
      return Output.of(PROBE, first.named("d.one"), second.named("d.two"))
          .from(
              Sql.of(
                  "%s %sJOIN (SELECT %s, %s one, %s two FROM %s%s GROUP BY %3$s) d ON %s",
                  drawing.probes(),
                  d.dice().oneOf("", "LEFT "),
                  d.key(),
                  first.sql(),
                  second.sql(),
                  d.table(),
                  d.whereFilter(),
                  d.joinedKey()),
              d.source());
    }
  },

  EXISTS {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      return Output.of(PROBE, PROBE)
          .from(
              Sql.of(
                  "%s WHERE %sEXISTS (SELECT 1 FROM %s WHERE %s%s)",
                  drawing.probes(),
                  d.dice().oneOf("", "NOT "),
                  d.table(),
                  d.joinedKey(),
                  andFilter(d)),
              d.source());
    }
  },

  /** A window over the source alone, whose key comes from above it. */
  NUMBERED {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      Dice dice = d.dice();
      Window window = Window.random(d, d.key(), Ranking.random(d, false));
      String numbered =
          "(SELECT d.*, %s FROM %s%s) d".formatted(window.columns(), d.table(), d.whereFilter());
      String kept = window.cut("d") + (window.isExact() ? andAbove(d) : "");
      boolean joined = dice.chance(0.6);
      return Output.of(
              joined ? PROBE : Column.whole("d.r"),
              window.isExact() ? d.id() : anyItem(d),
              window.ranking().column(),
              Column.whole("d.w"))
          .from(
              joined
                  ? Sql.of(
                      "%s JOIN %s ON %s WHERE %s", drawing.probes(), numbered, d.joinedKey(), kept)
                  : Sql.of("%s WHERE %s AND %s", numbered, d.constantKey(), kept),
              d.source());
    }
  },

  /** A window above the join, partitioned by a column of the other side. */
  AS_OF {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      Dice dice = d.dice();
      // Rows of several keys share a tally, and so do rows that found nothing.
      boolean shared = dice.chance(0.25);
      Column group = shared ? Column.whole("o.tally") : PROBE;
      Window window = Window.random(d, group.sql(), Ranking.random(d, shared));
      Output output =
          Output.of(
              group,
              window.isExact() ? d.id() : anyItem(d),
              window.ranking().column(),
              Column.whole("0"));
      return output.in(
          Sql.of(
              "SELECT c0, c1, c2, t.w c3 FROM (SELECT %s, %s FROM %s%s) t WHERE %s",
              output,
              window.columns(),
              asOfJoin(d, drawing, d.inequality()),
              dice.chance(0.2) ? " WHERE (d.id + o.id) % 3 <> 0" : "",
              window.cut("t")),
          d.source());
    }
  },

  /** The same question with a correlated subquery, which keeps every item that ties. */
  AS_OF_BY_SUBQUERY {
    @Override
    Query draw(Clauses d, Drawing drawing) {
      Clauses e = new Clauses(d.source(), "e", d.dice());
      boolean latest = d.dice().chance(0.7);
      return Output.of(PROBE, d.id(), d.sort(), d.value())
          .from(
              Sql.of(
                  "%s JOIN %s ON %s%s WHERE %s = (SELECT %s(%s) FROM %s WHERE %s AND %7$s %s %s%s)",
                  drawing.probes(),
                  d.table(),
                  d.joinedKey(),
                  d.andFilter(),
                  d.sort().sql(),
                  latest ? "max" : "min",
                  e.sort().sql(),
                  e.table(),
                  e.joinedKey(),
                  latest ? "<=" : ">",
                  e.probe(e.sort()),
                  e.andFilter()),
              d.source());
    }

    @Override
    public boolean existsOn(EngineKind engine) {
      return engine.isSpark() || engine.isHive4();
    }
  };

  private static final Column PROBE = Column.whole("o.id");

  /** An order by one column: mostly the sort key's first, which needs no rule for NULL. */
  private record Ranking(Column column, String direction) {
    static Ranking random(Clauses d, boolean meetsNulls) {
      Dice dice = d.dice();
      // An item with no value would tie with a row that found no item.
      boolean other = !meetsNulls && dice.chance(0.15);
      String nulls =
          other || meetsNulls || dice.chance(0.1) ? dice.oneOf(" NULLS FIRST", " NULLS LAST") : "";
      return new Ranking(other ? d.value() : d.sort(), dice.oneOf("", " DESC", " DESC") + nulls);
    }
  }

  /**
   * The columns r, which numbers the rows, and w, which may be a second window.
   *
   * @param isExact false if rows can tie, so that the query may show only the value that they share
   */
  private record Window(String columns, Ranking ranking, String test, boolean isExact) {
    static Window random(Clauses d, String group, Ranking ranking) {
      Dice dice = d.dice();
      String function = dice.oneOf("row_number", "row_number", "row_number", "rank", "dense_rank");
      boolean tieBreak = dice.chance(0.25);
      String columns =
          "%s() OVER (PARTITION BY %s%s ORDER BY %s%s%s) r, %s w"
              .formatted(
                  function,
                  group,
                  dice.chance(0.1) ? ", d.id % 2" : "",
                  ranking.column().sql(),
                  ranking.direction(),
                  tieBreak ? ", d.id NULLS LAST" : "",
                  dice.chance(0.15) ? "count(*) OVER (PARTITION BY " + group + ")" : "0");
      String test = dice.oneOf("= 1", "= 1", "<= 1", "<= 2", "< 3", "= 2", "> 1");
      return new Window(columns, ranking, test, tieBreak || !function.equals("row_number"));
    }

    String cut(String alias) {
      return alias + ".r " + test;
    }
  }

  abstract Query draw(Clauses d, Drawing drawing);

  @Override
  public Query draw(Source source, Drawing drawing) {
    return draw(new Clauses(source, "d", drawing.dice()), drawing);
  }

  @Override
  public boolean suits(Source source) {
    return source.isPortable() && !source.sortFields().isEmpty();
  }

  @Override
  public int tellingRows() {
    return this == ORDERED_LIMIT || this == LIMIT || this == EXTREME ? 1 : 3;
  }

  /** Reads an attribute outside the key, and does not tell which item had it. */
  private static Column anyItem(Clauses d) {
    return Column.whole(d.id().sql() + " * 0");
  }

  private static String andFilter(Clauses d) {
    return d.andFilter() + (d.dice().chance(0.2) ? " AND " + d.eitherRange(d.sort()) : "");
  }

  /** A filter above a window must not change its numbers. */
  private static String andAbove(Clauses d) {
    return d.dice().chance(0.4) ? " AND " + d.condition() : "";
  }

  private static String asOfJoin(Clauses d, Drawing drawing, String inequality) {
    return "%s %sJOIN %s ON %s AND %s %s %s%s"
        .formatted(
            drawing.probes(),
            d.dice().oneOf("", "LEFT "),
            d.table(),
            d.joinedKey(),
            d.sort().sql(),
            inequality,
            d.probe(d.sort()),
            d.andFilter());
  }

  private static Column extreme(Clauses d) {
    return d.sort().named(d.dice().oneOf("min", "max") + "(" + d.sort().sql() + ")");
  }

  private static Column secondAggregate(Clauses d) {
    return switch (d.dice().between(0, 5)) {
      case 0 -> extreme(d);
      case 1 -> Column.whole(d.dice().oneOf("count(*)", "max(d.id)"));
      default -> Column.whole("0");
    };
  }
}

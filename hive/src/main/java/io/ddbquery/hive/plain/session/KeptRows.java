package io.ddbquery.hive.plain.session;

import io.ddbquery.core.Lists;
import java.util.List;

/** A part of a statement that is computed once, into files that the rest reads as a table. */
public final class KeptRows {
  public final String name;
  public final String query;

  /** The WITH clause whose CTEs the query may name, or an empty text. */
  final String with;

  final List<String> columns;

  /** Whether it comes from a stored view, whose grant covers all that it reads. */
  final boolean inStoredView;

  public KeptRows(
      String name, String with, String query, List<String> columns, boolean inStoredView) {
    this.name = name;
    this.with = with;
    this.query = query;
    this.columns = Lists.copyOf(columns);
    this.inStoredView = inStoredView;
  }
}

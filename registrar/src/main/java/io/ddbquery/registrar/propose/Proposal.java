package io.ddbquery.registrar.propose;

import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.Mapping;
import io.ddbquery.registrar.infer.InferredSource;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source that a sample suggests, with all that it should say. */
public final class Proposal {
  public final String name;

  /** With the table's name, and without the mapping. */
  public final Map<String, String> settings;

  /** What {@code source add} infers from these settings and this mapping. */
  public final InferredSource.Draft draft;

  /** The columns that must have these names, because a setting or the user names them. */
  final List<Mapping.Entry> mapping;

  /** Which items it is for. */
  final String description;

  Proposal(
      String name,
      String description,
      Map<String, String> settings,
      List<Mapping.Entry> mapping,
      InferredSource.Draft draft) {
    this.name = name;
    this.description = description;
    this.settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    this.mapping = Lists.copyOf(mapping);
    this.draft = draft;
  }
}

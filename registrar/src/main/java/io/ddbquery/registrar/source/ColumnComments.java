package io.ddbquery.registrar.source;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.catalog.Limits;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** What a catalog takes as a comment. A metastore retries a longer one until the call times out. */
public final class ColumnComments {
  private static final int LONGEST_IN_GLUE = 255;
  private static final int LONGEST_IN_A_METASTORE = 4_000;

  private ColumnComments() {}

  public static void requireFit(CatalogClient catalog, FieldSchema column) {
    String comment = SourceDefinition.commentOf(column);
    boolean glue = catalog.tableLimits() == Limits.GLUE;
    int longest = glue ? LONGEST_IN_GLUE : LONGEST_IN_A_METASTORE;
    if (comment.length() > longest
        || (glue && comment.chars().anyMatch(c -> c < ' ' && c != '\t'))) {
      throw new DdbQueryException(
          String.format(
              "the comment of column %s does not fit: %s stores at most %s characters%s. Shorten"
                  + " it.",
              column.getName(), catalog, longest, glue ? ", on one line" : ""));
    }
  }
}

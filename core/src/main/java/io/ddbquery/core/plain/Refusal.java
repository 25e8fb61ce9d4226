package io.ddbquery.core.plain;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.access.AccessPlanner;
import io.ddbquery.core.access.ReadRequest;
import io.ddbquery.core.read.TableSchema;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Words the error for a use that has no key: what is missing, and each way that would serve. */
final class Refusal {
  private static final String SCAN = "SET " + Setting.SCAN + "=allow to read the whole table.";

  private final PlainSource source;
  private final TableSchema table;
  private final AccessPlanner planner;

  Refusal(PlainSource source, TableSchema table, AccessPlanner planner) {
    this.source = source;
    this.table = table;
    this.planner = planner;
  }

  DdbQueryException of(ReadRequest<?> request, String reason) {
    Map<String, List<Column>> keys = planner.partitionKeysByIndex();
    List<Column> own = keys.get("");
    String subject = source.name() + " is read by key, ";
    Optional<String> obstacle = planner.obstacle(request);
    if (obstacle.isPresent()) {
      String give = own == null ? "" : "give " + names(own) + "; ";
      return new DdbQueryException(subject + "but " + obstacle.get() + "; " + give + "or " + SCAN);
    }
    StringJoiner ways = new StringJoiner("; ");
    if (own == null) {
      subject += "but has no column for its partition key " + keyWithoutColumn() + ". ";
      ways.add("Add that column");
    } else {
      String typed = Lists.join(own, column -> column.name + " (" + column.type + ")", " and ");
      subject += "and needs its partition key" + (own.isEmpty() ? "" : " ") + typed;
      subject += ", but " + reason + ". ";
      ways.add("Give it with =, IN or a join");
    }
    keys.forEach(
        (index, columns) -> {
          if (!index.isEmpty() && !columns.isEmpty()) {
            ways.add("give " + names(columns) + " for index " + index);
          }
        });
    return new DdbQueryException(subject + ways.add("preview with only a LIMIT").add("or " + SCAN));
  }

  private String keyWithoutColumn() {
    return table.index(source.index().orElse(null)).keys.stream()
        .filter(key -> key.partition && !source.layout.columnsOf(key.name).isPresent())
        .map(key -> key.name)
        .collect(Collectors.joining(" and "));
  }

  private static String names(List<Column> columns) {
    return Lists.join(columns, column -> column.name, " and ");
  }
}

package io.ddbquery.streams.read;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.storage.Projection;
import io.ddbquery.streams.table.StoredTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Finds the wanted columns of a table in one of its files. */
final class TableProjection implements Projection {
  private static final String POSITIONAL = "orc.force.positional.evolution";

  private final StoredTable table;
  private final Schema wanted;
  private final Format format;
  private final Configuration settings;

  TableProjection(StoredTable table, Schema wanted, Format format, Configuration settings) {
    this.table = table;
    this.wanted = wanted;
    this.format = format;
    this.settings = settings;
  }

  @Override
  public List<@Nullable String> names(List<String> inFile) {
    List<String> own = Lists.map(inFile, Texts::lower);
    List<String> names = goesByPosition(own) ? table.columnNames() : own;
    return IntStream.range(0, own.size())
        .<@Nullable String>mapToObj(
            i -> i < names.size() && wanted.has(names.get(i)) ? names.get(i) : null)
        .collect(Collectors.toList());
  }

  private boolean goesByPosition(List<String> inFile) {
    if (format == Format.PARQUET) {
      return table.format == format && table.readsByPosition();
    } else if (inFile.stream().allMatch(name -> name.matches("_col\\d+"))) {
      return true;
    } else if (table.ownedBySpark()) {
      return false;
    }
    String choice = setting(POSITIONAL);
    if (choice == null) {
      refuseMovedColumns(inFile);
      return false;
    } else if (!choice.trim().matches("(?i)true|false")) {
      throw new DdbQueryException(
          POSITIONAL + " is " + Texts.quote(choice) + ". Set it to true or false.");
    }
    return Boolean.parseBoolean(choice.trim());
  }

  /** Some engines go by name and others by position, so both ways must give the same values. */
  private void refuseMovedColumns(List<String> inFile) {
    List<String> inTable = table.columnNames();
    for (String name : wanted.names()) {
      int position = inTable.indexOf(Texts.lower(name));
      if (inFile.indexOf(Texts.lower(name)) != (position < inFile.size() ? position : -1)) {
        throw new Misfit(
                String.format(
                    "has other values by name than by position, since the file has the columns %s"
                        + " and the table %s. Set %s, on the table or in the settings: true goes"
                        + " by position, as after a rename, and false by name.",
                    Texts.shorten(inFile.toString()),
                    Texts.shorten(inTable.toString()),
                    POSITIONAL))
            .inField(name);
      }
    }
  }

  @Override
  public @Nullable String setting(String name) {
    return table.properties().getOrDefault(name, settings.get(name));
  }

  @Override
  public DataType wantedType(String name) {
    return wanted.type(name);
  }
}

package io.ddbquery.streams.write;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.schema.Cursor;
import io.ddbquery.streams.Format;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.table.StoredTable;
import io.ddbquery.streams.table.TableName;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Describes the table that a write will create at its first commit. */
final class NewTable {
  private NewTable() {}

  static boolean metastoreMakesFolder(WriteRequest request) {
    return request.newLocation == null && request.catalog.ask(CatalogClient::choosesLocations);
  }

  /** Null where the catalog chooses. */
  static @Nullable String location(WriteRequest request) throws IOException {
    String location = request.newLocation;
    if (location == null && !metastoreMakesFolder(request)) {
      location = request.catalog.databaseFolder(request.table) + "/" + request.table.name;
    }
    return location == null ? null : request.files.qualified(new Path(location)).toString();
  }

  static StoredTable describe(WriteRequest request, Schema given) throws IOException {
    List<String> keys =
        request.partitionedBy == null
            ? new ArrayList<>(request.fixedValues.keySet())
            : request.partitionedBy;
    Schema all = given;
    for (String key : keys) {
      if (!all.has(key) && request.fixedValues.containsKey(key)) {
        all =
            all.plus(
                Schema.parse(Cursor.backticked(key) + " " + typeOf(request.fixedValues.get(key))));
      } else if (!all.has(key)) {
        throw new DdbQueryException(
            String.format(
                "cannot partition %s by %s, which the rows do not have. Add it, or give it a value"
                    + " with partition(...).%s",
                request.table, key, Texts.suggestion(key, all.names())));
      }
    }
    requirePlainNames(all, request.table);
    Schema data = all.filter(name -> !keys.contains(Texts.lower(name)));
    if (data.size() == 0) {
      throw new DdbQueryException(
          "cannot create "
              + request.table
              + " with partition columns only. Partition it by fewer.");
    }
    Format format = request.format == null ? Format.PARQUET : request.format;
    return StoredTable.planned(
        request.table, format, data, all.select(keys), location(request), request.catalog.user());
  }

  private static String typeOf(@Nullable Object value) {
    if (value instanceof BigDecimal) {
      return "decimal(38," + Math.max(0, ((BigDecimal) value).scale()) + ")";
    }
    List<Class<?>> classes =
        Arrays.asList(
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Boolean.class,
            LocalDate.class,
            Instant.class);
    String[] types = {
      "string",
      "tinyint",
      "smallint",
      "int",
      "bigint",
      "float",
      "double",
      "boolean",
      "date",
      "timestamp"
    };
    return types[value == null ? 0 : classes.indexOf(value.getClass()) + 1];
  }

  /** Hive keeps the names of columns, and the types that hold those of fields, in lists of text. */
  static void requirePlainNames(Schema schema, TableName table) {
    for (String name : schema.names()) {
      if (!name.matches("\\w+") || schema.type(name).toString().contains("`")) {
        throw new DdbQueryException(
            String.format(
                "cannot give %s the column %s. Name it and its fields with letters, digits and _"
                    + " only, which every engine reads.",
                table, Texts.quote(name)));
      }
    }
  }
}

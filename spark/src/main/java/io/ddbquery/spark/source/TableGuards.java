package io.ddbquery.spark.source;

import io.ddbquery.catalog.guard.Guard;
import io.ddbquery.catalog.guard.TableStorage;
import io.ddbquery.spark.catalyst.Scala;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.collection.JavaConverters;

/** Keeps the {@link Guard} of each plain source that this session makes, changes or drops. */
final class TableGuards {
  private static final Logger LOG = LoggerFactory.getLogger(TableGuards.class);

  /** Spark's own formats that would read the guard's file as rows, or fail without its name. */
  private static final String REPLACEABLE_PROVIDERS = "(?i)csv|json|text|xml|avro";

  private final SparkSession session;
  private final ExternalCatalog catalog;

  TableGuards(SparkSession session, ExternalCatalog catalog) {
    this.session = session;
    this.catalog = catalog;
  }

  /** Whether the table has a guard, or may need one. */
  static boolean concern(CatalogTable table) {
    return isPlainSource(table) || (!isView(table) && storageOf(table).isMarked());
  }

  static boolean isGuarded(CatalogTable table) {
    return isPlainSource(table) && storageOf(table).isMarked();
  }

  private static boolean isPlainSource(CatalogTable table) {
    return !isView(table)
        && SourceTable.of(table).filter(found -> Guard.isFor(found.described)).isPresent();
  }

  private static boolean isView(CatalogTable table) {
    return table.tableType().equals(CatalogTableType.VIEW());
  }

  /** Engines read no file outside a partition, so a new, empty source gets ordinary columns. */
  CatalogTable guardable(CatalogTable asked) {
    if (!isPlainSource(asked) || !obstacle(asked).isPresent() || !isEmpty(asked)) {
      return asked;
    }
    CatalogTable table = Scala.copy(asked, "partitionColumnNames", Scala.none());
    table = Scala.copy(table, "tracksPartitionsInCatalog", false);
    return providerOf(table).matches(REPLACEABLE_PROVIDERS)
        ? Scala.copy(table, "provider", Option.apply("parquet"))
        : table;
  }

  /** Throws if a change would make a source of an empty table that can have no guard. */
  void requireGuardable(CatalogTable before, CatalogTable after) {
    Optional<String> obstacle = obstacle(after);
    if (obstacle.isPresent() && isPlainSource(after) && !isPlainSource(before) && isEmpty(after)) {
      throw Guard.refusal(nameOf(after), obstacle.get());
    }
  }

  private static Optional<String> obstacle(CatalogTable table) {
    if (!Guard.stopsSparkReader(providerOf(table))) {
      return Optional.of("a Spark table in the format " + providerOf(table));
    }
    return table.partitionSchema().isEmpty() ? Optional.empty() : Optional.of("partitioned");
  }

  private boolean isEmpty(CatalogTable table) {
    String location = storageOf(table).location;
    return location.isEmpty() || guard().isEmpty(nameOf(table), location);
  }

  /** Follows a statement that has taken effect, so a failure is only a warning. */
  void update(CatalogTable written) {
    try {
      CatalogTable table = catalog.getTable(written.database(), written.identifier().table());
      if (!obstacle(table).isPresent()) {
        guard()
            .update(
                SourceTable.describe(table),
                table.tableType().equals(CatalogTableType.MANAGED()),
                storageOf(table),
                storage -> catalog.alterTable(storedAs(table, storage)));
      }
    } catch (Exception e) {
      LOG.warn("{}", Guard.warning(nameOf(written), e));
    }
  }

  /** For a table that was dropped, or that has moved to another folder. */
  void removeFrom(CatalogTable former) {
    try {
      guard().removeFrom(storageOf(former));
    } catch (IOException | RuntimeException e) {
      LOG.warn("{}", Guard.warning(nameOf(former), e));
    }
  }

  private Guard guard() {
    return new Guard(session.sessionState().newHadoopConf());
  }

  private static String nameOf(CatalogTable table) {
    return table.database() + "." + table.identifier().table();
  }

  private static String providerOf(CatalogTable table) {
    return table.provider().isEmpty() ? "hive" : table.provider().get();
  }

  private static TableStorage storageOf(CatalogTable table) {
    CatalogStorageFormat storage = table.storage();
    return new TableStorage(
        storage.locationUri().isEmpty()
            ? ""
            : CatalogUtils.URIToString(storage.locationUri().get()),
        Arrays.asList(
            textOf(storage.inputFormat()), textOf(storage.outputFormat()), textOf(storage.serde())),
        JavaConverters.mapAsJavaMap(storage.properties()));
  }

  private static String textOf(Option<String> value) {
    return value.isEmpty() ? "" : value.get();
  }

  /** Spark sets Hive's statistics aside as it reads a table, and would store them again. */
  private static CatalogTable storedAs(CatalogTable table, TableStorage wanted) {
    CatalogStorageFormat storage = table.storage();
    storage =
        Scala.copy(storage, "locationUri", Option.apply(CatalogUtils.stringToURI(wanted.location)));
    storage = Scala.copy(storage, "inputFormat", Option.apply(wanted.inputFormat()));
    storage = Scala.copy(storage, "outputFormat", Option.apply(wanted.outputFormat()));
    storage = Scala.copy(storage, "serde", Option.apply(wanted.serde()));
    storage = Scala.copy(storage, "properties", Scala.map(wanted.serdeProperties));
    Map<String, String> setAside =
        new HashMap<>(JavaConverters.mapAsJavaMap(table.ignoredProperties()));
    setAside.keySet().removeAll(Guard.STATISTICS);
    return Scala.copy(
        Scala.copy(table, "storage", storage), "ignoredProperties", Scala.map(setAside));
  }
}

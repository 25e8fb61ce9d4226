package io.ddbquery.catalog.glue;

import static io.ddbquery.catalog.glue.GlueRequests.readPages;
import static io.ddbquery.catalog.glue.GlueRequests.send;
import static io.ddbquery.catalog.glue.GlueShapes.list;
import static java.util.Objects.requireNonNull;

import com.amazonaws.services.glue.AWSGlue;
import com.amazonaws.services.glue.model.BatchCreatePartitionRequest;
import com.amazonaws.services.glue.model.BatchGetPartitionRequest;
import com.amazonaws.services.glue.model.BatchGetPartitionResult;
import com.amazonaws.services.glue.model.BatchUpdatePartitionFailureEntry;
import com.amazonaws.services.glue.model.BatchUpdatePartitionRequest;
import com.amazonaws.services.glue.model.BatchUpdatePartitionRequestEntry;
import com.amazonaws.services.glue.model.DeletePartitionRequest;
import com.amazonaws.services.glue.model.ErrorDetail;
import com.amazonaws.services.glue.model.GetPartitionsRequest;
import com.amazonaws.services.glue.model.GetPartitionsResult;
import com.amazonaws.services.glue.model.PartitionError;
import com.amazonaws.services.glue.model.PartitionInput;
import com.amazonaws.services.glue.model.PartitionValueList;
import io.ddbquery.catalog.partition.PartitionNames;
import io.ddbquery.core.Lists;
import io.ddbquery.registrar.client.CatalogCalls;
import io.ddbquery.registrar.client.PartitionCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Serves partition calls from Glue, which takes 100 partitions a call and answers for each. */
final class GluePartitions implements PartitionCalls {
  private final AWSGlue glue;
  private final @Nullable String catalogId;
  private final CatalogCalls tables;

  GluePartitions(AWSGlue glue, @Nullable String catalogId, CatalogCalls tables) {
    this.glue = glue;
    this.catalogId = catalogId;
    this.tables = tables;
  }

  @Override
  public List<String> listPartitionNames(String database, String table, short limit)
      throws TException {
    List<String> keys =
        Lists.map(tables.getTable(database, table).getPartitionKeys(), FieldSchema::getName);
    List<String> names = new ArrayList<>();
    GetPartitionsRequest request =
        new GetPartitionsRequest()
            .withCatalogId(catalogId)
            .withDatabaseName(database)
            .withTableName(table)
            .withExcludeColumnSchema(true);
    readPages(
        "GetPartitions",
        token -> {
          GetPartitionsResult page = glue.getPartitions(request.withNextToken(token));
          list(page.getPartitions())
              .forEach(found -> names.add(PartitionNames.name(keys, found.getValues())));
          return page.getNextToken();
        });
    return names;
  }

  @Override
  public List<Partition> getPartitionsByNames(String database, String table, List<String> names)
      throws TException {
    List<Partition> partitions = new ArrayList<>();
    for (com.amazonaws.services.glue.model.Partition found :
        read(database, table, names.stream().map(PartitionNames::values))) {
      Partition partition = new Partition();
      partition.setDbName(database);
      partition.setTableName(table);
      partition.setValues(found.getValues());
      partition.setParameters(GlueShapes.copy(found.getParameters()));
      partition.setSd(GlueTables.storage(found.getStorageDescriptor()));
      partitions.add(partition);
    }
    return partitions;
  }

  private List<com.amazonaws.services.glue.model.Partition> read(
      String database, String table, Stream<List<String>> values) throws TException {
    List<com.amazonaws.services.glue.model.Partition> found = new ArrayList<>();
    List<PartitionValueList> left =
        values.map(each -> new PartitionValueList().withValues(each)).collect(Collectors.toList());
    while (!left.isEmpty()) {
      BatchGetPartitionRequest request =
          new BatchGetPartitionRequest()
              .withCatalogId(catalogId)
              .withDatabaseName(database)
              .withTableName(table)
              .withPartitionsToGet(left);
      BatchGetPartitionResult result =
          send("BatchGetPartition", () -> glue.batchGetPartition(request));
      found.addAll(list(result.getPartitions()));
      if (list(result.getUnprocessedKeys()).size() >= left.size()) {
        throw new MetaException("glue:BatchGetPartition left every partition unprocessed");
      }
      left = list(result.getUnprocessedKeys());
    }
    return found;
  }

  @Override
  public List<Partition> addPartitions(
      List<Partition> partitions, boolean ifNotExists, boolean needResults) throws TException {
    BatchCreatePartitionRequest request =
        new BatchCreatePartitionRequest()
            .withCatalogId(catalogId)
            .withDatabaseName(partitions.get(0).getDbName())
            .withTableName(partitions.get(0).getTableName())
            .withPartitionInputList(
                Lists.map(
                    partitions,
                    partition ->
                        input(partition)
                            .withStorageDescriptor(GlueTables.input(partition.getSd()))));
    for (PartitionError error :
        list(send("BatchCreatePartition", () -> glue.batchCreatePartition(request)).getErrors())) {
      if (!ifNotExists || !"AlreadyExistsException".equals(error.getErrorDetail().getErrorCode())) {
        throw refusal("BatchCreatePartition", error.getPartitionValues(), error.getErrorDetail());
      }
    }
    return new ArrayList<>();
  }

  /** An update replaces the whole partition, so it starts from Glue's own. */
  @Override
  public void alterPartitions(String database, String table, List<Partition> partitions)
      throws TException {
    Map<List<String>, Partition> wanted =
        partitions.stream().collect(Collectors.toMap(Partition::getValues, partition -> partition));
    List<BatchUpdatePartitionRequestEntry> entries = new ArrayList<>();
    for (com.amazonaws.services.glue.model.Partition stored :
        read(database, table, wanted.keySet().stream())) {
      Partition partition = requireNonNull(wanted.get(stored.getValues()));
      entries.add(
          new BatchUpdatePartitionRequestEntry()
              .withPartitionValueList(stored.getValues())
              .withPartitionInput(
                  input(partition)
                      .withLastAccessTime(stored.getLastAccessTime())
                      .withLastAnalyzedTime(stored.getLastAnalyzedTime())
                      .withStorageDescriptor(
                          GlueTables.withColumns(
                              stored.getStorageDescriptor(), partition.getSd().getCols()))));
    }
    if (entries.size() < wanted.size()) {
      throw new NoSuchObjectException(
          "a partition of " + database + "." + table + " was dropped meanwhile");
    }
    BatchUpdatePartitionRequest request =
        new BatchUpdatePartitionRequest()
            .withCatalogId(catalogId)
            .withDatabaseName(database)
            .withTableName(table)
            .withEntries(entries);
    List<BatchUpdatePartitionFailureEntry> errors =
        list(send("BatchUpdatePartition", () -> glue.batchUpdatePartition(request)).getErrors());
    if (!errors.isEmpty()) {
      throw refusal(
          "BatchUpdatePartition",
          errors.get(0).getPartitionValueList(),
          errors.get(0).getErrorDetail());
    }
  }

  /** Glue never deletes data. */
  @Override
  public boolean dropPartition(
      String database, String table, List<String> values, boolean deleteData) throws TException {
    DeletePartitionRequest request =
        new DeletePartitionRequest()
            .withCatalogId(catalogId)
            .withDatabaseName(database)
            .withTableName(table)
            .withPartitionValues(values);
    send("DeletePartition", () -> glue.deletePartition(request));
    return true;
  }

  private static PartitionInput input(Partition partition) {
    return new PartitionInput()
        .withValues(partition.getValues())
        .withParameters(partition.getParameters());
  }

  private static MetaException refusal(String action, List<String> values, ErrorDetail error) {
    return new MetaException(
        String.format(
            "glue:%s gave %s for partition %s: %s",
            action, error.getErrorCode(), values, error.getErrorMessage()));
  }
}

package io.ddbquery.lineage.report;

import io.ddbquery.aws.Service;
import io.ddbquery.core.Lists;
import io.ddbquery.lineage.record.JsonText;
import io.ddbquery.lineage.record.LineageRecord;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the latest record of each output in a table whose partition key is {@code outputKey}. */
final class DynamoDbReporter implements Reporter {
  private static final int ITEM_LIMIT = 400 * 1024;

  private final ReporterOptions options;
  private final String table;
  private final Compression compression;
  private final boolean asJson;
  private final AwsTarget target;

  DynamoDbReporter(ReporterOptions options) {
    options.allowOnly(AwsTarget.optionsAnd("table", "json", Compression.OPTION));
    this.options = options;
    table = options.require("table");
    compression = Compression.of(options);
    boolean compressed = compression != Compression.NONE;
    asJson = options.oneOf("json", Boolean.toString(compressed), "true", "false").equals("true");
    if (compressed && !asJson) {
      throw options.wrong("json", "true, or a record cannot be compressed");
    }
    target = new AwsTarget(Service.DYNAMODB, table, options);
  }

  @Override
  public void report(LineageRecord record) throws IOException {
    byte[] json = compression.apply(record.toJson());
    Map<String, Object> item =
        asJson ? JsonText.object("outputKey", record.outputKey(), "json", json) : record.toMap();
    // DynamoDB's own count is near this one, and decides.
    boolean large = json.length > ITEM_LIMIT * 0.9;
    target.put(
        JsonText.object("TableName", table, "Item", attributes(item)),
        large ? tooLarge(json.length) : "");
  }

  private String tooLarge(int bytes) {
    return " The record may be too large: "
        + bytes
        + " bytes, where an item holds 400 KB. "
        + compression.adviceIfTooLarge(options);
  }

  private static Map<String, Object> attributes(Map<?, ?> members) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    members.forEach((name, value) -> attributes.put(name.toString(), attribute(value)));
    return attributes;
  }

  private static Map<String, Object> attribute(Object value) {
    if (value instanceof Map) {
      return JsonText.object("M", attributes((Map<?, ?>) value));
    } else if (value instanceof List) {
      List<Object> elements = Lists.map((List<?>) value, DynamoDbReporter::attribute);
      return JsonText.object("L", elements);
    } else if (value instanceof Number) {
      return JsonText.object("N", value.toString());
    }
    return JsonText.object(
        value instanceof Boolean ? "BOOL" : value instanceof byte[] ? "B" : "S", value);
  }

  @Override
  public void close() {
    target.close();
  }
}

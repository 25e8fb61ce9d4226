package io.ddbquery.integration.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ddbquery.integration.cases.Stage;
import io.ddbquery.integration.oracle.Source.Index;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Random rows of a source, both as DynamoDB items and as an ordinary table. */
final class Contents {
  /** A column of the ordinary table only: the row's place in the order of stored sort keys. */
  static final String PLACE = "place";

  private static final String EXPIRED = Stage.yesterday();

  private static final int PARTITIONS = 6;
  private static final int MOST_IN_A_PARTITION = 8;

  private record Entry(String sortKey, Map<String, String> row) {}

  private final Source source;
  private final Dice dice;
  private final ArrayNode items = JsonNodeFactory.instance.arrayNode();
  private final List<Entry> entries = new ArrayList<>();
  private final Set<List<String>> usedKeys = new HashSet<>();
  private final Set<Map<String, String>> usedValues = new HashSet<>();

  Contents(Source source, Dice dice) {
    this.source = source;
    this.dice = dice;
    for (int filled = 0; filled < PARTITIONS * source.partition().fields().size(); ) {
      Map<String, String> shared = values(source.partition().fields());
      String partitionKey = source.partition().spell(shared, texts -> texts.get(0));
      if (partitionKey != null) {
        filled++;
        for (int left = dice.between(2, MOST_IN_A_PARTITION); left > 0; left--) {
          add(partitionKey, shared);
        }
      }
    }
    if (source.partition().fields().get(0).spelling().use() == Spelling.Use.CHANGING) {
      items.deepCopy().forEach(this::copyUnderOtherDigits);
    }
  }

  private void copyUnderOtherDigits(JsonNode item) {
    for (int digit = 1; digit <= 9; digit++) {
      ObjectNode copy = item.deepCopy();
      copy.putObject("PK").put("S", item.at("/PK/S").asText().replace("~0", "~" + digit));
      items.add(copy);
    }
  }

  private Map<String, String> values(List<Field> fields) {
    Map<String, String> row = new HashMap<>();
    fields.forEach(field -> row.put(field.name(), dice.among(field.domain().values)));
    return row;
  }

  private void add(String partitionKey, Map<String, String> shared) {
    Map<String, String> row = values(source.sortFields());
    row.putAll(shared);
    if (source.ranksByTime() && !usedValues.add(Map.copyOf(row))) {
      return;
    }
    String sortKey = source.sort() == null ? "" : source.sort().spell(row, dice::among);
    ObjectNode item = sortKey == null ? null : newItem(partitionKey, sortKey);
    if (item == null) {
      return;
    }
    row.put("id", item.at("/id/N").asText());
    source.others().forEach((field, attribute) -> store(field, attribute, item, row));
    if (storeIndexKeys(item, row) && !staysOut(item)) {
      entries.add(new Entry(sortKey, row));
    }
    if (source.sort() != null && source.sort().isTemplate() && dice.chance(0.4)) {
      boolean takesAnyEnd = source.sort().template().endsWith("*}");
      addStranger(
          partitionKey, takesAnyEnd || dice.chance(0.3) ? "OTHER" : sortKey + "#LINE#1", item);
    }
  }

  /** Null if the key is taken. */
  private ObjectNode newItem(String partitionKey, String sortKey) {
    if (!usedKeys.add(List.of(partitionKey, sortKey))) {
      return null;
    }
    ObjectNode item = items.addObject();
    item.putObject("id").put("N", Integer.toString(items.size()));
    item.putObject("PK").put(source.partition().storedType(), partitionKey);
    if (source.sort() != null) {
      item.putObject("SK").put(source.sort().storedType(), sortKey);
    }
    return item;
  }

  private void store(Field field, String attribute, ObjectNode item, Map<String, String> row) {
    if (field.domain() == Domain.ID) {
      return;
    }
    String value = dice.among(field.domain().values);
    List<String> texts = field.spelling().texts().apply(value);
    if (texts.isEmpty() || dice.chance(0.08)) {
      return;
    }
    if (indexAttributes().contains(attribute)) {
      storeAsKey(field, value, attribute, item, row);
      return;
    }
    ObjectNode stored = slot(item, attribute);
    if (dice.chance(0.08)) {
      stored.put("NULL", true);
      return;
    }
    row.put(field.name(), value);
    if (field.spelling().stored().equals("BOOL")) {
      stored.put("BOOL", Boolean.parseBoolean(value));
    } else {
      stored.put(field.spelling().stored(), dice.among(texts));
    }
  }

  /** DynamoDB takes no NULL as the key of an index, and only one spelling can be looked up. */
  private void storeAsKey(
      Field field, String value, String attribute, ObjectNode item, Map<String, String> row) {
    String text = Key.of(field).spell(Map.of(field.name(), value), texts -> texts.get(0));
    if (text != null && dice.chance(0.85)) {
      row.put(field.name(), value);
      slot(item, attribute).put(field.spelling().stored(), text);
    }
  }

  /** Stores the keys that are no column. False if the item lacks a template's, and is no row. */
  private boolean storeIndexKeys(ObjectNode item, Map<String, String> row) {
    boolean isRow = true;
    for (SecondaryIndex index : source.unnamed()) {
      for (Key key : index.keys()) {
        if (key.equals(IndexedSources.UNDECLARED) && dice.chance(0.5)) {
          slot(item, source.attribute(index, key)).put("N", "1");
        } else if (key.isTemplate()) {
          boolean complete = key.fields().stream().allMatch(field -> row.containsKey(field.name()));
          String text = complete ? key.spell(row, dice::among) : null;
          if (text == null) {
            isRow = false;
          } else {
            slot(item, source.attribute(index, key)).put("S", text);
          }
        }
      }
    }
    return isRow;
  }

  private List<String> indexAttributes() {
    return source.unnamed().stream()
        .flatMap(index -> index.keys().stream().map(key -> source.attribute(index, key)))
        .toList();
  }

  private static ObjectNode slot(ObjectNode item, String attribute) {
    return item.withObject("/" + attribute.replace(".", "/M/"));
  }

  /** Leaves some items out of the index, or lets them expire. */
  private boolean staysOut(ObjectNode item) {
    if (source.index() != Index.NONE && dice.chance(0.1)) {
      item.remove(source.sort() == null ? "PK" : "SK");
      return true;
    }
    if (!source.filtered()) {
      return false;
    }
    String expires = dice.oneOf("", "", EXPIRED, "9000000000");
    if (!expires.isEmpty()) {
      item.putObject("expires").put("N", expires);
    }
    return expires.equals(EXPIRED) || item.at("/id/N").asInt() < Source.LEAST_ID_IF_FILTERED;
  }

  /** An item of another entity, whose attributes would not convert. It shares the index keys. */
  private void addStranger(String partitionKey, String sortKey, ObjectNode neighbour) {
    ObjectNode item = newItem(partitionKey, sortKey);
    if (item == null) {
      return;
    }
    for (String attribute : source.others().values()) {
      if (!attribute.equals("id") && !indexAttributes().contains(attribute)) {
        slot(item, attribute).putArray("SS").add("of another entity");
      }
    }
    indexAttributes().stream()
        .filter(neighbour::has)
        .forEach(attribute -> item.putIfAbsent(attribute, neighbour.get(attribute)));
  }

  /** In the form that the emulator loads. */
  ObjectNode tableFile(String database) {
    ObjectNode table = JsonNodeFactory.instance.objectNode();
    table.put("TableName", database + "." + source.name()).set("Items", items);
    List<String> keys = source.sort() == null ? List.of("PK") : List.of("PK", "SK");
    define(table, "PK", source.partition().storedType());
    if (source.sort() != null) {
      define(table, "SK", source.sort().storedType());
    }
    source.unnamed().forEach(index -> addIndex(table, index));
    if (source.index() == Index.NONE) {
      return keyed(table, keys);
    }
    define(table, "id", "N");
    boolean global = source.index() == Index.GLOBAL;
    ObjectNode index =
        table.putArray((global ? "Global" : "Local") + "SecondaryIndexes").addObject();
    keyed(index, keys).put("IndexName", Source.INDEX);
    index.putObject("Projection").put("ProjectionType", "ALL");
    return keyed(table, global ? List.of("id") : List.of("PK", "id"));
  }

  private void addIndex(ObjectNode table, SecondaryIndex index) {
    index.keys().forEach(key -> define(table, source.attribute(index, key), key.storedType()));
    ObjectNode described =
        table
            .withArrayProperty((index.local() ? "Local" : "Global") + "SecondaryIndexes")
            .addObject()
            .put("IndexName", index.name());
    keyed(described, index.keys().stream().map(key -> source.attribute(index, key)).toList());
    ObjectNode projection = described.putObject("Projection");
    if (index.projected() == null) {
      projection.put("ProjectionType", "ALL");
    } else {
      projection.put("ProjectionType", index.projected().isEmpty() ? "KEYS_ONLY" : "INCLUDE");
      index.projected().forEach(name -> projection.withArrayProperty("NonKeyAttributes").add(name));
    }
  }

  private static void define(ObjectNode table, String attribute, String type) {
    if (table.path("AttributeDefinitions").findValuesAsText("AttributeName").contains(attribute)) {
      return;
    }
    table
        .withArrayProperty("AttributeDefinitions")
        .addObject()
        .put("AttributeName", attribute)
        .put("AttributeType", type);
  }

  private static ObjectNode keyed(ObjectNode owner, List<String> keys) {
    for (String key : keys) {
      owner
          .withArrayProperty("KeySchema")
          .addObject()
          .put("AttributeName", key)
          .put("KeyType", key.equals(keys.get(0)) ? "HASH" : "RANGE");
    }
    return owner;
  }

  OrdinaryTable twin() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparing(Entry::sortKey, order())).toList()) {
      entry.row().put(PLACE, Integer.toString(rows.size()));
      rows.add(entry.row());
    }
    Map<String, Domain> columns = source.columns();
    columns.put(PLACE, Domain.ID);
    return new OrdinaryTable(source.name(), columns, rows);
  }

  private Comparator<String> order() {
    String type = source.sort() == null ? "S" : source.sort().storedType();
    Function<String, byte[]> bytes =
        type.equals("B") ? Base64.getDecoder()::decode : text -> text.getBytes(UTF_8);
    return type.equals("N")
        ? Comparator.comparing(BigDecimal::new)
        : Comparator.comparing(bytes, Arrays::compareUnsigned);
  }
}

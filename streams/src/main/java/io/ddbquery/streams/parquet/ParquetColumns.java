package io.ddbquery.streams.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** How each SQL type is declared and written. */
final class ParquetColumns {
  private ParquetColumns() {}

  static MessageType message(Schema schema) {
    return new MessageType("hive_schema", fields(schema.names(), schema.types()));
  }

  private static Type[] fields(List<String> names, List<DataType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> field(names.get(i), types.get(i)))
        .toArray(Type[]::new);
  }

  private static Type field(String name, DataType type) {
    switch (type.kind) {
      case ARRAY:
        return Types.optionalList().element(field("element", type.element())).named(name);
      case MAP:
        return Types.optionalMap()
            .key(PrimitiveTypeName.BINARY)
            .as(LogicalTypeAnnotation.stringType())
            .value(field("value", type.element()))
            .named(name);
      case STRUCT:
        return Types.optionalGroup().addFields(fields(type.fieldNames, type.children)).named(name);
      case DECIMAL:
        return Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
            .length(decimalBytes(type))
            .as(LogicalTypeAnnotation.decimalType(type.scale, type.size))
            .named(name);
      case TINYINT:
      case SMALLINT:
        return Types.optional(PrimitiveTypeName.INT32)
            .as(LogicalTypeAnnotation.intType(type.kind == DataType.Kind.TINYINT ? 8 : 16, true))
            .named(name);
      case DATE:
        return Types.optional(PrimitiveTypeName.INT32)
            .as(LogicalTypeAnnotation.dateType())
            .named(name);
      case INT:
        return Types.optional(PrimitiveTypeName.INT32).named(name);
      case BIGINT:
        return Types.optional(PrimitiveTypeName.INT64).named(name);
      case TIMESTAMP:
        return Types.optional(PrimitiveTypeName.INT96).named(name);
      default:
        return type.isText()
            ? Types.optional(PrimitiveTypeName.BINARY)
                .as(LogicalTypeAnnotation.stringType())
                .named(name)
            : Types.optional(PrimitiveTypeName.valueOf(type.kind.name())).named(name);
    }
  }

  private static int decimalBytes(DataType type) {
    return BigInteger.TEN.pow(type.size).bitLength() / 8 + 1;
  }

  /** Writes a row's fields, between the start and the end of its message or group. */
  static Consumer<Row> fieldWriter(Schema schema, RecordConsumer out) {
    List<Consumer<Object>> writers = Lists.map(schema.types(), type -> writer(type, out));
    String[] names = schema.names().toArray(new String[0]);
    return row -> {
      for (int i = 0; i < names.length; i++) {
        write(out, names[i], i, writers.get(i), row.get(i));
      }
    };
  }

  private static void write(
      RecordConsumer out, String name, int index, Consumer<Object> writer, @Nullable Object value) {
    if (value != null) {
      out.startField(name, index);
      writer.accept(value);
      out.endField(name, index);
    }
  }

  private static Consumer<Object> writer(DataType type, RecordConsumer out) {
    switch (type.kind) {
      case TINYINT:
      case SMALLINT:
      case INT:
        return value -> out.addInteger(((Number) value).intValue());
      case BIGINT:
        return value -> out.addLong((Long) value);
      case FLOAT:
        return value -> out.addFloat((Float) value);
      case DOUBLE:
        return value -> out.addDouble((Double) value);
      case BOOLEAN:
        return value -> out.addBoolean((Boolean) value);
      case BINARY:
        return value -> out.addBinary(Binary.fromReusedByteArray((byte[]) value));
      case DATE:
        return value -> out.addInteger((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP:
        return value -> out.addBinary(Int96.of((Instant) value));
      case DECIMAL:
        int length = decimalBytes(type);
        return value -> out.addBinary(fixed((BigDecimal) value, length));
      case STRUCT:
        Consumer<Row> fields = fieldWriter(Schema.of(type), out);
        return value -> {
          out.startGroup();
          fields.accept((Row) value);
          out.endGroup();
        };
      case ARRAY:
        Consumer<Object> element = writer(type.element(), out);
        return value ->
            repeat(out, "list", (List<?>) value, each -> write(out, "element", 0, element, each));
      case MAP:
        return mapWriter(writer(type.element(), out), out);
      default:
        return textWriter(out);
    }
  }

  private static Consumer<Object> textWriter(RecordConsumer out) {
    return value -> out.addBinary(Binary.fromConstantByteArray(((String) value).getBytes(UTF_8)));
  }

  private static Consumer<Object> mapWriter(Consumer<Object> values, RecordConsumer out) {
    Consumer<Object> keys = textWriter(out);
    return map ->
        repeat(
            out,
            "key_value",
            ((Map<?, ?>) map).entrySet(),
            entry -> {
              write(out, "key", 0, keys, entry.getKey());
              write(out, "value", 1, values, entry.getValue());
            });
  }

  private static <T> void repeat(
      RecordConsumer out, String name, Collection<T> all, Consumer<T> writer) {
    out.startGroup();
    if (!all.isEmpty()) {
      out.startField(name, 0);
      for (T each : all) {
        out.startGroup();
        writer.accept(each);
        out.endGroup();
      }
      out.endField(name, 0);
    }
    out.endGroup();
  }

  private static Binary fixed(BigDecimal value, int length) {
    byte[] shortest = value.unscaledValue().toByteArray();
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, length - shortest.length, shortest.length);
    return Binary.fromConstantByteArray(bytes);
  }
}

package io.ddbquery.streams.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ddbquery.core.Lists;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fitted rows as bytes, while they wait for a file. Only this process reads them. */
final class RowCodec {
  private RowCodec() {}

  /** The row may have more values than there are types. */
  static void write(Bytes out, List<DataType> types, Row row) {
    for (int i = 0; i < types.size(); i++) {
      write(out, types.get(i), row.get(i));
    }
  }

  private static void write(Bytes out, DataType type, @Nullable Object value) {
    out.room(1).put((byte) (value == null ? 0 : 1));
    if (value == null) {
      return;
    }
    switch (type.kind) {
      case BOOLEAN:
        out.room(1).put((byte) ((Boolean) value ? 1 : 0));
        break;
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        out.room(Long.BYTES).putLong(((Number) value).longValue());
        break;
      case FLOAT:
      case DOUBLE:
        out.room(Long.BYTES).putLong(Double.doubleToRawLongBits(((Number) value).doubleValue()));
        break;
      case DATE:
        out.room(Long.BYTES).putLong(((LocalDate) value).toEpochDay());
        break;
      case TIMESTAMP:
        Instant time = (Instant) value;
        out.room(Long.BYTES).putLong(time.getEpochSecond());
        out.room(Long.BYTES).putLong(time.getNano());
        break;
      case DECIMAL:
        writeBytes(out, ((BigDecimal) value).unscaledValue().toByteArray());
        break;
      case STRUCT:
        write(out, type.children, (Row) value);
        break;
      case ARRAY:
        out.room(Integer.BYTES).putInt(((List<?>) value).size());
        for (Object element : (List<?>) value) {
          write(out, type.element(), element);
        }
        break;
      case MAP:
        out.room(Integer.BYTES).putInt(((Map<?, ?>) value).size());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          writeBytes(out, ((String) entry.getKey()).getBytes(UTF_8));
          write(out, type.element(), entry.getValue());
        }
        break;
      default:
        writeBytes(out, type.isText() ? ((String) value).getBytes(UTF_8) : (byte[]) value);
    }
  }

  private static void writeBytes(Bytes out, byte[] bytes) {
    out.room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  static Function<ByteBuffer, Row> reader(Schema schema) {
    List<Function<ByteBuffer, @Nullable Object>> fields =
        Lists.map(schema.types(), RowCodec::nullable);
    return in -> {
      @Nullable Object[] values = new Object[fields.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = fields.get(i).apply(in);
      }
      return Row.of(schema, values);
    };
  }

  private static Function<ByteBuffer, @Nullable Object> nullable(DataType type) {
    Function<ByteBuffer, ?> values = values(type);
    return in -> in.get() == 0 ? null : values.apply(in);
  }

  /** Files take any class of whole number for the types below bigint. */
  private static Function<ByteBuffer, ?> values(DataType type) {
    switch (type.kind) {
      case BOOLEAN:
        return in -> in.get() != 0;
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        return ByteBuffer::getLong;
      case FLOAT:
        return in -> (float) in.getDouble();
      case DOUBLE:
        return ByteBuffer::getDouble;
      case DATE:
        return in -> LocalDate.ofEpochDay(in.getLong());
      case TIMESTAMP:
        return in -> Instant.ofEpochSecond(in.getLong(), in.getLong());
      case DECIMAL:
        return in -> new BigDecimal(new BigInteger(readBytes(in)), type.scale);
      case BINARY:
        return RowCodec::readBytes;
      case STRUCT:
        return reader(Schema.of(type));
      case ARRAY:
        Function<ByteBuffer, @Nullable Object> elements = nullable(type.element());
        return in -> {
          @Nullable Object[] list = new Object[in.getInt()];
          Arrays.setAll(list, i -> elements.apply(in));
          return Arrays.asList(list);
        };
      case MAP:
        Function<ByteBuffer, @Nullable Object> entries = nullable(type.element());
        return in -> {
          Map<String, @Nullable Object> map = new LinkedHashMap<>();
          for (int left = in.getInt(); left > 0; left--) {
            map.put(readText(in), entries.apply(in));
          }
          return map;
        };
      default:
        return RowCodec::readText;
    }
  }

  private static String readText(ByteBuffer in) {
    return new String(readBytes(in), UTF_8);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}

package io.ddbquery.function.hive;

import io.ddbquery.core.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.serde2.lazy.objectinspector.LazyListObjectInspector;
import org.apache.hadoop.hive.serde2.lazybinary.objectinspector.LazyBinaryListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/**
 * Copies values to standard writables, and weighs them. Hive's own copy trusts each inspector to
 * copy its objects, and Parquet's hand back the reader's own.
 */
final class DeepCopy {
  private static final long OBJECT_WEIGHT = 48;

  private long weight;

  /** A constant keeps its inspector, because functions further down may need to know it. */
  static ObjectInspector inspectorOfCopy(ObjectInspector source) {
    if (source instanceof ConstantObjectInspector) {
      return source;
    }
    return source instanceof StructObjectInspector
        ? inspectorOfFields((StructObjectInspector) source)
        : writable(source);
  }

  static StandardStructObjectInspector inspectorOfFields(StructObjectInspector source) {
    List<String> names = new ArrayList<>();
    List<ObjectInspector> fields = new ArrayList<>();
    for (StructField field : source.getAllStructFieldRefs()) {
      names.add(field.getFieldName());
      fields.add(inspectorOfCopy(field.getFieldObjectInspector()));
    }
    return ObjectInspectorFactory.getStandardStructObjectInspector(names, fields);
  }

  private static ObjectInspector writable(ObjectInspector source) {
    return ObjectInspectorUtils.getStandardObjectInspector(
        source, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
  }

  /** The weight of all that was copied since the last call. */
  long takeWeight() {
    long taken = weight;
    weight = 0;
    return taken;
  }

  /** Makes copies that suit {@link #inspectorOfCopy}. */
  UnaryOperator<@Nullable Object> of(ObjectInspector source) {
    if (source instanceof ConstantObjectInspector) {
      return UnaryOperator.identity();
    }
    return source instanceof StructObjectInspector
        ? nullSafe(ofStruct((StructObjectInspector) source, this::of))
        : toWritable(source);
  }

  private UnaryOperator<@Nullable Object> toWritable(ObjectInspector source) {
    return nullSafe(ofPresent(source));
  }

  private UnaryOperator<@Nullable Object> nullSafe(Function<Object, @Nullable Object> copy) {
    return data -> {
      weight += OBJECT_WEIGHT;
      return data == null ? null : copy.apply(data);
    };
  }

  private Function<Object, @Nullable Object> ofPresent(ObjectInspector source) {
    switch (source.getCategory()) {
      case LIST:
        return ofList((ListObjectInspector) source);
      case MAP:
        return ofMap((MapObjectInspector) source);
      case STRUCT:
        return ofStruct((StructObjectInspector) source, this::toWritable);
      default:
        return ofPrimitive((PrimitiveObjectInspector) source);
    }
  }

  private Function<Object, @Nullable Object> ofPrimitive(PrimitiveObjectInspector source) {
    if (source.getPrimitiveCategory() == PrimitiveObjectInspector.PrimitiveCategory.VOID) {
      return data -> null;
    }

    PrimitiveObjectInspector target = (PrimitiveObjectInspector) writable(source);

    boolean bounded = source.getTypeName().contains("char(");
    return data -> {
      Object copy = target.copyObject(source.getPrimitiveWritableObject(data));
      weight +=
          copy instanceof BinaryComparable
              ? ((BinaryComparable) copy).getLength()
              : bounded ? String.valueOf(copy).length() : 0;
      return copy;
    };
  }

  private Function<Object, @Nullable Object> ofList(ListObjectInspector source) {
    UnaryOperator<@Nullable Object> element = toWritable(source.getListElementObjectInspector());
    if (source instanceof LazyBinaryListObjectInspector
        || source instanceof LazyListObjectInspector) {
      // Their getList refills one list, which an explode further up may be walking.
      return data -> {
        int length = source.getListLength(data);
        List<@Nullable Object> copy = new ArrayList<>();
        for (int i = 0; i < length; i++) {
          copy.add(element.apply(source.getListElement(data, i)));
        }
        return length < 0 ? null : copy;
      };
    }
    return data -> {
      List<?> list = source.getList(data);
      if (list == null) {
        return null;
      }
      return Lists.map(list, element);
    };
  }

  private Function<Object, @Nullable Object> ofMap(MapObjectInspector source) {
    UnaryOperator<@Nullable Object> key = toWritable(source.getMapKeyObjectInspector());
    UnaryOperator<@Nullable Object> value = toWritable(source.getMapValueObjectInspector());
    return data -> {
      Map<?, ?> map = source.getMap(data);
      if (map == null) {
        return null;
      }
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((k, v) -> copy.put(key.apply(k), value.apply(v)));
      return copy;
    };
  }

  private Function<Object, @Nullable Object> ofStruct(
      StructObjectInspector source,
      Function<ObjectInspector, UnaryOperator<@Nullable Object>> copier) {
    List<? extends StructField> fields = source.getAllStructFieldRefs();
    List<UnaryOperator<@Nullable Object>> copies =
        Lists.map(fields, field -> copier.apply(field.getFieldObjectInspector()));
    return data -> {
      List<@Nullable Object> copy = new ArrayList<>(fields.size());
      for (int i = 0; i < fields.size(); i++) {
        copy.add(copies.get(i).apply(source.getStructFieldData(data, fields.get(i))));
      }
      return copy;
    };
  }
}

package io.ddbquery.function.shared.inspect;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.convert.EngineValues;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** The inspectors of our output, and the objects that they expect. */
public final class Inspectors {
  private Inspectors() {}

  public static StructObjectInspector ofRow(List<Column> columns) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        distinctNames(columns), Lists.map(columns, column -> of(column.type)));
  }

  /** Hive finds a field by its name, and would give the first one's values for both of a pair. */
  private static List<String> distinctNames(List<Column> columns) {
    Set<String> taken = new HashSet<>();
    columns.forEach(column -> taken.add(Texts.lower(column.name)));
    Set<String> seen = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      String name = column.name;
      if (!seen.add(Texts.lower(name))) {
        for (int suffix = 2; !taken.add(Texts.lower(name)); suffix++) {
          name = column.name + "_" + suffix;
        }
      }
      names.add(name);
    }
    return names;
  }

  public static EngineValues values(Temporals temporals) {
    return type -> {
      switch (type.kind) {
        case VARCHAR:
          return text -> new HiveVarchar((String) text, type.size);
        case CHAR:
          return text -> new HiveChar((String) text, type.size);
        case DECIMAL:
          return number -> HiveDecimal.create((BigDecimal) number);
        case DATE:
          return date -> temporals.date((LocalDate) date);
        case TIMESTAMP:
          return instant -> temporals.timestamp((Instant) instant);
        default:
          return UnaryOperator.identity();
      }
    };
  }

  private static ObjectInspector of(DataType type) {
    switch (type.kind) {
      case ARRAY:
        return ObjectInspectorFactory.getStandardListObjectInspector(of(type.element()));
      case MAP:
        return ObjectInspectorFactory.getStandardMapObjectInspector(
            PrimitiveObjectInspectorFactory.javaStringObjectInspector, of(type.element()));
      case STRUCT:
        return ObjectInspectorFactory.getStandardStructObjectInspector(
            new ArrayList<>(type.fieldNames), Lists.map(type.children, Inspectors::of));
      default:
        return PrimitiveObjectInspectorFactory.getPrimitiveJavaObjectInspector(
            TypeInfoFactory.getPrimitiveTypeInfo(type.toString()));
    }
  }
}

package io.ddbquery.function.shared.inspect;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.plan.LookupPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Describes a call's arguments to planning, and reads their values from each row. */
public final class Arguments {
  private final List<Argument> described = new ArrayList<>();
  private final List<Function<Object[], @Nullable Object>> slots = new ArrayList<>();
  private final Temporals temporals;

  public Arguments(ObjectInspector[] inspectors, Temporals temporals) {
    this.temporals = temporals;
    for (int i = 0; i < inspectors.length; i++) {
      int position = i;
      described.add(describe("", inspectors[i], row -> row[position], null));
    }
  }

  public List<Argument> described() {
    return described;
  }

  /** Reads the slots that this plan uses into one array, which every row reuses. */
  public Function<Object[], @Nullable Object[]> readerFor(LookupPlan plan) {
    int[] used = plan.criteria.usedSlots().toArray();
    @Nullable Object[] values = new Object[slots.size()];
    return row -> {
      for (int slot : used) {
        values[slot] = slots.get(slot).apply(row);
      }
      return values;
    };
  }

  /**
   * A constant as standard writables. The fields of a constant struct do not say that they are
   * constant.
   */
  private static final class Constant {
    final ObjectInspector inspector;
    final @Nullable Object data;

    Constant(ObjectInspector inspector, @Nullable Object data) {
      this.inspector =
          ObjectInspectorUtils.getStandardObjectInspector(
              inspector, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
      this.data = data;
    }

    Constant field(int index) {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      StructField field = struct.getAllStructFieldRefs().get(index);
      return new Constant(field.getFieldObjectInspector(), struct.getStructFieldData(data, field));
    }
  }

  private Argument describe(
      String name,
      ObjectInspector inspector,
      Function<Object[], @Nullable Object> data,
      @Nullable Constant inherited) {
    Constant constant =
        inspector instanceof ConstantObjectInspector
            ? new Constant(
                inspector, ((ConstantObjectInspector) inspector).getWritableConstantValue())
            : inherited;
    if (inspector instanceof StructObjectInspector) {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      List<Argument> fields = new ArrayList<>();
      for (StructField field : struct.getAllStructFieldRefs()) {
        fields.add(
            describe(
                field.getFieldName(),
                field.getFieldObjectInspector(),
                row -> struct.getStructFieldData(data.apply(row), field),
                constant == null ? null : constant.field(fields.size())));
      }
      return Argument.struct(name, fields);
    }
    int slot = slots.size();
    if (inspector instanceof ListObjectInspector) {
      ListObjectInspector list = (ListObjectInspector) inspector;
      ScalarReader element = new ScalarReader(list.getListElementObjectInspector(), temporals);
      slots.add(row -> elements(list.getList(data.apply(row)), element));
      return Argument.array(name, element.kind, inspector.getTypeName(), slot);
    }
    ScalarReader reader = new ScalarReader(inspector, temporals);
    slots.add(row -> reader.read(data.apply(row)));
    return constant == null
        ? Argument.variable(name, reader.kind, inspector.getTypeName(), slot)
        : Argument.constant(
            name,
            reader.kind,
            inspector.getTypeName(),
            slot,
            new ScalarReader(constant.inspector, temporals).read(constant.data));
  }

  private static @Nullable List<@Nullable Object> elements(
      @Nullable List<?> list, ScalarReader reader) {
    return list == null ? null : Lists.map(list, reader::read);
  }
}

package io.ddbquery.function.hive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Stands between a lateral view's left side and its join, and copies each row that passes. */
final class LeftRowInspector extends StructObjectInspector {
  private final StructObjectInspector source;
  private final StandardStructObjectInspector copied;
  private final DeepCopy copier = new DeepCopy();
  private final List<UnaryOperator<@Nullable Object>> fieldCopies = new ArrayList<>();
  private LeftRow latest = LeftRow.NONE;

  LeftRowInspector(StructObjectInspector source) {
    this.source = source;

    for (StructField field : source.getAllStructFieldRefs()) {

      fieldCopies.add(copier.of(field.getFieldObjectInspector()));
    }
    copied = DeepCopy.inspectorOfFields(source);
  }

  static boolean canCopy(@Nullable ObjectInspector row) {
    return row instanceof StructObjectInspector && !row.getTypeName().contains("uniontype<");
  }

  LeftRow latest() {
    return latest;
  }

  /** The join calls this with each new input row, and with each {@link LeftRow} that we replay. */
  @Override
  public List<@Nullable Object> getStructFieldsDataAsList(Object row) {
    if (row instanceof LeftRow) {
      return ((LeftRow) row).fields;
    }
    List<Object> fields = source.getStructFieldsDataAsList(row);
    @Nullable Object[] copies = new Object[fieldCopies.size()];
    for (int i = 0; i < copies.length; i++) {
      copies[i] = fieldCopies.get(i).apply(fields.get(i));
    }
    latest = new LeftRow(Arrays.asList(copies), copier.takeWeight());
    return latest.fields;
  }

  @Override
  public @Nullable Object getStructFieldData(Object row, StructField field) {
    return getStructFieldsDataAsList(row).get(field.getFieldID());
  }

  @Override
  public List<? extends StructField> getAllStructFieldRefs() {
    return copied.getAllStructFieldRefs();
  }

  @Override
  public StructField getStructFieldRef(String name) {
    return copied.getStructFieldRef(name);
  }

  @Override
  public String getTypeName() {
    return copied.getTypeName();
  }

  @Override
  public Category getCategory() {
    return Category.STRUCT;
  }
}

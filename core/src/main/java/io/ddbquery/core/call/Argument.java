package io.ddbquery.core.call;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An argument, or a field of one, as planning sees it. In a task the values of a row come as one
 * array, with a slot for each argument or field that is no struct, in depth-first order.
 */
public final class Argument {
  /** A field's name in lower case. */
  public final String name;

  public final ValueKind kind;
  public final String typeName;
  public final List<Argument> fields;
  public final int slot;
  public final boolean constant;

  /** A constant's value, of the class that its kind names. */
  public final @Nullable Object value;

  /** Of an array of scalars, whose own kind is UNSUPPORTED and whose value is a List. */
  public final @Nullable ValueKind elementKind;

  private Argument(
      String name,
      ValueKind kind,
      @Nullable ValueKind elementKind,
      String typeName,
      List<Argument> fields,
      int slot,
      boolean constant,
      @Nullable Object value) {
    this.name = Texts.lower(name);
    this.kind = kind;
    this.elementKind = elementKind;
    this.typeName = typeName;
    this.fields = Lists.copyOf(fields);
    this.slot = slot;
    this.constant = constant || kind == ValueKind.VOID;
    this.value = value;
  }

  public static Argument struct(String name, List<Argument> fields) {
    return new Argument(name, ValueKind.STRUCT, null, "struct", fields, -1, false, null);
  }

  public static Argument variable(String name, ValueKind kind, String typeName, int slot) {
    return new Argument(name, kind, null, typeName, Collections.emptyList(), slot, false, null);
  }

  public static Argument constant(
      String name, ValueKind kind, String typeName, int slot, @Nullable Object value) {
    return new Argument(name, kind, null, typeName, Collections.emptyList(), slot, true, value);
  }

  public static Argument array(String name, ValueKind elementKind, String typeName, int slot) {
    ValueKind usable = elementKind == ValueKind.UNSUPPORTED ? null : elementKind;
    return new Argument(
        name, ValueKind.UNSUPPORTED, usable, typeName, Collections.emptyList(), slot, false, null);
  }
}

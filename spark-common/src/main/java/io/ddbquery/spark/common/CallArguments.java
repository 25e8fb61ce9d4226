package io.ddbquery.spark.common;

import io.ddbquery.core.Lists;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Describes a call's arguments to planning. Spark's expressions say more than the inspectors that
 * it passes to a Hive function, in which no field of a struct is constant.
 */
public final class CallArguments {
  /** Where Spark keeps the declared type of a char or varchar column. */
  private static final String DECLARED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

  private int nextSlot;

  private CallArguments() {}

  static List<Argument> describe(List<Expression> arguments) {
    CallArguments all = new CallArguments();
    return Lists.map(arguments, argument -> all.describe("", argument));
  }

  private Argument describe(String name, Expression argument) {
    DataType type = argument.dataType();
    if (type instanceof StructType) {
      String[] names = ((StructType) type).fieldNames();
      List<Argument> fields = new ArrayList<>();
      fields(argument).forEach(field -> fields.add(describe(names[fields.size()], field)));
      return Argument.struct(name, fields);
    }
    int slot = nextSlot++;
    if (type instanceof ArrayType) {
      ValueKind element = ArgumentValues.kindOf(((ArrayType) type).elementType());
      return Argument.array(name, element, type.catalogString(), slot);
    }
    ValueKind kind = ArgumentValues.kindOf(type);
    Literal constant = kind == ValueKind.UNSUPPORTED ? null : folded(argument);
    return constant == null
        ? Argument.variable(name, kind, type.catalogString(), slot)
        : Argument.constant(name, kind, type.catalogString(), slot, ArgumentValues.of(constant));
  }

  /** Null unless the value is known now. Spark 4 knows current_date only in the optimizer. */
  private static @Nullable Literal folded(Expression argument) {
    try {
      return argument.foldable() ? new Literal(argument.eval(null), argument.dataType()) : null;
    } catch (Exception notYetKnown) {
      return null;
    }
  }

  /** Each argument or field that is no struct, in depth-first order. */
  public static List<Expression> slots(List<Expression> arguments) {
    List<Expression> slots = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument.dataType() instanceof StructType) {
        slots.addAll(slots(fields(argument)));
      } else {
        slots.add(argument);
      }
    }
    return slots;
  }

  private static List<Expression> fields(Expression struct) {
    if (struct instanceof CreateNamedStruct) {
      return Reflection.list(struct, "valExprs", Expression.class);
    }
    List<Expression> fields = new ArrayList<>();
    for (int i = 0; i < ((StructType) struct.dataType()).length(); i++) {
      fields.add(new GetStructField(struct, i, Option.empty()));
    }
    return fields;
  }

  static int[] paddedSlots(List<Expression> arguments) {
    List<Expression> slots = slots(arguments);
    return IntStream.range(0, slots.size()).filter(slot -> isChar(slots.get(slot))).toArray();
  }

  private static boolean isChar(Expression value) {
    Object column = value instanceof OuterReference ? ((OuterReference) value).e() : value;
    if (!(column instanceof NamedExpression)) {
      return false;
    }
    Metadata metadata = ((NamedExpression) column).metadata();
    return metadata.contains(DECLARED_TYPE)
        && metadata.getString(DECLARED_TYPE).startsWith("char(");
  }
}

package io.ddbquery.streams.lookup;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.plan.LookupPlan;
import io.ddbquery.core.plan.Planner;
import io.ddbquery.core.schema.Column;
import io.ddbquery.core.schema.DataType;
import io.ddbquery.streams.Row;
import io.ddbquery.streams.Schema;
import io.ddbquery.streams.fit.Misfit;
import io.ddbquery.streams.fit.PerSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A lookup planned for the types of its input columns: its arguments, and its output rows. */
final class PlannedLookup {
  final LookupPlan plan;

  private final List<Argument> arguments = new ArrayList<>();
  private final @Nullable Object[] slots;
  private final PerSchema<int[]> positions;
  private final PerSchema<Schema> outputs;
  private final List<UnaryOperator<Object>> results = new ArrayList<>();

  PlannedLookup(LookupRequest request, Schema input) {
    arguments.add(Argument.constant("", ValueKind.STRING, "string", 0, request.query));
    for (String column : request.columns) {
      DataType type = input.type(column);
      int slot = arguments.size();
      arguments.add(
          type.kind == DataType.Kind.ARRAY
              ? Argument.array(column, kindOf(type.element()), type.toString(), slot)
              : Argument.variable(column, kindOf(type), type.toString(), slot));
    }
    slots = new Object[arguments.size()];
    slots[0] = request.query;
    plan = Planner.plan(arguments, request.context.session, request.context.catalog);
    List<Column> columns = plan.columns;
    Schema found =
        Schema.of(
            Lists.map(columns, column -> column.name), Lists.map(columns, column -> column.type));
    found.types().forEach(type -> results.add(withRows(type)));
    positions = new PerSchema<>(own -> request.columns.stream().mapToInt(own::position).toArray());
    outputs = new PerSchema<>(own -> joined(own, found));
  }

  private static ValueKind kindOf(DataType type) {
    if (type.isText()) {
      return ValueKind.STRING;
    } else if (type.isNumber()) {
      return type.isWhole() ? ValueKind.INTEGER : ValueKind.FRACTION;
    }
    return type.children.isEmpty() ? ValueKind.valueOf(type.kind.name()) : ValueKind.UNSUPPORTED;
  }

  private static Schema joined(Schema input, Schema found) {
    for (String name : found.names()) {
      if (input.has(name)) {
        throw new DdbQueryException(
            "the lookup selects "
                + name
                + ", and its input has a column of that name. Leave one of the two out.");
      }
    }
    return input.plus(found);
  }

  /** The array is reused. */
  @Nullable Object[] slots(Row row, long number) {
    outputs.of(row.schema());
    int[] at = positions.of(row.schema());
    for (int i = 0; i < at.length; i++) {
      Argument argument = arguments.get(i + 1);
      try {
        slots[i + 1] = argument(row.get(at[i]), row.schema().types().get(at[i]), argument);
      } catch (Misfit misfit) {
        throw misfit.inField(argument.name).explain("look up row " + number);
      }
    }
    return slots;
  }

  private static @Nullable Object argument(
      @Nullable Object value, DataType type, Argument argument) {
    ValueKind elementKind = argument.elementKind;
    if (elementKind != null && value instanceof List) {
      return Lists.map((List<?>) value, element -> scalar(element, type, elementKind));
    }
    return scalar(value, type, argument.kind);
  }

  private static @Nullable Object scalar(@Nullable Object value, DataType type, ValueKind kind) {
    if (value == null) {
      return null;
    }
    boolean small = value instanceof Integer || value instanceof Short || value instanceof Byte;
    Object widened = small ? Long.valueOf(((Number) value).longValue()) : value;
    if (ValueKind.of(widened) != kind || kind == ValueKind.UNSUPPORTED) {
      throw new Misfit(
          "holds a value of class "
              + value.getClass().getSimpleName()
              + ", which is not of the type that the first row declared. Give values of that"
              + " type.");
    }
    return type.kind == DataType.Kind.CHAR ? Texts.withoutPadding(value.toString()) : widened;
  }

  /** The input row, and then the item's columns, or NULLs if there is none. */
  Row output(Row input, @Nullable Object @Nullable [] found) {
    Schema schema = outputs.of(input.schema());
    @Nullable Object[] values = new Object[schema.size()];
    int width = input.schema().size();
    for (int i = 0; i < width; i++) {
      values[i] = input.get(i);
    }
    for (int i = 0; found != null && i < found.length; i++) {
      values[width + i] = apply(results.get(i), found[i]);
    }
    return Row.of(schema, values);
  }

  /** Core gives a struct as a list, and may give the cache's own bytes. */
  private static UnaryOperator<Object> withRows(DataType type) {
    List<UnaryOperator<Object>> children = Lists.map(type.children, PlannedLookup::withRows);
    switch (type.kind) {
      case STRUCT:
        Schema schema = Schema.of(type);
        return value -> {
          @Nullable Object[] fields = ((List<?>) value).toArray();
          Arrays.setAll(fields, i -> apply(children.get(i), fields[i]));
          return Row.of(schema, fields);
        };
      case ARRAY:
        return value -> Lists.map((List<?>) value, element -> apply(children.get(0), element));
      case MAP:
        return value -> {
          Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
          ((Map<?, ?>) value)
              .forEach((key, entry) -> entries.put(key, apply(children.get(0), entry)));
          return entries;
        };
      case BINARY:
        return value -> ((byte[]) value).clone();
      default:
        return UnaryOperator.identity();
    }
  }

  private static @Nullable Object apply(UnaryOperator<Object> change, @Nullable Object value) {
    return value == null ? null : change.apply(value);
  }
}

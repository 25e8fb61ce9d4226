package io.ddbquery.core.plan;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.call.Argument;
import io.ddbquery.core.call.Operand;
import io.ddbquery.core.call.ValueKind;
import io.ddbquery.core.schema.Attribute;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fields of one named_struct of the long form, by name in any case. */
final class StructFields {
  private final String subject;
  private final Map<String, Argument> fields = new HashMap<>();

  StructFields(String subject, List<Argument> given, String... known) {
    this.subject = subject;
    List<String> names = Arrays.asList(known);
    for (Argument field : given) {
      String name =
          Attribute.inAnyCase(field.name)
              .among(names)
              .orElseThrow(
                  () ->
                      new DdbQueryException(
                          String.format(
                              "%s has an unknown field %s.%s Its fields are %s.",
                              subject,
                              Texts.shorten(field.name),
                              Texts.suggestion(field.name, names),
                              String.join(", ", names))));
      if (fields.put(name, field) != null) {
        throw new DdbQueryException(subject + " has the field " + name + " twice. Keep one.");
      }
    }
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  Argument required(String name) {
    Argument field = fields.get(name);
    if (field == null) {
      throw new DdbQueryException(subject + " has no field " + name + ". Add it.");
    }
    return field;
  }

  /** A field that may differ from row to row, and is NULL if it is left out. */
  Operand operand(String name) {
    Argument field = fields.get(name);
    if (field == null) {
      return Operand.NULL;
    }
    if (field.kind == ValueKind.STRUCT
        || field.kind == ValueKind.UNSUPPORTED
        || field.kind == ValueKind.BINARY) {
      throw new DdbQueryException(
          String.format(
              "%s in %s cannot be %s. Give a string, number or boolean.",
              name, subject, Texts.shorten(field.typeName)));
    }
    return field.constant ? Operand.literal(field.value) : Operand.perRow(field);
  }

  /** A field that planning needs; empty if it is left out or NULL. */
  Optional<String> constant(String name) {
    Operand operand = operand(name);
    if (!operand.isLiteral()) {
      throw new DdbQueryException(
          name
              + " must be a constant. If it is one: Hive 4 hides constants while it plans with CBO,"
              + " and must be able to compile again without. Keep hive.query.reexecution.enabled on"
              + " and recompile_without_cbo in hive.query.reexecution.strategies, or use the short"
              + " form.");
    }
    return Optional.ofNullable(operand.literal).map(Object::toString);
  }
}

package io.ddbquery.function.spark;

import io.ddbquery.core.reflect.Reflection;
import io.ddbquery.spark.common.PlannedCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.udf.generic.Collector;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.hive.HiveGenericUDTF;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** The expression that calls the function. */
final class CallSite {
  private final HiveGenericUDTF call;

  /** Spark's collector is an inner class of the expression. */
  CallSite(Collector collector) {
    call = (HiveGenericUDTF) Reflection.read(collector.getClass(), "$outer", collector);
  }

  /**
   * Spark compares calls of a Hive function by their class, name and arguments, and answers one
   * from the cache, the shuffle or the subquery of an equal one. This adds what the call reads to
   * its name. Spark plans a call as it makes the expression, before anything can have compared it.
   */
  void distinguishBy(PlannedCall planned) {
    String name = call.name() + "#" + planned.fingerprint;
    Reflection.write(Reflection.field(HiveGenericUDTF.class, "name"), call, name);
  }

  /** The one array in which this expression passes every row. */
  Object[] rowBuffer() {
    return call.udtInput();
  }

  List<Expression> arguments() {
    return Reflection.list(call, "children", Expression.class);
  }

  /**
   * The arguments that are decimal constants, by position. Spark 3.5 passes them rounded to 18
   * places, and as NULL if they have over 20 digits before the point.
   */
  Map<Integer, HiveDecimal> decimalConstants() {
    Map<Integer, HiveDecimal> constants = new HashMap<>();
    List<Expression> arguments = arguments();
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i);
      if (argument.dataType() instanceof DecimalType && argument.foldable()) {
        Decimal value = (Decimal) argument.eval(null);
        if (value != null) {
          constants.put(i, HiveDecimal.create(value.toJavaBigDecimal()));
        }
      }
    }
    return constants;
  }
}

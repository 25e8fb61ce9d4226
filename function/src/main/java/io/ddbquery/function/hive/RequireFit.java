package io.ddbquery.function.hive;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Gives its first argument, unless the second lists a mismatch. The plain SQL hook puts it above a
 * row filter, so that only items that the user may see can fail the query. It uses no other class
 * of ours, for the reason given in {@link Reloaded}.
 */
@Description(
    name = "ddb_query_require_fit",
    value = "Used by plain SQL on a source that has a row filter")
// So that Hive moves no condition on its result below the row filter.
@UDFType(deterministic = false)
public final class RequireFit extends GenericUDF {
  private transient @Nullable ListObjectInspector paths;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 3 || !(arguments[1] instanceof ListObjectInspector)) {
      throw new UDFArgumentException(
          "ddb_query: this function takes a value, _mismatches and a source's name.");
    }
    paths = (ListObjectInspector) arguments[1];
    return arguments[0];
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object listed = arguments[1].get();
    if (requireNonNull(paths).getListLength(listed) > 0) {
      // The rest of a path may be a map's key, which is stored data.
      String attribute =
          paths.getListElement(listed, 0).toString().replaceFirst("(?s)[.\\[].*", "");
      throw new HiveException(
          String.format(
              "ddb_query: attribute \"%s\" of an item of %s does not fit its column. Have an admin"
                  + " run ddb-registrar doctor, or set dynamodb.query.on.mismatch=null.",
              attribute, arguments[2].get()));
    }
    return arguments[0].get();
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString("ddb_query_require_fit", arguments);
  }
}

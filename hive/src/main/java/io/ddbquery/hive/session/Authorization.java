package io.ddbquery.hive.session;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.reflect.Reflection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject.HivePrivilegeObjectType;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Asks the session's authorizer what Hive would ask of an ordinary table. */
public final class Authorization {
  /** A table's row filter and column masks, as SQL. */
  public static final class Policy {
    private static final Policy NONE = new Policy(null, Collections.emptyMap());

    public final Optional<String> rowFilter;
    public final Map<String, String> masks;

    private Policy(@Nullable String rowFilter, Map<String, String> masks) {
      this.rowFilter = Optional.ofNullable(rowFilter);
      this.masks = Collections.unmodifiableMap(masks);
    }

    public boolean isEmpty() {
      return !rowFilter.isPresent() && masks.isEmpty();
    }
  }

  static final String ENABLED = "hive.security.authorization.enabled";

  private final @Nullable HiveAuthorizer authorizer;
  private final boolean checksGrants;
  private final HiveAuthzContext context;

  public Authorization(HiveConf conf, String command) {
    this(SessionState.get().getAuthorizerV2(), conf.getBoolean(ENABLED, false), contextOf(command));
  }

  public Authorization(
      @Nullable HiveAuthorizer authorizer, boolean checksGrants, HiveAuthzContext context) {
    this.authorizer = authorizer;
    this.checksGrants = checksGrants;
    this.context = context;
  }

  private static HiveAuthzContext contextOf(String command) {
    HiveAuthzContext.Builder builder = new HiveAuthzContext.Builder();
    builder.setCommandString(command);
    builder.setUserIpAddress(SessionState.get().getUserIpAddress());
    builder.setForwardedAddresses(SessionState.get().getForwardedAddresses());
    return builder.build();
  }

  /** Hive's legacy authorization lets anyone create a function, so it binds nobody. */
  public boolean isOn() {
    return checksGrants && authorizer != null;
  }

  /** Whether the user may create a permanent function. Hive asks in these terms. */
  public boolean isAdmin() {
    return allows(
        HiveOperationType.CREATEFUNCTION,
        new HivePrivilegeObject(HivePrivilegeObjectType.DATABASE, "default", null),
        new HivePrivilegeObject(HivePrivilegeObjectType.FUNCTION, "default", "ddb_query"));
  }

  public boolean mayCreateTable(String database, String name) {
    return allows(
        HiveOperationType.CREATETABLE,
        new HivePrivilegeObject(HivePrivilegeObjectType.DATABASE, database, null),
        new HivePrivilegeObject(HivePrivilegeObjectType.TABLE_OR_VIEW, database, name));
  }

  private boolean allows(HiveOperationType operation, HivePrivilegeObject... outputs) {
    try {
      if (authorizer != null && checksGrants) {
        authorizer.checkPrivileges(
            operation, new ArrayList<>(), new ArrayList<>(Arrays.asList(outputs)), context);
      }
      return true;
    } catch (HiveException denied) {
      return false;
    }
  }

  /** Whether any table may have a policy. Hive then parses the statement again from its tokens. */
  public boolean hasPolicies() {
    return authorizer != null && authorizer.needTransform();
  }

  /** Grants on single columns. Those on the whole source, Hive checks from the query's inputs. */
  public void requireSelect(Table source, Supplier<List<String>> columns) {
    if (authorizer == null || !checksGrants) {
      return;
    }
    try {
      authorizer.checkPrivileges(
          HiveOperationType.QUERY, objects(source, columns.get()), new ArrayList<>(), context);
    } catch (HiveException e) {
      throw new DdbQueryException(
          String.format(
              "cannot read %s: %s. An admin can run: GRANT SELECT ON TABLE %s TO USER %s",
              nameOf(source),
              e.getMessage(),
              nameOf(source),
              SessionState.getUserFromAuthenticator()),
          e);
    }
  }

  public Policy policyOf(Table table, List<String> columns) {
    if (authorizer == null || !hasPolicies()) {
      return Policy.NONE;
    }
    String rowFilter = null;
    Map<String, String> masked = new HashMap<>();
    try {
      List<HivePrivilegeObject> found =
          authorizer.applyRowFilterAndColumnMasking(context, objects(table, columns));
      for (HivePrivilegeObject object :
          found == null ? Collections.<HivePrivilegeObject>emptyList() : found) {
        rowFilter = object.getRowFilterExpression();
        List<String> masks = object.getCellValueTransformers();
        for (int i = 0; masks != null && i < columns.size(); i++) {
          if (!masks.get(i).equals(columns.get(i))) {
            masked.put(columns.get(i), masks.get(i));
          }
        }
      }
      return new Policy(rowFilter, masked);
    } catch (SemanticException e) {
      throw new DdbQueryException(
          "cannot get the masks of " + nameOf(table) + ": " + e.getMessage(), e);
    }
  }

  private static List<HivePrivilegeObject> objects(Table table, List<String> columns) {
    String database = table.getDbName();
    // Hive 4 tells an authorizer who owns the table, for policies that favour owners.
    boolean withOwner =
        Reflection.has(HivePrivilegeObject.class, "getOwnerName")
            && table.isSetOwner()
            && Reflection.call(table, "getOwnerType") != null;
    List<HivePrivilegeObject> objects = new ArrayList<>();
    objects.add(
        withOwner
            ? Reflection.create(
                HivePrivilegeObject.class,
                database,
                table.getTableName(),
                columns,
                table.getOwner(),
                Reflection.require(table, "getOwnerType"))
            : new HivePrivilegeObject(database, table.getTableName(), columns));
    return objects;
  }

  private static String nameOf(Table table) {
    return table.getDbName() + "." + table.getTableName();
  }
}

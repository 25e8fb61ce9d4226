package io.ddbquery.catalog.glue;

import com.amazonaws.services.glue.model.DatabaseInput;
import com.amazonaws.services.glue.model.UserDefinedFunction;
import com.amazonaws.services.glue.model.UserDefinedFunctionInput;
import io.ddbquery.core.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.jspecify.annotations.Nullable;

/** Databases and functions, between Glue's shapes and Hive's. */
final class GlueShapes {
  private GlueShapes() {}

  static <T> List<T> list(@Nullable List<T> list) {
    return list == null ? new ArrayList<>() : list;
  }

  static Map<String, String> copy(@Nullable Map<String, String> map) {
    return map == null ? new LinkedHashMap<>() : new LinkedHashMap<>(map);
  }

  static Database database(com.amazonaws.services.glue.model.Database glue) {
    return new Database(
        glue.getName(), glue.getDescription(), glue.getLocationUri(), copy(glue.getParameters()));
  }

  /** All that Glue had, with the new parameters. */
  static DatabaseInput update(com.amazonaws.services.glue.model.Database read, Database wanted) {
    return new DatabaseInput()
        .withName(read.getName())
        .withDescription(read.getDescription())
        // Other clients store an empty location, which an update refuses.
        .withLocationUri("".equals(read.getLocationUri()) ? null : read.getLocationUri())
        .withCreateTableDefaultPermissions(read.getCreateTableDefaultPermissions())
        .withTargetDatabase(read.getTargetDatabase())
        .withFederatedDatabase(read.getFederatedDatabase())
        .withParameters(wanted.getParameters());
  }

  static Function function(String database, UserDefinedFunction glue) {
    List<ResourceUri> resources = new ArrayList<>();
    for (com.amazonaws.services.glue.model.ResourceUri resource : list(glue.getResourceUris())) {
      ResourceType type =
          named(ResourceType.values(), resource.getResourceType(), ResourceType.JAR);
      resources.add(new ResourceUri(type, resource.getUri()));
    }
    return new Function(
        glue.getFunctionName(),
        database,
        glue.getClassName(),
        glue.getOwnerName(),
        named(PrincipalType.values(), glue.getOwnerType(), PrincipalType.USER),
        glue.getCreateTime() == null ? 0 : (int) glue.getCreateTime().toInstant().getEpochSecond(),
        FunctionType.JAVA,
        resources);
  }

  /** Always has an owner type: one function without it breaks Hive's listing of all functions. */
  static UserDefinedFunctionInput input(Function function) {
    List<com.amazonaws.services.glue.model.ResourceUri> resources =
        Lists.map(
            list(function.getResourceUris()),
            resource ->
                new com.amazonaws.services.glue.model.ResourceUri()
                    .withResourceType(resource.getResourceType().name())
                    .withUri(resource.getUri()));
    return new UserDefinedFunctionInput()
        .withFunctionName(function.getFunctionName())
        .withClassName(function.getClassName())
        .withOwnerName(function.getOwnerName())
        .withOwnerType(Objects.toString(function.getOwnerType(), PrincipalType.USER.name()))
        .withResourceUris(resources);
  }

  private static <T extends Enum<T>> T named(T[] values, @Nullable String name, T otherwise) {
    return Arrays.stream(values).filter(v -> v.name().equals(name)).findFirst().orElse(otherwise);
  }
}

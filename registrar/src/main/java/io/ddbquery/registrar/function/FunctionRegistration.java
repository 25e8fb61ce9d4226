package io.ddbquery.registrar.function;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.failure.CatalogException;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Databases;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.change.Difference.Action;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.jspecify.annotations.Nullable;

/** One function name in some databases. */
public final class FunctionRegistration {
  private final CatalogClient catalog;
  private final Report report;
  private final String name;

  /** Each database's entry as it was found, or null. */
  private final Map<String, @Nullable Function> found = new LinkedHashMap<>();

  /**
   * Reads every entry, so that a missing or forbidden database stops the command before it writes.
   */
  public FunctionRegistration(
      CatalogClient catalog, Report report, String name, Collection<String> databases) {
    this.catalog = catalog;
    this.report = report;
    this.name = name;
    for (String database : databases) {
      Databases.require(catalog, database);
      found.put(database, catalog.function(database, name).orElse(null));
    }
  }

  /** With each database's entry as the caller has read it, or null where there is none. */
  public FunctionRegistration(
      CatalogClient catalog, Report report, String name, Map<String, @Nullable Function> entries) {
    this(catalog, report, name, Collections.emptyList());
    found.putAll(entries);
  }

  /** Throws if a function of another class has the name. */
  public void requireFreeName() {
    for (Function function : found.values()) {
      if (function != null && !FunctionEntries.isOurs(function)) {
        throw FunctionEntries.taken(function);
      }
    }
  }

  public void register(String jar, Jars jars, String owner, ChangeList changes) {
    boolean changed = false;
    boolean upgraded = false;
    for (Map.Entry<String, @Nullable Function> entry : found.entrySet()) {
      Function old = entry.getValue();
      Function wanted = old == null ? created(entry.getKey(), owner) : new Function(old);
      wanted.setClassName(Jars.FUNCTION_CLASS);
      wanted.setResourceUris(resources(old, jar, jars));
      String what =
          "function " + CatalogClient.nameOf(wanted) + ": " + FunctionEntries.describe(wanted);
      if (FunctionEntries.same(old, wanted)) {
        report.note("Nothing to do for " + what);
        continue;
      }
      Databases.prepare(catalog, entry.getKey(), changes);
      String was = old == null ? null : FunctionEntries.describe(old);
      changes.add(
          Difference.inField(
                  "function " + CatalogClient.nameOf(wanted),
                  "code",
                  was,
                  FunctionEntries.describe(wanted))
              .told(
                  was == null ? Action.CREATE : Action.UPDATE,
                  was == null ? what : what + " (was " + was + ")"),
          new EntrySwap(catalog, old, wanted)::run);
      changed = true;
      upgraded |= old != null;
    }
    if (upgraded) {
      changes.afterwards(
          () ->
              report.note(
                  "Running engines keep the old jar: run RELOAD FUNCTION in Hive or REFRESH"
                      + " FUNCTION in Spark, then start a new session."));
    } else if (changed) {
      changes.afterwards(
          () ->
              report.note(
                  "A Hive that is already running sees the function after RELOAD FUNCTION."));
    }
  }

  private Function created(String database, String owner) {
    int now = (int) Instant.now().getEpochSecond();
    return new Function(
        name,
        database,
        Jars.FUNCTION_CLASS,
        owner,
        PrincipalType.USER,
        now,
        FunctionType.JAVA,
        null);
  }

  /** An upgrade keeps what was listed beside our jar, such as a credentials provider's. */
  private static List<ResourceUri> resources(@Nullable Function old, String jar, Jars jars) {
    List<ResourceUri> resources = new ArrayList<>();
    resources.add(new ResourceUri(ResourceType.JAR, jar));
    if (old != null && FunctionEntries.isOurs(old)) {
      List<String> replaced = ownJars(FunctionEntries.jars(old), jar, jars);
      FunctionEntries.resources(old).stream()
          .filter(resource -> !replaced.contains(resource.getUri()))
          .forEach(resources::add);
    }
    return resources;
  }

  /** The jar that holds our class, if the entry lists any. */
  public static Optional<String> ownJar(Function function, Jars jars) {
    return ownJars(FunctionEntries.jars(function), "", jars).stream().findFirst();
  }

  /** Of several jars, ours is known by its content, else by its name, else it is the first. */
  private static List<String> ownJars(List<String> listed, String jar, Jars jars) {
    if (listed.size() < 2) {
      return listed;
    }
    List<String> own = new ArrayList<>();
    for (String uri : listed) {
      if (uri.equals(jar)
          || jars.check(uri).kind == Jars.Verdict.Kind.GOOD
          || uri.matches(".*/ddb-query(-\\d[^/]*)?\\.jar")) {
        own.add(uri);
      }
    }
    return own.isEmpty() ? listed.subList(0, 1) : own;
  }

  /** Loads nothing from the jar, which may be long gone. */
  public void unregister(boolean skipOthers, ChangeList changes) {
    List<Function> ours = new ArrayList<>();
    for (Function function : found.values()) {
      if (function != null && FunctionEntries.isOurs(function)) {
        ours.add(function);
      } else if (function != null) {
        String other =
            String.format(
                "function %s has another class, %s, and was left alone. Use DROP FUNCTION to"
                    + " remove it.",
                CatalogClient.nameOf(function), function.getClassName());
        if (!skipOthers) {
          throw new DdbQueryException(other);
        }
        report.warn(other);
      }
    }
    for (Function function : ours) {
      changes.add(
          Difference.of(Action.REMOVE, "function " + CatalogClient.nameOf(function)),
          () -> drop(function));
    }
    changes.afterwards(
        () ->
            report.note(
                ours.isEmpty()
                    ? String.format(
                        "Nothing to do: %s is not registered in %s.",
                        name, Texts.shorten(String.join(", ", found.keySet())))
                    : "A Hive that is already running forgets the function after RELOAD"
                        + " FUNCTION."));
  }

  private void drop(Function function) {
    try {
      catalog.drop(function);
    } catch (CatalogException e) {
      // The reply may have been lost, or another registrar was quicker.
      if (catalog.function(function.getDbName(), name).isPresent()) {
        throw e;
      }
    }
  }
}

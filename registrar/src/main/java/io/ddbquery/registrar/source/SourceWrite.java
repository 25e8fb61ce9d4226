package io.ddbquery.registrar.source;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.store.Convergence;
import io.ddbquery.catalog.store.ThriftTables;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.core.schema.CatalogTable;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.change.Difference.Action;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Makes one source exactly as defined, in a single write, so that it is never missing. */
public final class SourceWrite {
  private static final Pattern OUR_QUERY =
      Pattern.compile("SELECT \\* FROM `[^`]+`\\.`" + SourceTables.MISSING_TABLE + "`");

  private final CatalogClient catalog;
  private final SourceName name;
  private final SourceDefinition wanted;
  private final String owner;
  private final List<Difference> differences;
  private final Table outcome;
  private boolean exists;

  /** Throws if what has the name, as it was found, differs and is not ours to change. */
  public SourceWrite(
      CatalogClient catalog,
      SourceName name,
      SourceDefinition wanted,
      @Nullable Table found,
      String owner) {
    this.catalog = catalog;
    this.name = name;
    this.wanted = wanted;
    this.owner = owner;
    exists = found != null;
    if (found == null) {
      outcome = newView();
      differences = Collections.singletonList(creation(name, outcome()));
    } else {
      differences = differencesFrom(found);
      outcome = differences.isEmpty() ? found : wanted.storedIn(found);
    }
  }

  static Difference creation(SourceName name, CatalogTable source) {
    return Difference.of(Action.CREATE, "source " + name)
        .told(
            Action.CREATE,
            "source " + name + " for DynamoDB table " + SourceTables.dynamoTable(source));
  }

  /** Whether the registrar made it: a view that holds no data and no query of anyone's. */
  public static boolean isRegistrars(Table table) {
    return SourceTables.isView(table)
        && OUR_QUERY.matcher(String.valueOf(table.getViewExpandedText())).matches();
  }

  /** Removes it, unless something that is not the registrar's has taken the name by then. */
  public static void remove(CatalogClient catalog, Table source, ChangeList changes) {
    String object = "source " + CatalogClient.nameOf(source);
    changes.add(
        Difference.of(Action.REMOVE, object),
        () ->
            Convergence.reach(
                "the removal of " + object,
                () -> stillOurs(catalog, source).ifPresent(catalog::drop),
                () -> !stillOurs(catalog, source).isPresent()));
  }

  private static Optional<Table> stillOurs(CatalogClient catalog, Table source) {
    return catalog
        .table(source.getDbName(), source.getTableName())
        .filter(SourceWrite::isRegistrars);
  }

  public boolean isNeeded() {
    return !differences.isEmpty();
  }

  /** The source as it is going to be. */
  public CatalogTable outcome() {
    return ThriftTables.describe(outcome);
  }

  public void addTo(ChangeList changes) {
    changes.add(
        Lists.map(differences, Difference::withOldValue),
        () -> Convergence.reach("source " + name, this::write, this::isStored));
  }

  private Table newView() {
    return wanted.storedIn(
        SourceTables.view(name, new ArrayList<>(), Collections.emptyMap(), owner));
  }

  /**
   * Takes no lock: the result does not depend on what was stored of ours, and a run that is killed
   * among many writes would leave the lock behind, in the way of the run that is to finish it.
   */
  private void write() {
    if (exists) {
      read()
          .filter(table -> !differencesFrom(table).isEmpty())
          .ifPresent(table -> catalog.alterTable(wanted.storedIn(table)));
    } else {
      catalog.create(newView());
    }
  }

  private boolean isStored() {
    Optional<Table> stored = read();
    exists = stored.isPresent();
    return exists && differencesFrom(stored.get()).isEmpty();
  }

  private Optional<Table> read() {
    return catalog.table(name.database, name.name);
  }

  private List<Difference> differencesFrom(Table table) {
    CatalogTable source = ThriftTables.describe(table);
    SourceDefinition stored = SourceDefinition.of(table);
    List<Difference> found = new ArrayList<>(wanted.differencesFrom(stored, name));
    if (isRegistrars(table)) {
      if (CatalogClient.lacksRetention(table)) {
        found.add(Difference.inField("source " + name, "Retention", null, "0"));
      }
      if (hasSparksSchema(source) && !stored.columns.equals(wanted.columns)) {
        throw leftAlone("also has its columns in Spark's properties", "Use source remove first");
      }
    } else if (!source.isSource()) {
      throw leftAlone("exists and is no source", "Choose another name");
    } else if (!Validator.isOurs(source)) {
      throw leftAlone(
          "is a connector's table (STORED BY)", "Change it in SQL, or choose another name");
    } else if (!found.isEmpty()) {
      throw leftAlone(
          "is a source that was made in SQL and differs from this one", "Change or drop it in SQL");
    }
    return found;
  }

  /** Whether Spark has stored a copy of the columns, which a change of ours would outdate. */
  public static boolean hasSparksSchema(CatalogTable source) {
    return source.properties.keySet().stream()
        .anyMatch(key -> key.startsWith("spark.sql.sources.schema"));
  }

  private DdbQueryException leftAlone(String why, String fix) {
    return new DdbQueryException(name + " " + why + ", and was left alone. " + fix + ".");
  }
}

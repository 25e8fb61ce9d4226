package io.ddbquery.registrar.apply;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.Lists;
import io.ddbquery.core.catalog.Problem;
import io.ddbquery.core.catalog.Validator;
import io.ddbquery.registrar.apply.CatalogFile.DeclaredDatabase;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Databases;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.defaults.Defaults;
import io.ddbquery.registrar.defaults.StoredSettings;
import io.ddbquery.registrar.report.Report;
import io.ddbquery.registrar.yaml.YamlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Database;

/** The databases that a file needs, and the settings of those that it lists. */
final class DatabasePlan {
  /** Those that are going to be created. */
  final Set<String> missing = new LinkedHashSet<>();

  private final CatalogClient catalog;
  private final Site site;
  private final Report report;
  private final CatalogFile file;
  private final Map<String, Map<String, String>> stored = new HashMap<>();

  DatabasePlan(CatalogClient catalog, Site site, Report report, CatalogFile file) {
    this.catalog = catalog;
    this.site = site;
    this.report = report;
    this.file = file;
    Map<String, YamlNode> needed = new LinkedHashMap<>();
    file.databases.forEach(database -> needed.put(database.name, database.lines.whole));
    file.functions.forEach(function -> function.databases.forEach(needed::putIfAbsent));
    needed.forEach(this::read);
  }

  private void read(String name, YamlNode node) {
    Database found = catalog.findDatabase(name).orElse(null);
    if (found != null) {
      stored.put(name, found.isSetParameters() ? found.getParameters() : new HashMap<>());
    } else if (name.contains("-") && !catalog.isGlue()) {
      throw node.error(
          "database "
              + name
              + " does not exist, and not every Hive Metastore takes a - in a name. Use _, or"
              + " create it in SQL first.");
    } else {
      missing.add(name);
    }
  }

  void addTo(ChangeList changes, boolean prune) {
    missing.forEach(name -> Databases.create(catalog, name, changes));
    file.databases.forEach(database -> addSettings(database, changes, prune));
  }

  private void addSettings(DeclaredDatabase database, ChangeList changes, boolean prune) {
    Consumer<Map<String, String>> edit =
        properties -> {
          Map<String, String> wanted = prune ? new TreeMap<>() : StoredSettings.in(properties);
          wanted.putAll(database.settings);
          StoredSettings.replace(properties, wanted);
        };
    Map<String, String> before = stored.getOrDefault(database.name, new HashMap<>());
    Map<String, String> after = new HashMap<>(before);
    edit.accept(after);

    Validator validator = site.validator(catalog.databaseLimits());
    List<Problem> problems = validator.database(database.name, after);
    database.lines.refuseNew(validator.database(database.name, before), problems);
    problems.forEach(problem -> report.warn(problem.message));

    List<Difference> differences =
        Difference.between(
            "database " + database.name, StoredSettings.in(before), StoredSettings.in(after));
    changes.add(
        Lists.map(differences, Difference::withOldValue),
        () -> new Defaults(catalog, site, report, database.name).write(edit));
  }
}

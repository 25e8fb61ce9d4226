package io.ddbquery.registrar.apply;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.Lists;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.jar.Jars;
import io.ddbquery.registrar.report.Report;
import java.util.List;

/**
 * Works out every change that makes a catalog match a file, in an order that is safe to cut short.
 */
public final class ApplyPlan {
  private final CatalogClient catalog;
  private final Site site;
  private final Report report;

  public ApplyPlan(CatalogClient catalog, Site site, Report report) {
    this.catalog = catalog;
    this.site = site;
    this.report = report;
  }

  /** Only reads, and throws for anything in the file that the catalog could not take. */
  public void fill(ChangeList changes, CatalogFile file, boolean prune) {
    // Settings come before the function, whose creation makes a listener fill in missing ones.
    DatabasePlan databases = new DatabasePlan(catalog, site, report, file);
    databases.addTo(changes, prune);

    Jars jars = new Jars(site);
    List<FunctionPlan> functions =
        Lists.map(
            file.functions,
            function -> new FunctionPlan(catalog, jars, report, function, databases.missing));
    functions.forEach(function -> function.addUpload(changes));

    SourcePlan sources = new SourcePlan(catalog, site, report);
    file.databases.forEach(
        database -> sources.include(database, !databases.missing.contains(database.name), prune));

    // A source may need the new jar, so the function comes first.
    functions.forEach(function -> function.addEntries(site.user(), changes));
    sources.addTo(changes);
  }
}

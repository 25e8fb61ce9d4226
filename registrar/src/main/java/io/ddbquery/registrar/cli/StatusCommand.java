package io.ddbquery.registrar.cli;

import io.ddbquery.catalog.connect.CatalogClient;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.registrar.function.FunctionEntries;
import io.ddbquery.registrar.report.Listing;
import io.ddbquery.registrar.report.Redaction;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Function;
import picocli.CommandLine.Command;

/** Shows what the catalog holds, without reading a jar or calling DynamoDB. */
@Command(
    name = "status",
    description = "Show where the function is registered, and the defaults.",
    footer = {"  ddb-registrar status", "  ddb-registrar status --catalog glue --json"})
final class StatusCommand extends CatalogCommand {
  @Override
  void run(Context context, CliArguments arguments) {
    List<Function> functions = FunctionEntries.relevant(context.catalog());
    Listing listing = new Listing("function", "class", "jars");
    for (Function function : functions) {
      listing.add(
          CatalogClient.nameOf(function),
          String.valueOf(function.getClassName()),
          Lists.map(FunctionEntries.jars(function), Redaction::scrub));
    }
    context.report.list("functions", listing);
    if (functions.stream().noneMatch(FunctionEntries::isOurs)) {
      context.report.note(
          "The function is not registered in " + context.catalog() + ". Run register.");
    }
    try {
      context.defaults(null).show();
    } catch (DdbQueryException e) {
      // A catalog need not have a defaults database, nor show it to everyone.
      context.report.warn(e.reason());
    }
  }
}

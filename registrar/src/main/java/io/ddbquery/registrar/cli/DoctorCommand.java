package io.ddbquery.registrar.cli;

import io.ddbquery.core.Lists;
import io.ddbquery.registrar.doctor.Doctor;
import io.ddbquery.registrar.source.SourceName;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Checks a whole set-up. */
@Command(
    name = "doctor",
    description = "Check the function, its jar, the defaults and each source, with a real lookup.",
    footer = {"  ddb-registrar doctor", "  ddb-registrar doctor shop.customers --json"})
final class DoctorCommand extends CatalogCommand {
  @Parameters(paramLabel = "DB.NAME", description = "The sources to check. Default: all.")
  List<String> sources = new ArrayList<>();

  @Override
  void run(Context context, CliArguments arguments) {
    List<SourceName> names = Lists.map(sources, arguments::source);
    new Doctor(context.catalog(), context.site, context.report, context.connection).run(names);
  }
}

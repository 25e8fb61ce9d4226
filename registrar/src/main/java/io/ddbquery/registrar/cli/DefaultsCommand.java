package io.ddbquery.registrar.cli;

import io.ddbquery.core.Lists;
import io.ddbquery.registrar.defaults.Defaults;
import io.ddbquery.registrar.defaults.SettingNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The commands for a database's settings. */
@Command(
    name = "defaults",
    description = "Show or change the settings that are stored on a database.",
    synopsisSubcommandLabel = "COMMAND",
    abbreviateSynopsis = true,
    sortOptions = false,
    subcommands = {
      DefaultsCommand.Show.class,
      DefaultsCommand.Store.class,
      DefaultsCommand.Unset.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  ddb-registrar defaults set dynamodb.region=eu-west-1",
      "  ddb-registrar defaults show --database shop"
    })
final class DefaultsCommand {
  @Option(
      names = "--database",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      order = 1,
      description = "Default: the defaults database, whose settings hold for every source.")
  @Nullable String database;

  abstract static class Action extends CatalogCommand {
    Defaults defaults(Context context) {
      return context.defaults(((DefaultsCommand) spec.parent().userObject()).database);
    }
  }

  @Command(
      name = "show",
      description = "Show the settings.",
      footer = "  ddb-registrar defaults show --json")
  static final class Show extends Action {
    @Override
    void run(Context context, CliArguments arguments) {
      defaults(context).show();
    }
  }

  @Command(
      name = "set",
      description = "Check and store settings. Refuses secrets.",
      footer = "  ddb-registrar defaults set dynamodb.region=eu-west-1 dynamodb.query.cache.mb=64")
  static final class Store extends Action {
    @Parameters(paramLabel = "KEY=VALUE", arity = "1..*", description = "The settings.")
    List<String> settings = new ArrayList<>();

    @Override
    void run(Context context, CliArguments arguments) {
      Map<String, String> given = arguments.settings("defaults set", settings, context.site);
      defaults(context).set(given, context.changes);
    }
  }

  @Command(
      name = "unset",
      description = "Remove settings.",
      footer = "  ddb-registrar defaults unset dynamodb.region")
  static final class Unset extends Action {
    @Parameters(paramLabel = "KEY", arity = "1..*", description = "The names of the settings.")
    List<String> keys = new ArrayList<>();

    @Override
    void run(Context context, CliArguments arguments) {
      if (keys.stream().anyMatch(key -> key.contains("="))) {
        throw arguments.wrong("defaults unset takes names without values.");
      }
      defaults(context).unset(Lists.map(keys, SettingNames::canonical), context.changes);
    }
  }
}

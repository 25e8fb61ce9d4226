package io.ddbquery.lineage.report;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the reporter that a name stands for. */
public final class Reporters {
  /** Lets a reporter have a name of the user's choice, and so be listed twice. */
  static final String CLASS = "class";

  private static final List<String> BUILT_IN =
      Arrays.asList("file", "kinesis", "dynamodb", "openlineage");

  private Reporters() {}

  public static Reporter open(ReporterOptions options) {
    String kind = kindOf(options);
    switch (Texts.lower(kind)) {
      case "file":
        return new FileReporter(options);
      case "kinesis":
        return new KinesisReporter(options);
      case "dynamodb":
        return new DynamoDbReporter(options);
      case "openlineage":
        return new OpenLineageReporter(options);
      default:
        return usersOwn(kind, options);
    }
  }

  /** The full names of the settings in which this reporter may have a secret. */
  public static List<String> secretsOf(ReporterOptions options) {
    String kind = Texts.lower(kindOf(options));
    if (kind.equals("openlineage")) {
      return Collections.singletonList(options.nameOf("api.key"));
    }
    return BUILT_IN.contains(kind)
        ? Collections.emptyList()
        : Stream.of("api.key", "password", "secret", "token")
            .map(options::nameOf)
            .collect(Collectors.toList());
  }

  private static String kindOf(ReporterOptions options) {
    return options.get(CLASS).orElse(options.reporter());
  }

  /**
   * Whether a reporter that one session made may serve another with the same settings. A user's
   * class comes from the session's class loader, and a provider also reads its configuration.
   */
  @SuppressWarnings("ReferenceEquality")
  public static boolean canServe(ReporterOptions made, ReporterOptions next) {
    boolean sameClasses = made.classLoader == next.classLoader;
    if (made.get(AwsTarget.PROVIDER).isPresent()) {
      return sameClasses && made.configuration == next.configuration;
    }
    return sameClasses || BUILT_IN.contains(Texts.lower(kindOf(made)));
  }

  private static Reporter usersOwn(String name, ReporterOptions options) {
    try {
      // Not initialized: none of its code may run until it is known to be a reporter.
      Class<?> type = Class.forName(name, false, options.classLoader);
      if (!Reporter.class.isAssignableFrom(type)) {
        throw new DdbQueryException(
            "class " + name + " must implement " + Reporter.class.getName() + ".");
      }
      boolean takesOptions =
          Arrays.stream(type.getConstructors())
              .anyMatch(
                  one -> Arrays.equals(one.getParameterTypes(), new Object[] {options.getClass()}));
      return (Reporter)
          (takesOptions
              ? type.getConstructor(ReporterOptions.class).newInstance(options)
              : type.getConstructor().newInstance());
    } catch (ClassNotFoundException e) {
      throw new DdbQueryException(
          String.format(
              "there is no reporter %s. In lineage.reporters, list %s or a class on the engine's"
                  + " class path.%s",
              Texts.quote(name), String.join(", ", BUILT_IN), Texts.suggestion(name, BUILT_IN)));
    } catch (InvocationTargetException e) {
      throw new DdbQueryException("class " + name + " could not be made: " + e.getCause(), e);
    } catch (ReflectiveOperationException e) {
      throw new DdbQueryException(
          "class " + name + " needs a public constructor that takes ReporterOptions, or nothing.");
    }
  }
}

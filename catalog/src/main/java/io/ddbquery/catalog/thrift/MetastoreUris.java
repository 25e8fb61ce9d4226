package io.ddbquery.catalog.thrift;

import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The list of metastores, as people write it: with spaces, in any case, without scheme or port. */
public final class MetastoreUris {
  private static final int DEFAULT_PORT = 9083;

  /** Not {@link URI}'s own rule, which refuses the underscores in containers' host names. */
  private static final Pattern SERVER =
      Pattern.compile("(?i)(?:thrift://)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");

  private MetastoreUris() {}

  /** The names of the setting. */
  public static String[] names() {
    return new String[] {"metastore.thrift.uris", "hive.metastore.uris"};
  }

  /** Whether the text is meant as a list of metastores: a bare word is more likely a typo. */
  public static boolean isList(String text) {
    return text.contains(":")
        && !entries(text).isEmpty()
        && entries(text).stream().allMatch(entry -> parse(entry).isPresent());
  }

  static List<Server> of(Site site) {
    List<Server> servers =
        Lists.map(
            entries(site.get(names()).orElse("")),
            entry -> parse(entry).orElseThrow(() -> wrong(entry)));
    if (servers.isEmpty()) {
      throw wrong("");
    }
    return servers;
  }

  private static List<String> entries(String text) {
    return Arrays.stream(text.split("[,\\s]+", -1))
        .filter(entry -> !entry.isEmpty())
        .collect(Collectors.toList());
  }

  private static Optional<Server> parse(String entry) {
    Matcher parts = SERVER.matcher(entry);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
    return port > 65_535 ? Optional.empty() : Optional.of(new Server(parts.group(1), port));
  }

  private static DdbQueryException wrong(String entry) {
    return new DdbQueryException(
        "hive.metastore.uris must list thrift://HOST:PORT, found " + Texts.quote(entry) + ".");
  }

  static final class Server {
    final String host;
    final int port;

    private Server(String host, int port) {
      this.host = host;
      this.port = port;
    }

    @Override
    public String toString() {
      return host + ":" + port;
    }
  }
}

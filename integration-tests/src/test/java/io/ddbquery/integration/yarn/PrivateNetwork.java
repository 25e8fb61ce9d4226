package io.ddbquery.integration.yarn;

import io.ddbquery.sandbox.Child;
import io.ddbquery.sandbox.SandboxException;
import io.ddbquery.sandbox.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A network with nothing but loopback, for daemons that listen on every interface. */
final class PrivateNetwork implements AutoCloseable {
  private static final String SET_UP =
      "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && hostname localhost && echo && exec cat";

  /** The namespaces last as long as this process, which ends with its stdin. */
  private final Child holder;

  PrivateNetwork() throws IOException {
    List<String> command =
        List.of("unshare", "--map-root-user", "--net", "--uts", "sh", "-c", SET_UP);
    holder = new Child(command, Map.of(), new Scratch());
    if (holder.stdout().read() < 0) {
      String cause = holder.logTail();
      holder.close();
      throw new SandboxException(
          "the cluster needs Linux with unshare, nsenter and ip, and either root or unprivileged"
              + " user namespaces: "
              + cause);
    }
  }

  /** The command that runs these words inside it. */
  List<String> command(Object... words) {
    Stream<String> enter =
        Stream.of(
            "nsenter",
            "--target=" + holder.pid(),
            "--user",
            "--preserve-credentials",
            "--net",
            "--uts");
    return Stream.concat(enter, Stream.of(words).map(String::valueOf)).toList();
  }

  @Override
  public void close() {
    holder.close();
  }
}

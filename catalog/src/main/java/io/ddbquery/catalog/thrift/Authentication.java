package io.ddbquery.catalog.thrift;

import static io.ddbquery.catalog.thrift.ThriftClientFactory.names;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.io.IOException;
import java.net.InetAddress;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.Sasl;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** The SASL handshake: Kerberos, or the user name and password of Hive 4. */
final class Authentication {
  private static final String PROTECTION = "hadoop.rpc.protection";
  private static final String ANY_PROTECTION = "auth-conf,auth-int,auth";

  private Authentication() {}

  /** The transport after the handshake. Empty if the site asks for none. */
  static Optional<TTransport> open(Site site, String host, TTransport plain)
      throws IOException, TTransportException {
    if (site.get(names("client.auth.mode")).orElse("").equalsIgnoreCase("plain")) {
      return Optional.of(withPassword(site, plain));
    }
    return site.flag(false, names("sasl.enabled"))
        ? Optional.of(withKerberos(site, host, plain))
        : Optional.empty();
  }

  /** As in Hive, the password is stored under the user's name. */
  private static TTransport withPassword(Site site, TTransport plain)
      throws IOException, TTransportException {
    String user = site.get(names("client.plain.username")).orElse("");
    Optional<String> password = user.isEmpty() ? Optional.empty() : site.password(user);
    if (!password.isPresent()) {
      throw new DdbQueryException(
          "metastore.client.auth.mode=PLAIN needs metastore.client.plain.username, and a password"
              + " under that name in hadoop.security.credential.provider.path.");
    }
    CallbackHandler answers =
        callbacks -> {
          for (Callback callback : callbacks) {
            if (callback instanceof NameCallback) {
              ((NameCallback) callback).setName(user);
            } else if (callback instanceof PasswordCallback) {
              ((PasswordCallback) callback).setPassword(password.get().toCharArray());
            }
          }
        };
    return opened(
        new TSaslClientTransport("PLAIN", null, null, null, new HashMap<>(), answers, plain));
  }

  private static TTransport withKerberos(Site site, String host, TTransport plain)
      throws IOException {
    String principal = site.get(names("kerberos.principal")).orElse("");
    Matcher parts = Pattern.compile("([^/@]+)/([^/@]+)(@.+)?").matcher(principal);
    if (!parts.matches()) {
      throw new DdbQueryException(
          "with SASL, hive.metastore.kerberos.principal must be the metastore's principal, such as"
              + " hive/_HOST@EXAMPLE.COM, found "
              + Texts.quote(principal)
              + ".");
    }
    String server =
        parts.group(2).equals("_HOST")
            ? Texts.lower(InetAddress.getAllByName(host)[0].getCanonicalHostName())
            : parts.group(2);
    Map<String, String> options = new HashMap<>();
    options.put(Sasl.QOP, protection(site));
    options.put(Sasl.SERVER_AUTH, "true");
    PrivilegedExceptionAction<TTransport> handshake =
        () ->
            opened(
                new TSaslClientTransport(
                    "GSSAPI", null, parts.group(1), server, options, null, plain));
    try {
      return Subject.doAs(KerberosLogin.subject(site), handshake);
    } catch (PrivilegedActionException e) {
      throw new IOException(
          String.format(
              "the Kerberos handshake with %s/%s failed: %s",
              parts.group(1), server, Causes.of(e)));
    }
  }

  /** Under TLS a metastore asks for no more than authentication, whatever the setting says. */
  private static String protection(Site site) {
    Optional<String> wanted = site.get(PROTECTION);
    if (!wanted.isPresent() || Sockets.usesTls(site)) {
      return ANY_PROTECTION;
    }
    StringJoiner levels = new StringJoiner(",");
    for (String level : Texts.lower(wanted.get()).split("\\s*,\\s*", -1)) {
      int index = Arrays.asList("privacy", "integrity", "authentication").indexOf(level);
      if (index < 0) {
        throw new DdbQueryException(
            PROTECTION
                + " must be authentication, integrity or privacy, found "
                + Texts.quote(level)
                + ".");
      }
      levels.add(ANY_PROTECTION.split(",", -1)[index]);
    }
    return levels.toString();
  }

  private static TTransport opened(TTransport transport) throws TTransportException {
    transport.open();
    return transport;
  }
}

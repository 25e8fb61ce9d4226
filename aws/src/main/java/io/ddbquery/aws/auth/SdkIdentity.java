package io.ddbquery.aws.auth;

import com.amazonaws.auth.AWSCredentials;
import com.amazonaws.auth.AWSCredentialsProvider;
import com.amazonaws.auth.AWSStaticCredentialsProvider;
import com.amazonaws.auth.BasicAWSCredentials;
import com.amazonaws.auth.BasicSessionCredentials;
import com.amazonaws.http.IdleConnectionReaper;
import io.ddbquery.aws.MetadataRetry;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The session's keys, or the AWS credentials chain. */
final class SdkIdentity implements Identity {
  private final AWSCredentialsProvider provider;
  private final BooleanSupplier canRenew;

  private SdkIdentity(AWSCredentialsProvider provider, BooleanSupplier canRenew) {
    this.provider = provider;
    this.canRenew = canRenew;
  }

  static Identity of(Settings settings, CredentialContext session, SecretMask secrets) {
    if (settings.usesSessionKeys()) {
      return sessionKeys(session);
    }
    if (settings.triesS3Keys()) {
      String id = session.get(Setting.S3_ACCESS_KEY_ID);
      String secret = session.get(Setting.S3_SECRET_ACCESS_KEY);
      if (!id.isEmpty() && !secret.isEmpty()) {
        return fixed(keys(id, secret, null));
      }
    }
    return chain(settings, secrets);
  }

  private static Identity fixed(AWSCredentials keys) {
    return new SdkIdentity(new AWSStaticCredentialsProvider(keys), () -> false);
  }

  private static Identity chain(Settings settings, SecretMask secrets) {
    CredentialChain chain =
        new CredentialChain(
            new MetadataRetry(settings.whole(Setting.RETRY_TIMEOUT_MS)),
            secrets,
            "Give the cluster an instance profile, or set " + Setting.PROVIDER + ".",
            /* mayBeAnonymous= */ false);
    return new SdkIdentity(chain, chain::canRenew);
  }

  private static Identity sessionKeys(CredentialContext session) {
    String id = session.get(Setting.ACCESS_KEY_ID);
    String secret = session.get(Setting.SECRET_ACCESS_KEY);
    if (id.isEmpty() || secret.isEmpty()) {
      throw new DdbQueryException(
          String.format(
              "the session has %s and %s, but they did not reach this task. Hive keeps the names"
                  + " in hive.conf.hidden.list from jobs. Put the keys in a Hadoop credential"
                  + " store, or use %s or %s.",
              Setting.ACCESS_KEY_ID,
              Setting.SECRET_ACCESS_KEY,
              Setting.PROVIDER,
              Setting.ROLE_ARN));
    }
    return fixed(keys(id, secret, session.get(Setting.SESSION_TOKEN)));
  }

  static AWSCredentials keys(String id, String secret, @Nullable String token) {
    return token == null || token.isEmpty()
        ? new BasicAWSCredentials(id, secret)
        : new BasicSessionCredentials(id, secret, token);
  }

  @Override
  public AWSCredentials credentials() {
    return provider.getCredentials();
  }

  @Override
  public boolean renew() {
    provider.refresh();
    return canRenew.getAsBoolean();
  }

  @Override
  public void close() {
    // The chain's web identity and role members start this thread, and nothing else ends it.
    IdleConnectionReaper.shutdown();
  }
}

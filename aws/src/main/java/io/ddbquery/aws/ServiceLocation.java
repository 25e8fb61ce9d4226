package io.ddbquery.aws;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.settings.Endpoint;
import io.ddbquery.core.settings.Setting;
import io.ddbquery.core.settings.Settings;
import java.util.Optional;

/** The region that requests are signed for, and the endpoint that they go to. */
public final class ServiceLocation {
  public final Service service;
  public final String region;
  public final Endpoint endpoint;
  private final HostChoice hosts;

  public ServiceLocation(Settings settings) {
    this(Service.DYNAMODB, settings);
  }

  public ServiceLocation(Service service, Settings settings) {
    this(service, settings, HostChoice.inForce());
  }

  ServiceLocation(Service service, Settings settings, HostChoice hosts) {
    this.service = service;
    this.hosts = hosts;
    Optional<Endpoint> given = settings.endpoint();
    region =
        settings
            .text(Setting.REGION)
            .orElseGet(
                () ->
                    given.flatMap(Endpoint::awsRegion).orElseGet(() -> regionFromChain(settings)));
    endpoint =
        given.orElseGet(
            () ->
                Endpoint.parse(hosts.url(service.id, region))
                    .orElseThrow(IllegalStateException::new));
  }

  private static String regionFromChain(Settings settings) {
    // An emulator takes any region, so none is waited for.
    boolean emulator = settings.endpoint().filter(Endpoint::isLoopback).isPresent();
    MetadataRetry retry =
        new MetadataRetry(emulator ? 0 : settings.whole(Setting.RETRY_TIMEOUT_MS));
    String region;
    try {
      region = RegionChain.region(retry, "Set " + Setting.REGION + ".");
    } catch (RequestFailure e) {
      if (emulator) {
        return "us-east-1";
      }
      throw e;
    }
    if (!Setting.REGION.accepts(region)) {
      throw new DdbQueryException(
          String.format(
              "the AWS region chain gives %s, which is no region. Set %s.",
              Texts.quote(region), Setting.REGION));
    }
    return region;
  }

  /** Follows AWS's own variable. With DynamoDB on this machine, nothing is sent to AWS. */
  public String stsEndpoint() {
    String given = System.getenv("AWS_ENDPOINT_URL_STS");
    if (given != null && !given.isEmpty()) {
      return given;
    }
    return endpoint.isLoopback() ? endpoint.toString() : hosts.url("sts", region);
  }

  @Override
  public String toString() {
    return "region " + region + (endpoint.awsRegion().isPresent() ? "" : " at " + endpoint);
  }
}

package io.ddbquery.core.settings;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The settings in force for one call, each with the level that it came from. Holds no secret. */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1L;

  private final EnumMap<Setting, String> values = new EnumMap<>(Setting.class);
  private final EnumMap<Setting, String> origins = new EnumMap<>(Setting.class);
  private final boolean sessionKeys;
  private final Rules rules;
  private final @Nullable Double declaredCapacity;

  /** How far the EMR connector's rules hold. */
  public enum Rules {
    OWN,
    /** A call on a connector's table keeps to that table's read limit. */
    CONNECTOR_LIMITS,
    /** Plain SQL on one also takes the connector's identity, and its NULL for another type. */
    CONNECTOR
  }

  /** Levels may come in any order, except that of two databases the first wins. */
  public static Settings resolve(List<SettingsLevel> levels) {
    return resolve(levels, Rules.OWN);
  }

  public static Settings resolve(List<SettingsLevel> levels, Rules rules) {
    return new Settings(levels, rules);
  }

  private Settings(List<SettingsLevel> levels, Rules rules) {
    this.rules = rules;
    List<SettingsLevel> what =
        ordered(
            levels,
            SettingsLevel.Kind.CALL,
            SettingsLevel.Kind.SOURCE,
            SettingsLevel.Kind.SESSION,
            SettingsLevel.Kind.DATABASE);
    List<SettingsLevel> how =
        ordered(
            levels,
            SettingsLevel.Kind.CALL,
            SettingsLevel.Kind.SESSION,
            SettingsLevel.Kind.SOURCE,
            SettingsLevel.Kind.DATABASE);
    // In the connector, a table's own limit wins over the session's.
    declaredCapacity = rules == Rules.OWN ? null : ConnectorLimits.capacity(what).orElse(null);
    for (Setting setting : Setting.values()) {
      if (setting == Setting.READ_PERCENT && rules != Rules.OWN) {
        ConnectorLimits.readPercent(rules == Rules.CONNECTOR ? what : how)
            .ifPresent(percent -> values.put(setting, percent.toString()));
      } else if (setting.group() == Setting.Group.HOW) {
        first(how, setting).ifPresent(level -> take(level, setting));
      } else if (setting.group() == Setting.Group.LIMIT) {
        lowest(how, setting).ifPresent(level -> take(level, setting));
      }
    }
    List<SettingsLevel> stored =
        ordered(
            levels,
            SettingsLevel.Kind.SOURCE,
            SettingsLevel.Kind.DATABASE,
            SettingsLevel.Kind.SESSION);
    stored.removeIf(level -> level.kind == SettingsLevel.Kind.CALL);
    first(stored, Setting.LEDGER_TABLE).ifPresent(level -> take(level, Setting.LEDGER_TABLE));
    first(what, Setting.REGION).ifPresent(level -> take(level, Setting.REGION));
    first(what, Setting.ENDPOINT).ifPresent(level -> takeEndpoint(level, what));
    first(what, Setting.ROLE_ARN, Setting.ROLE_EXTERNAL_ID).ifPresent(this::takeRole);
    levels.stream()
        .filter(level -> level.kind == SettingsLevel.Kind.SESSION)
        .forEach(this::takeProxy);
    sessionKeys = takeIdentity(what);
  }

  private Settings(Settings others, String region) {
    values.putAll(others.values);
    origins.putAll(others.origins);
    values.put(Setting.REGION, region);
    origins.put(Setting.REGION, "the ARN");
    sessionKeys = others.sessionKeys;
    rules = others.rules;
    declaredCapacity = others.declaredCapacity;
  }

  /** The settings for this table or stream. No other region than its ARN's could find it. */
  public Settings forResource(String name) {
    String region = Arn.regionOf(name).orElse(null);
    if (region == null) {
      return this;
    }
    String subject = Texts.shorten(name) + " is in " + Texts.quote(region);
    if (!Setting.REGION.accepts(region)) {
      throw new DdbQueryException(subject + ", which is no region. Correct the ARN.");
    }
    String served = endpoint().flatMap(Endpoint::awsRegion).orElse(region);
    if (!served.equals(region)) {
      throw new DdbQueryException(
          String.format(
              "%s, but %s in %s is in %s. Remove it, or name an endpoint in the ARN's region.",
              subject, Setting.ENDPOINT, origins.get(Setting.ENDPOINT), served));
    }
    return new Settings(this, region);
  }

  private static List<SettingsLevel> ordered(
      List<SettingsLevel> levels, SettingsLevel.Kind... kinds) {
    List<SettingsLevel> ordered = new ArrayList<>(levels);
    ordered.sort(Comparator.comparingInt(level -> Arrays.asList(kinds).indexOf(level.kind)));
    return ordered;
  }

  private static Optional<SettingsLevel> first(List<SettingsLevel> levels, Setting... anyOf) {
    return levels.stream().filter(level -> Arrays.stream(anyOf).anyMatch(level::has)).findFirst();
  }

  private static Optional<SettingsLevel> lowest(List<SettingsLevel> levels, Setting setting) {
    return levels.stream()
        .filter(level -> level.has(setting))
        .min(
            Comparator.comparingDouble(
                level ->
                    Double.parseDouble(
                        level.get(setting).orElseThrow(IllegalStateException::new))));
  }

  private void take(SettingsLevel level, Setting setting) {
    level.get(setting).ifPresent(value -> values.put(setting, value));
    origins.put(setting, level.toString());
  }

  private void takeEndpoint(SettingsLevel level, List<SettingsLevel> levels) {
    take(level, Setting.ENDPOINT);
    Endpoint endpoint = endpoint().orElseThrow(IllegalStateException::new);
    boolean sessionsOwn =
        levels.stream()
            .filter(other -> other.kind == SettingsLevel.Kind.SESSION)
            .map(session -> session.get(Setting.ENDPOINT).flatMap(Endpoint::parse))
            .anyMatch(own -> own.isPresent() && own.get().toString().equals(endpoint.toString()));
    if (sessionsOwn) {
      return;
    }
    if (!endpoint.awsRegion().isPresent()) {
      throw new DdbQueryException(
          String.format(
              "%s in %s is %s, which is neither an AWS DynamoDB host nor the session's own"
                  + " endpoint. Remove it there, or set it in the session or a site file.",
              Setting.ENDPOINT, level, endpoint));
    }
    // Only the session may choose to send its credentials in the clear.
    values.put(Setting.ENDPOINT, "https://" + endpoint.host);
  }

  private void takeProxy(SettingsLevel session) {
    if (session.has(Setting.PROXY_HOST) != session.has(Setting.PROXY_PORT)) {
      throw new DdbQueryException(
          String.format(
              "the session's proxy is incomplete. Set both %s and %s, or neither.",
              Setting.PROXY_HOST, Setting.PROXY_PORT));
    }
    if (session.has(Setting.PROXY_HOST)) {
      take(session, Setting.PROXY_HOST);
      take(session, Setting.PROXY_PORT);
    }
  }

  private void takeRole(SettingsLevel level) {
    if (!level.has(Setting.ROLE_ARN)) {
      throw new DdbQueryException(
          String.format(
              "%s sets %s without %s. Set both in one place.",
              level, Setting.ROLE_EXTERNAL_ID, Setting.ROLE_ARN));
    }
    take(level, Setting.ROLE_ARN);
    take(level, Setting.ROLE_EXTERNAL_ID);
  }

  /** Takes the first provider, unless the session's keys come before it. True if they do. */
  private boolean takeIdentity(List<SettingsLevel> levels) {
    for (SettingsLevel level : levels) {
      if (level.has(Setting.PROVIDER)) {
        take(level, Setting.PROVIDER);
        return false;
      }
      boolean id = level.has(Setting.ACCESS_KEY_ID);
      boolean secret = level.has(Setting.SECRET_ACCESS_KEY);
      if (level.kind == SettingsLevel.Kind.SESSION
          && (id || secret || level.has(Setting.SESSION_TOKEN))) {
        if (!id || !secret) {
          throw new DdbQueryException(
              String.format(
                  "the session's keys are incomplete. Set both %s and %s, or no key at all.",
                  Setting.ACCESS_KEY_ID, Setting.SECRET_ACCESS_KEY));
        }
        return true;
      }
    }
    return false;
  }

  /** The value in force, or else the default. */
  public Optional<String> text(Setting setting) {
    String value = values.get(setting);
    return value == null ? setting.defaultValue() : Optional.of(value);
  }

  /** Whether some level gives the value, and not the default. */
  public boolean isSet(Setting setting) {
    return values.containsKey(setting);
  }

  public boolean flag(Setting setting) {
    return Boolean.parseBoolean(required(setting));
  }

  public int whole(Setting setting) {
    return Integer.parseInt(required(setting));
  }

  public double number(Setting setting) {
    return Double.parseDouble(required(setting));
  }

  /** Infinite if no level sets it. */
  public double limit(Setting setting) {
    return text(setting).map(Double::parseDouble).orElse(Double.POSITIVE_INFINITY);
  }

  public boolean mismatchGivesNull() {
    return asksForNull() || (rules == Rules.CONNECTOR && !isSet(Setting.ON_MISMATCH));
  }

  /** Whether some level asks for NULL in place of every mismatch. */
  public boolean asksForNull() {
    return required(Setting.ON_MISMATCH).equalsIgnoreCase("null");
  }

  /** Read units a second: those that a connector's table declares, or else those described. */
  public double capacity(long described) {
    return declaredCapacity == null ? (double) described : declaredCapacity;
  }

  public boolean allowsScan() {
    return scanPolicy() == ScanPolicy.ALLOW;
  }

  /** On a connector's table the default is the cheaper read, because the connector would scan. */
  public ScanPolicy scanPolicy() {
    return rules != Rules.OWN && !isSet(Setting.SCAN)
        ? ScanPolicy.CHEAPER
        : ScanPolicy.valueOf(required(Setting.SCAN).toUpperCase(Locale.ROOT));
  }

  /** Whether a preview may read more than 4 MB. The connector has no such limit. */
  public boolean previewReadsOn() {
    return allowsScan() || rules != Rules.OWN;
  }

  /** Whether there is a total that tasks must split in advance, for lack of a ledger. */
  public boolean splitsTotal() {
    return isSet(Setting.MAX_TOTAL_READ_UNITS) && !isSet(Setting.LEDGER_TABLE);
  }

  /** The ledger for reads of this table. It is in the table's region and account, or an ARN. */
  public Optional<String> ledgerFor(String table) {
    return text(Setting.LEDGER_TABLE).map(ledger -> Arn.beside(table, ledger));
  }

  public Optional<Endpoint> endpoint() {
    return text(Setting.ENDPOINT).flatMap(Endpoint::parse);
  }

  /** Whether requests are signed with the session's keys, which a task has to read for itself. */
  public boolean usesSessionKeys() {
    return sessionKeys;
  }

  /** Whether S3's keys come before the credentials chain, in a task that has them. */
  public boolean triesS3Keys() {
    return rules == Rules.CONNECTOR && !sessionKeys && !isSet(Setting.PROVIDER);
  }

  private String required(Setting setting) {
    return text(setting).orElseThrow(() -> new IllegalStateException(setting + " is not set"));
  }

  /** Where and as whom requests are made, and which level said so. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    text.add(chosen("region", Setting.REGION).orElse("region from the AWS region chain"));
    chosen("endpoint", Setting.ENDPOINT).ifPresent(text::add);
    chosen("proxy", Setting.PROXY_HOST).ifPresent(text::add);
    String chain =
        (triesS3Keys() ? Setting.S3_ACCESS_KEY_ID + " or " : "") + "the AWS credentials chain";
    String keys = sessionKeys ? "the session's keys" : chain;
    text.add(chosen("provider", Setting.PROVIDER).orElse("credentials from " + keys));
    chosen("role", Setting.ROLE_ARN).ifPresent(text::add);
    chosen("ledger", Setting.LEDGER_TABLE).ifPresent(text::add);
    return text.toString();
  }

  private Optional<String> chosen(String label, Setting setting) {
    return text(setting).map(value -> label + " " + value + " from " + origins.get(setting));
  }
}

package dev.headroom.db.engine.postgres;

import static dev.headroom.db.url.ServerUrl.encode;
import static dev.headroom.db.url.ServerUrl.requireOneOf;
import static java.util.Map.entry;

import com.google.common.collect.Sets;
import dev.headroom.db.url.ServerUrl;
import dev.headroom.sql.Words;
import dev.headroom.text.BadValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Turns libpq's settings into the JDBC driver's options, with no less protection. The driver
 * ignores an option that it does not know. Values are percent-encoded.
 */
final class PostgresOptions {
  /** The driver's name for each keyword that means the same to both. */
  private static final Map<String, String> DRIVERS_NAMES =
      Map.ofEntries(
          entry("user", "user"),
          entry("password", "password"),
          entry("options", "options"),
          entry("sslmode", "sslmode"),
          entry("sslrootcert", "sslrootcert"),
          entry("sslcert", "sslcert"),
          entry("sslkey", "sslkey"),
          entry("sslpassword", "sslpassword"),
          entry("sslnegotiation", "sslNegotiation"),
          entry("application_name", "ApplicationName"),
          entry("channel_binding", "channelBinding"),
          entry("connect_timeout", "connectTimeout"),
          entry("gssencmode", "gssEncMode"),
          entry("krbsrvname", "kerberosServerName"),
          entry("require_auth", "requireAuth"),
          entry("search_path", "currentSchema"));

  /** Hints for other clients and their pools. None chooses a server or protects anything. */
  private static final Set<String> IGNORED =
      Words.set(
          """
          pgbouncer supa connection_limit pool_timeout pool statement_cache_size uselibpqcompat
          keepalives keepalives_idle keepalives_interval keepalives_count tcp_user_timeout
          client_encoding encoding fallback_application_name sslcompression sslsni""");

  private static final List<String> SSL_MODES =
      List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");

  private static final Map<String, String> SERVER_TYPES =
      Map.of(
          "any", "any",
          "read-write", "primary",
          "primary", "primary",
          "read-only", "secondary",
          "standby", "secondary",
          "prefer-standby", "preferSecondary");

  private PostgresOptions() {}

  /** The options of a URL under libpq's keywords, whichever client they were written for. */
  static Map<String, String> asKeywords(ServerUrl url) {
    Map<String, String> settings = new LinkedHashMap<>();
    url.options().forEach((name, value) -> settings.put(keyword(name), value));
    String ssl = url.jdbc() ? settings.get("ssl") : settings.remove("ssl");
    if (ssl != null && url.jdbc()) {
      if (!ssl.matches("(?i)true|false|")) {
        throw new BadValueException(
            "has a wrong value for ssl, which is true or false; to choose a mode, write sslmode=require or sslmode=verify-full");
      }
      // That is what ssl=true means to the driver, and no default may weaken it.
      if (!ssl.equalsIgnoreCase("false")) {
        settings.putIfAbsent("sslmode", "verify-full");
      }
    } else if (ssl != null) {
      settings.putIfAbsent(
          "sslmode", ssl.matches("true|1") ? "require" : ssl.matches("false|0") ? "disable" : ssl);
    }
    String prisma = settings.remove("sslaccept");
    if (prisma != null
        && requireOneOf("sslaccept", prisma, List.of("strict", "accept_invalid_certs"))
            .equals("strict")) {
      settings.put("sslmode", "verify-full");
    }
    return settings;
  }

  private static String keyword(String name) {
    for (Map.Entry<String, String> known : DRIVERS_NAMES.entrySet()) {
      if (known.getKey().equalsIgnoreCase(name) || known.getValue().equalsIgnoreCase(name)) {
        return known.getKey();
      }
    }
    return name.equals("schema") ? "search_path" : name;
  }

  /** In a JDBC URL, a setting that is not libpq's is taken to be the driver's. */
  static Map<String, String> forDriver(
      Map<String, String> settings, boolean jdbc, Map<String, String> environment) {
    Map<String, String> rest = new LinkedHashMap<>(settings);
    Map<String, String> added = new LinkedHashMap<>();
    checkCertificates(rest, added, environment);
    refuseUnless("ssl_min_protocol_version", rest, "(?i)(TLSv1(\\.[12])?)?");
    refuseUnless("sslcertmode", rest, "(allow)?");
    refuseUnless("requirepeer", rest, "");
    chooseServer(rest, added);
    Map<String, String> options = new LinkedHashMap<>();
    rest.forEach(
        (keyword, value) -> {
          if (DRIVERS_NAMES.containsKey(keyword) || (jdbc && !IGNORED.contains(keyword))) {
            options.put(DRIVERS_NAMES.getOrDefault(keyword, keyword), value);
          } else if (!IGNORED.contains(keyword)) {
            throw ServerUrl.unknownOption(
                keyword,
                Sets.union(DRIVERS_NAMES.keySet(), Set.of("target_session_attrs", "service")));
          }
        });
    added.forEach(options::putIfAbsent);
    return options;
  }

  private static void checkCertificates(
      Map<String, String> settings, Map<String, String> added, Map<String, String> environment) {
    String root = settings.getOrDefault("sslrootcert", "");
    boolean required = "1".equals(settings.remove("requiressl"));
    String usual = root.equals("system") ? "verify-full" : required ? "require" : "prefer";
    String mode = requireOneOf("sslmode", settings.getOrDefault("sslmode", usual), SSL_MODES);
    if (root.equals("system")) {
      requireOneOf("sslmode, with sslrootcert=system", mode, List.of("verify-full"));
      settings.remove("sslrootcert");
      added.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    } else if (mode.equals("require")) {
      // libpq checks the certificate whenever it has an authority, and the driver only if told to.
      if (root.isEmpty()) {
        LibpqDefaults.usualFile("root.crt", environment)
            .ifPresent(file -> settings.put("sslrootcert", encode(file)));
      }
      mode = settings.getOrDefault("sslrootcert", "").isEmpty() ? mode : "verify-ca";
    }
    if (settings.containsKey("sslmode") || !mode.equals("prefer")) {
      settings.put("sslmode", mode);
    }
    LibpqDefaults.usualFile("root.crl", environment)
        .ifPresent(file -> settings.putIfAbsent("sslcrl", file));
    for (String revoked : List.of("sslcrl", "sslcrldir")) {
      refuseUnless(revoked, settings, mode.startsWith("verify") ? "" : ".*");
    }
  }

  private static void chooseServer(Map<String, String> settings, Map<String, String> added) {
    String wanted = settings.remove("target_session_attrs");
    if (wanted != null) {
      String role =
          requireOneOf("target_session_attrs", wanted, new TreeSet<>(SERVER_TYPES.keySet()));
      added.put("targetServerType", String.valueOf(SERVER_TYPES.get(role)));
    }
    if ("random".equals(settings.remove("load_balance_hosts"))) {
      added.put("loadBalanceHosts", "true");
    }
  }

  /** Takes out a setting that the driver lacks, unless its value asks for a check. */
  private static void refuseUnless(String keyword, Map<String, String> settings, String harmless) {
    String value = settings.remove(keyword);
    if (value != null && !value.matches(harmless)) {
      throw new BadValueException(
          "asks for a check that the JDBC driver cannot make: %s, from its options, PG%s or the client's files; to connect without it, add the empty option %1$s="
              .formatted(keyword, keyword.replace("_", "").toUpperCase(Locale.ROOT)));
    }
  }
}

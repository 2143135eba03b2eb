package dev.headroom.db.engine.mysql;

import static dev.headroom.db.url.ServerUrl.requireOneOf;
import static java.util.Map.entry;

import com.google.common.collect.Maps;
import dev.headroom.text.BadValueException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the TLS settings of the engine's clients into MariaDB Connector/J's options, with no less
 * protection. With no mode in the URL, {@link MySqlLogins} uses TLS if the server offers it.
 */
final class MySqlTls {
  static final String MODE = "sslMode";
  private static final String AUTHORITY = "serverSslCert";
  private static final String PROTOCOLS = "enabledSslProtocols";
  static final Set<String> DRIVERS_OPTIONS = Set.of(MODE, AUTHORITY, PROTOCOLS);

  /** Each client's spelling, without hyphens or underscores, and the option file's name for it. */
  private static final Map<String, String> SPELLINGS =
      Map.ofEntries(
          entry("ssl", "ssl"),
          entry("tls", "tls"),
          entry("requiressl", "ssl"),
          entry("sslmode", "ssl-mode"),
          entry("sslca", "ssl-ca"),
          entry("serversslcert", "ssl-ca"),
          entry("sslcapath", "ssl-capath"),
          entry("sslcrl", "ssl-crl"),
          entry("sslcrlpath", "ssl-crlpath"),
          entry("sslcert", "ssl-cert"),
          entry("sslkey", "ssl-key"),
          entry("sslverifyservercert", "ssl-verify-server-cert"),
          entry("verifyservercertificate", "ssl-verify-server-cert"),
          entry("sslaccept", "sslaccept"),
          entry("tlsversion", "tls-version"));

  private static final List<String> MODES =
      List.of(
          "disabled",
          "preferred",
          "required",
          "verify_ca",
          "verify_identity",
          "disable",
          "trust",
          "verify-ca",
          "verify-full");

  /** The spellings of other clients, and the driver's own short ones. */
  private static final Map<String, String> OTHER_MODES =
      Map.of(
          "prefer", "preferred",
          "require", "required",
          "verify_full", "verify-full",
          "true", "verify-full",
          "1", "verify-full",
          "false", "disable",
          "0", "disable");

  /** An older way to tell the driver, which it obeys by itself. */
  private static final String DRIVERS_SWITCH = "useSsl";

  private MySqlTls() {}

  /** The URL's options, with the driver's in place of those for TLS. */
  static Map<String, String> translate(
      Map<String, String> options, Map<String, String> defaults, boolean jdbc) {
    Map<String, String> rest = new LinkedHashMap<>();
    Map<String, String> given = new HashMap<>();
    options.forEach(
        (name, value) -> {
          String known = SPELLINGS.get(name.toLowerCase(Locale.ROOT).replaceAll("[-_]", ""));
          (known == null ? rest : given).put(known == null ? name : known, value);
        });
    if (given.containsKey("ssl-cert") || given.containsKey("ssl-key")) {
      throw new BadValueException(
          "has ssl-cert or ssl-key, and the JDBC driver takes a client certificate only from a key store; start the URL with jdbc: and use keyStore=FILE");
    }
    Map<String, String> settings =
        new HashMap<>(Maps.filterKeys(defaults, SPELLINGS::containsValue));
    if (jdbc && given.containsKey("ssl-mode")) {
      settings.clear();
    }
    settings.putAll(given);
    settings.values().removeIf(String::isEmpty);
    boolean told = rest.keySet().stream().anyMatch(DRIVERS_SWITCH::equalsIgnoreCase);
    Optional<String> mode = askedMode(given);
    if (!told) {
      mode = mode.or(() -> askedMode(settings)).or(() -> impliedMode(settings));
    }
    if (mode.filter(each -> each.matches("(?i)verify.*")).isPresent()) {
      requireCheckable(settings);
    }
    mode.filter(each -> !each.equalsIgnoreCase("preferred"))
        .ifPresent(each -> rest.put(MODE, each));
    Optional.ofNullable(settings.get("ssl-ca")).ifPresent(file -> rest.put(AUTHORITY, file));
    Optional.ofNullable(settings.get("tls-version"))
        .ifPresent(list -> rest.putIfAbsent(PROTOCOLS, list));
    return rest;
  }

  /** Whether the URL leaves the choice of TLS to Headroom. */
  static boolean isOpen(String url) {
    return !url.matches("(?is).*[?&(](%s|%s|localSocket|pipe)=.*".formatted(MODE, DRIVERS_SWITCH));
  }

  private static Optional<String> askedMode(Map<String, String> settings) {
    String mode = settings.get("ssl-mode");
    if (mode != null) {
      String word = OTHER_MODES.getOrDefault(mode.toLowerCase(Locale.ROOT), mode);
      requireOneOf("ssl-mode", word, MODES);
      return Optional.of(word);
    }
    String ssl = settings.getOrDefault("ssl", settings.getOrDefault("tls", ""));
    if (ssl.matches("(?i)false|off|0")) {
      return Optional.of("disable");
    }
    // Node's drivers take JSON or a profile's name, and check the certificate unless told not to.
    boolean strict =
        isOn(settings.get("ssl-verify-server-cert"))
            || isOn(settings.get("tls"))
            || "strict".equals(settings.get("sslaccept"))
            || !ssl.matches(
                "(?is)|true|on|1|preferred|skip-verify|.*rejectUnauthorized\"?\\s*:\\s*false.*");
    return strict ? Optional.of("verify-full") : Optional.empty();
  }

  /** The client checks the certificate whenever it has an authority. */
  private static Optional<String> impliedMode(Map<String, String> settings) {
    if (settings.containsKey("ssl-ca") || settings.containsKey("ssl-capath")) {
      return Optional.of("verify-ca");
    }
    return Set.of("ssl", "tls", "sslaccept", "ssl-cert").stream()
        .filter(name -> !settings.getOrDefault(name, "preferred").equals("preferred"))
        .findAny()
        .map(name -> "trust");
  }

  private static boolean isOn(@Nullable String value) {
    return value != null && value.matches("(?i)true|on|1");
  }

  private static void requireCheckable(Map<String, String> settings) {
    for (String name : List.of("ssl-crl", "ssl-crlpath", "ssl-capath")) {
      if (settings.containsKey(name)
          && !(name.equals("ssl-capath") && settings.containsKey("ssl-ca"))) {
        throw new BadValueException(
            "asks for a check that the JDBC driver cannot make: %s, from its options or an option file; name the authority with ssl-ca=FILE, and add the empty option %1$s="
                .formatted(name));
      }
    }
  }
}

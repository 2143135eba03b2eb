package dev.headroom.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A backend's JDBC URL, with the account that was written into it as psql and clouds do. */
record Location(String url, @Nullable String user, @Nullable String password) {
  private static final Pattern SERVER =
      Pattern.compile(
          "(?s)(jdbc:)?(postgres|postgresql|mysql|mariadb)://(?:([^/?]*)@)?([^/?]*)(/[^?]*)?(?:\\?(.*))?");
  private static final Pattern HOST = Pattern.compile("(\\[[^]]+]|[\\w.-]+)(:\\d+)?");
  private static final Pattern H2_FILE =
      Pattern.compile("(?s)jdbc:h2:(?:file:)?(\\.\\.?[/\\\\][^;]*)(.*)");

  /** A driver passes over an option that it does not know, and one of those could be TLS. */
  private static final Map<String, String> POSTGRESQL_OPTIONS =
      Map.of(
          "user",
          "user",
          "password",
          "password",
          "options",
          "options",
          "sslmode",
          "sslmode",
          "sslrootcert",
          "sslrootcert",
          "application_name",
          "ApplicationName",
          "channel_binding",
          "channelBinding",
          "connect_timeout",
          "connectTimeout");

  private static final Map<String, String> MYSQL_OPTIONS =
      Map.of("ssl-mode", "sslMode", "sslMode", "sslMode", "serverSslCert", "serverSslCert");

  static Location of(String url) {
    return new Location(url, null, null);
  }

  /** Throws {@link BadValueException}, whose message quotes nothing that could be a password. */
  static Location parse(String text, Path home) {
    Matcher file = H2_FILE.matcher(text);
    if (file.matches()) {
      String path = FileNames.resolve(home, file.group(1)).toString();
      if (path.contains(";")) {
        throw new BadValueException(
            "leads to a folder with ; in its name, which H2 cannot take; give another path");
      }
      return of("jdbc:h2:" + path + file.group(2));
    }
    Matcher server = SERVER.matcher(text);
    return server.matches() ? ofServer(server) : of(text);
  }

  private static Location ofServer(Matcher parts) {
    boolean jdbc = parts.group(1) != null;
    String scheme = parts.group(2).equals("postgres") ? "postgresql" : parts.group(2);
    String hosts = parts.group(4);
    String database = requireNonNullElse(parts.group(5), "/");
    String query = requireNonNullElse(parts.group(6), "");
    if (database.contains("@")
        || (parts.group(5) == null && query.contains("@"))
        || query.matches("(?s)[^=]*@.*")) {
      throw badPassword();
    }
    boolean driversOwn = jdbc && (hosts.isEmpty() || hosts.startsWith("address="));
    if (!driversOwn && !Arrays.stream(hosts.split(",", -1)).allMatch(HOST.asMatchPredicate())) {
      throw hosts.isEmpty()
          ? new BadValueException("must name a host, such as localhost")
          : badPassword();
    }
    if (!jdbc && !query.isEmpty()) {
      query = translate(query, scheme.equals("postgresql") ? POSTGRESQL_OPTIONS : MYSQL_OPTIONS);
    }
    String url = "jdbc:" + scheme + "://" + hosts + database + (query.isEmpty() ? "" : "?" + query);
    if (parts.group(3) == null) {
      return of(url);
    }
    String[] account = parts.group(3).split(":", 2);
    return new Location(
        url,
        account[0].isEmpty() ? null : decode(account[0]),
        account.length == 1 ? null : decode(account[1]));
  }

  private static String translate(String query, Map<String, String> options) {
    StringJoiner translated = new StringJoiner("&");
    for (String option : query.split("&", -1)) {
      String[] parts = option.split("=", 2);
      String name = options.get(parts[0]);
      if (name == null || parts.length == 1) {
        throw new BadValueException(
            "has an option other than "
                + String.join(", ", new TreeSet<>(options.keySet()))
                + "; start it with jdbc: and use the JDBC driver's own options");
      }
      translated.add(name + "=" + keepPlus(parts[1]));
    }
    return translated.toString();
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(keepPlus(text), UTF_8);
    } catch (IllegalArgumentException e) {
      throw badPassword();
    }
  }

  /** To Java's decoder it is a space. */
  private static String keepPlus(String text) {
    return text.replace("+", "%2B");
  }

  private static BadValueException badPassword() {
    return new BadValueException(
        "is not of the form postgres://user:password@host:port/database; if the password holds /, ? or %, move it to `password`");
  }
}

package dev.headroom.config.model.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The private parts of a URL or a connection string: its password, and the value of every option
 * that is not known to be harmless.
 */
public final class UrlSecrets {
  private static final String PASSWORD = "[\\w.]*(?:password|passwd|pwd|secret|token)\\w*\\s*=\\s*";

  /** Options that say where and how to connect. */
  private static final String HARMLESS_OPTIONS =
      """
      user|username|host|database|databaseName|currentSchema|schema|service|serverName|instanceName\
      |failoverPartner|targetServerType|target_session_attrs|applicationIntent|application_?Name\
      |socketFactory|socketFactoryArg|localSocket|ssl|ssl-?mode|ssl-ca|sslrootcert|sslcert|sslkey|sslfactory\
      |sslNegotiation|serverSslCert|trustStore|keyStore|encrypt|hostNameInCertificate|enabledSslProtocols\
      |channel_?Binding|gssEncMode|requireAuth|authentication|authenticationScheme\
      |mode|preferQueryMode|stringtype|autosave|\\w*timezone|characterEncoding""";

  private static final String OTHER_OPTION =
      "\\s*+(?!(?:%s)\\s*=)[\\w.-]++\\s*+=\\s*+(?!(?:-?\\d{1,6}|true|false|on|off)(?:[&;]|$))"
          .formatted(HARMLESS_OPTIONS);

  private static final String UP_TO_SEMICOLON = "(\\{(?:[^}]|}})*+}|[^;]+)";

  // Each grammar ends a value differently, and the other's separator may be part of a password.
  private static final List<Pattern> PRIVATE =
      Stream.of(
              "[?&]" + PASSWORD + "([^&]+)",
              ";\\s*" + PASSWORD + UP_TO_SEMICOLON,
              "//[^/:@;?]*:([^/;?]*)@",
              // The forms of drivers that users bring: Db2 and Teradata, then Oracle.
              "[:,/]" + PASSWORD + "([^;]+)",
              ":(?:thin|oci8?):[^/@]*/(.+)@",
              // Keywords with spaces between them.
              "(?:^|\\s)" + PASSWORD + "('(?:[^'\\\\]|\\\\.)*+'|(?:\\\\.|\\S)++)",
              "(?:^|\\s)options\\s*=\\s*('(?:[^'\\\\]|\\\\.)*+'|(?:\\\\.|\\S)++)",
              "[?&]" + OTHER_OPTION + "([^&]+)",
              ";" + OTHER_OPTION + UP_TO_SEMICOLON)
          .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
          .toList();

  private UrlSecrets() {}

  /** The URL as a secret that prints with a mask in place of each private part. */
  public static Secret url(String text) {
    String masked = text;
    for (Pattern pattern : PRIVATE) {
      masked = pattern.matcher(masked).replaceAll(UrlSecrets::maskValue);
    }
    return Secret.shownAs(text, masked);
  }

  /** Each private part, in every way that a driver may read it. */
  public static Stream<Secret> in(String url) {
    return PRIVATE.stream()
        .flatMap(pattern -> pattern.matcher(url).results())
        .flatMap(match -> meanings(match.group(1)))
        .map(Secret::of);
  }

  private static String maskValue(MatchResult match) {
    String lead = match.group().substring(0, match.start(1) - match.start());
    return Matcher.quoteReplacement(
        lead + Secret.MASK + match.group().substring(match.end(1) - match.start()));
  }

  private static Stream<String> meanings(String written) {
    String escaped = written.replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return Stream.of(
        written,
        written.strip().replaceAll("(?s)^\\{(.*)}$", "$1").replace("}}", "}"),
        URLDecoder.decode(escaped, UTF_8),
        URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8));
  }
}

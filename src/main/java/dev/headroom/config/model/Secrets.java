package dev.headroom.config.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds passwords in JDBC URLs, and masks them wherever they are echoed. */
public final class Secrets {
  public static final String MASK = "***";

  private static final String KEY = "(?i)[\\w.]*(?:password|passwd|pwd|secret|token)\\w*\\s*=\\s*";
  // Each grammar ends a value differently, and the other's separator may be part of a password.
  private static final List<Pattern> IN_URL =
      List.of(
          Pattern.compile("[?&]" + KEY + "([^&]+)"),
          Pattern.compile(";\\s*" + KEY + "(\\{(?:[^}]|}})*+}|[^;]+)"),
          Pattern.compile("//[^/:@;?]*:([^/;?]*)@"),
          // Those of drivers that users bring: Db2 and Teradata, then Oracle.
          Pattern.compile("[:,/]" + KEY + "([^;]+)"),
          Pattern.compile("(?i):(?:thin|oci8?):[^/@]*/(.+)@"));

  private Secrets() {}

  public static String maskUrl(String url) {
    String masked = url;
    for (Pattern pattern : IN_URL) {
      masked = pattern.matcher(masked).replaceAll(Secrets::maskValue);
    }
    return masked;
  }

  private static String maskValue(MatchResult match) {
    String lead = match.group().substring(0, match.start(1) - match.start());
    return Matcher.quoteReplacement(
        lead + MASK + match.group().substring(match.end(1) - match.start()));
  }

  static Stream<String> of(String url, @Nullable String password) {
    Stream<String> inUrl =
        IN_URL.stream()
            .flatMap(pattern -> pattern.matcher(url).results())
            .map(match -> match.group(1));
    return Stream.concat(Stream.ofNullable(password), inUrl.flatMap(Secrets::meanings));
  }

  /** All at once and the longest first, since one may be part of another. */
  static String mask(String text, Stream<String> passwords) {
    String secrets =
        passwords
            .filter(secret -> !secret.isEmpty())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(secret -> secret.codePoints().mapToObj(Secrets::spellings).collect(joining()))
            .collect(joining("|"));
    // A server folds the case of what it takes for a name.
    return secrets.isEmpty() ? text : text.replaceAll("(?iu)" + secrets, MASK);
  }

  /** What a driver may take a password in its URL for. */
  private static Stream<String> meanings(String written) {
    String escaped = written.replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return Stream.of(
        written,
        written.strip().replaceAll("(?s)^\\{(.*)}$", "$1").replace("}}", "}"),
        URLDecoder.decode(escaped, UTF_8),
        URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8));
  }

  /**
   * A pattern for one character: as it is, percent-encoded, or escaped for SQL, JSON or a shell.
   */
  private static String spellings(int character) {
    String plain = Character.toString(character);
    String encoded = HexFormat.of().withPrefix("%(?:25)?").formatHex(plain.getBytes(UTF_8));
    String quoted = Pattern.quote(plain);
    return "(?:"
        + encoded
        + "|"
        + switch (plain) {
          case " " -> "\\+|\\\\? ";
          case "'" -> "'\\\\''|''|\\\\?'";
          case "\"", "}" -> quoted + quoted + "|\\\\?" + quoted;
          default -> Character.isLetterOrDigit(character) ? quoted : "\\\\?" + quoted;
        }
        + ")";
  }
}

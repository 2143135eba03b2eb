package dev.headroom.config.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  static String mask(String text, String url, @Nullable String password) {
    List<String> secrets = new ArrayList<>();
    if (password != null) {
      secrets.add(password);
    }
    for (Pattern pattern : IN_URL) {
      pattern.matcher(url).results().forEach(match -> secrets.add(match.group(1)));
    }
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    String masked = text;
    for (String secret : secrets) {
      masked = masked.replace(secret, MASK);
    }
    return masked;
  }
}

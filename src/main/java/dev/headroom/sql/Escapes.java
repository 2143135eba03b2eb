package dev.headroom.sql;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a string spells characters that cannot stand for themselves. */
enum Escapes {
  /** Only a quote, which is doubled. */
  NONE("(?!)"),
  /** In any string of a syntax with {@link Syntax.Trait#BACKSLASHES}. */
  BACKSLASHES("\\\\."),
  /** In {@code E'…'}. */
  EXTENDED("\\\\(?:[0-7]{1,3}|x\\p{XDigit}{1,2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|.)"),
  /** In {@code U&'…'}. */
  UNICODE("\\\\(?:\\p{XDigit}{4}|\\+\\p{XDigit}{6}|\\\\)");

  private final Pattern pattern;

  Escapes(String escape) {
    this.pattern = Pattern.compile("''|\"\"|" + escape, Pattern.DOTALL);
  }

  /** Whether a backslash keeps the quote after it from ending the string. */
  boolean hidesQuotes() {
    return this == BACKSLASHES || this == EXTENDED;
  }

  /** The text of a string that is given with its quotes. */
  String decode(String quoted) {
    char quote = quoted.charAt(0);
    String body = quoted.substring(1, quoted.length() - 1);
    return body.indexOf(quote) < 0 && (this == NONE || body.indexOf('\\') < 0)
        ? body
        : pattern
            .matcher(body)
            .replaceAll(found -> Matcher.quoteReplacement(meaning(found, quote)));
  }

  private String meaning(MatchResult found, char quote) {
    String escape = found.group();
    String rest = escape.substring(1);
    if (escape.charAt(0) != '\\') {
      return escape.charAt(0) == quote ? rest : escape;
    }
    return switch (this) {
      // LIKE needs the backslash before a wildcard.
      case BACKSLASHES -> "%_".contains(rest) ? escape : named(rest, "0bnrtZ", "\0\b\n\r\t\032");
      case EXTENDED ->
          rest.matches("[0-7]+")
              ? character(rest, 8)
              : rest.matches("[xuU].+")
                  ? character(rest.substring(1), 16)
                  : named(rest, "bfnrt", "\b\f\n\r\t");
      case UNICODE, NONE -> rest.equals("\\") ? rest : character(rest, 16);
    };
  }

  private static String named(String letter, String letters, String characters) {
    int index = letters.indexOf(letter);
    return index < 0 ? letter : characters.substring(index, index + 1);
  }

  private static String character(String digits, int radix) {
    long code = Long.parseLong(digits, radix);
    return code > Character.MAX_CODE_POINT ? "\uFFFD" : Character.toString((int) code);
  }
}

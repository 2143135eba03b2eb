package dev.headroom.sql;

import static java.util.regex.Matcher.quoteReplacement;
import static org.apache.commons.lang3.StringUtils.replaceChars;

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

  /** The text of a string whose quotes are the first and the last character of a range. */
  String decode(String sql, int start, int end) {
    char quote = sql.charAt(start);
    String body = sql.substring(start + 1, end - 1);
    return this == NONE || body.indexOf('\\') < 0
        ? (body.indexOf(quote) < 0 ? body : body.replace("" + quote + quote, "" + quote))
        : pattern.matcher(body).replaceAll(each -> quoteReplacement(meaning(each.group(), quote)));
  }

  private String meaning(String escape, char quote) {
    String rest = escape.substring(1);
    if (escape.charAt(0) != '\\') {
      return escape.charAt(0) == quote ? rest : escape;
    }
    if (this == BACKSLASHES) {
      // LIKE needs the backslash before a wildcard.
      return "%_".contains(rest) ? escape : replaceChars(rest, "0bnrtZ", "\0\b\n\r\t\032");
    }
    if (this == EXTENDED && rest.matches("[0-7]+")) {
      return character(rest, 8);
    }
    return rest.matches("[xuU+]?\\p{XDigit}+") && rest.length() > 1
        ? character(rest.replaceFirst("^[xuU]", ""), 16)
        : replaceChars(rest, "bfnrt", "\b\f\n\r\t");
  }

  private static String character(String digits, int radix) {
    long code = Long.parseLong(digits, radix);
    return code > Character.MAX_CODE_POINT ? "\uFFFD" : Character.toString((int) code);
  }
}

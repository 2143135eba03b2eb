package dev.headroom.sql;

import java.util.List;
import java.util.regex.Pattern;

/** The ways in which engines quote and comment, which decide where a colon starts a parameter. */
public enum Syntax {
  /** Also takes the backticks and dollar quotes of H2 and others. */
  STANDARD(Quote.STRING, Quote.NAME, Quote.BACKTICKS, Quote.DOLLARS),
  POSTGRESQL(Quote.STRING, Quote.NAME, Quote.E_STRING, Quote.DOLLARS),
  /** In its default mode, where a backslash escapes and double quotes make a string. */
  MYSQL(Quote.BACKSLASHED_STRING, Quote.BACKSLASHED_DOUBLE, Quote.BACKTICKS),
  SQL_SERVER(Quote.STRING, Quote.NAME, Quote.BRACKETS);

  /** The quantifiers are possessive, so that a long string takes no stack. */
  enum Quote {
    STRING(Token.Kind.STRING, "'", "(?:[^']++|'')*+'"),
    BACKSLASHED_STRING(Token.Kind.STRING, "'", "(?:[^'\\\\]++|''|\\\\.)*+'"),
    E_STRING(Token.Kind.STRING, "[eE]'", "(?:[^'\\\\]++|''|\\\\.)*+'"),
    BACKSLASHED_DOUBLE(Token.Kind.QUOTED_NAME, "\"", "(?:[^\"\\\\]++|\"\"|\\\\.)*+\""),
    DOLLARS(Token.Kind.STRING, "(\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$)", ".*?\\1"),
    NAME(Token.Kind.QUOTED_NAME, "\"", "(?:[^\"]++|\"\")*+\""),
    BACKTICKS(Token.Kind.QUOTED_NAME, "`", "(?:[^`]++|``)*+`"),
    BRACKETS(Token.Kind.QUOTED_NAME, "\\[", "(?:[^]]++|]])*+]");

    final Token.Kind kind;
    final Pattern opening;
    final Pattern whole;

    Quote(Token.Kind kind, String opening, String rest) {
      this.kind = kind;
      this.opening = Pattern.compile(opening);
      this.whole = Pattern.compile(opening + rest, Pattern.DOTALL);
    }
  }

  private static final Pattern DASHES = Pattern.compile("--[^\\r\\n]*+");

  /** There, 5--1 is six. */
  private static final Pattern MYSQL_REMARK = Pattern.compile("(?:#|--(?!\\S))[^\\r\\n]*+");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is.
  final List<Quote> quotes;

  Syntax(Quote... quotes) {
    this.quotes = List.of(quotes);
  }

  Pattern lineComment() {
    return this == MYSQL ? MYSQL_REMARK : DASHES;
  }

  boolean nestsComments() {
    return this == POSTGRESQL || this == SQL_SERVER;
  }
}

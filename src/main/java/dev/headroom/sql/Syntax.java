package dev.headroom.sql;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How an engine reads SQL, as far as that decides where statements and parameters are. */
public record Syntax(List<Quote> quotes, Set<Trait> traits) {
  /** With the backticks and dollar quotes that many engines take. */
  public static final Syntax STANDARD =
      new Syntax(List.of(Quote.STRING, Quote.NAME, Quote.BACKTICKS, Quote.DOLLARS), Set.of());

  public static final Syntax POSTGRESQL =
      new Syntax(
          List.of(Quote.STRING, Quote.NAME, Quote.E_STRING, Quote.DOLLARS),
          Set.of(
              Trait.NESTED_COMMENTS,
              Trait.QUESTION_MARK_OPERATOR,
              Trait.NATIVE_CALLS,
              Trait.PSQL_SCRIPTS));
  public static final Syntax MYSQL =
      new Syntax(
          List.of(Quote.BACKSLASHED_STRING, Quote.BACKSLASHED_DOUBLE, Quote.BACKTICKS),
          Set.of(Trait.HASH_COMMENTS, Trait.VERSIONED_COMMENTS, Trait.BINARY_STRINGS));
  public static final Syntax SQL_SERVER =
      new Syntax(
          List.of(Quote.STRING, Quote.NAME, Quote.BRACKETS),
          Set.of(Trait.NESTED_COMMENTS, Trait.BATCHES, Trait.THREE_PART_NAMES));

  public enum Trait {
    NESTED_COMMENTS,
    /**
     * A # starts a comment, and two dashes do so only before a space: 5--1 is six. Only a line feed
     * ends it.
     */
    HASH_COMMENTS,
    /** The server runs what is inside a comment that starts with an exclamation mark. */
    VERSIONED_COMMENTS,
    /** A string may hold any bytes, which a dump writes as they are. */
    BINARY_STRINGS,
    /**
     * Scripts are for psql: the rows of a COPY follow it, and a dump has two commands for psql
     * itself.
     */
    PSQL_SCRIPTS,
    /** The server takes all up to a GO line at once, and its variables end there. */
    BATCHES,
    /** A name with its schema still depends on the current database. */
    THREE_PART_NAMES,
    /** Its driver wants that ? doubled. */
    QUESTION_MARK_OPERATOR,
    /** A call is one transaction by itself, and its driver must not get it in JDBC's braces. */
    NATIVE_CALLS
  }

  /** The quantifiers are possessive, so that a long string takes no stack. */
  public enum Quote {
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

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean has(Quote quote) {
    return quotes.contains(quote);
  }

  /** The end of the comment at {@code start}: the start if there is none, and -1 if it is open. */
  int endOfComment(String text, int start) {
    if (text.startsWith("/*", start)) {
      return endOfBlockComment(text, start);
    }
    boolean dashes = text.startsWith("--", start);
    boolean hashes = has(Trait.HASH_COMMENTS);
    boolean spaced = start + 2 >= text.length() || text.charAt(start + 2) <= ' ';
    if (hashes ? !(text.startsWith("#", start) || (dashes && spaced)) : !dashes) {
      return start;
    }
    int end = start;
    while (end < text.length()
        && text.charAt(end) != '\n'
        && (hashes || text.charAt(end) != '\r')) {
      end++;
    }
    return end;
  }

  private int endOfBlockComment(String text, int start) {
    int depth = 1;
    for (int at = start + 2; at < text.length(); at++) {
      if (text.startsWith("*/", at)) {
        at++;
        if (--depth == 0) {
          return at + 1;
        }
      } else if (has(Trait.NESTED_COMMENTS) && text.startsWith("/*", at)) {
        at++;
        depth++;
      }
    }
    return -1;
  }

  /** The end of the string or name whose opening quote is at {@code start}, or -1 if it is open. */
  static int endOfQuote(String text, int start, boolean backslashes) {
    char closing = text.charAt(start) == '[' ? ']' : text.charAt(start);
    for (int at = start + 1; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == closing && (at + 1 == text.length() || text.charAt(at + 1) != closing)) {
        return at + 1;
      }
      at += next == closing || (backslashes && next == '\\') ? 1 : 0;
    }
    return -1;
  }
}

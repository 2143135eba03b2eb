package dev.headroom.sql;

/** SQL that cannot be taken apart. The message names the cause and the remedy. */
public final class BadSqlException extends RuntimeException {
  private final int line;

  public BadSqlException(String message, int line) {
    super(message);
    this.line = line;
  }

  /** After a quote or a comment that has no end, nothing can be told apart. */
  static BadSqlException unclosed(String opening, int line) {
    return new BadSqlException(
        "the " + opening + " that starts here is never closed; close it", line);
  }

  /** Counted from 0. */
  public int line() {
    return line;
  }
}

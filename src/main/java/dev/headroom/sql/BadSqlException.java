package dev.headroom.sql;

/** SQL that cannot be taken apart. The message names the cause and the remedy. */
public final class BadSqlException extends RuntimeException {
  private final int line;

  public BadSqlException(String message, int line) {
    super(message);
    this.line = line;
  }

  /** The line of the fault, counted from 0. */
  public int line() {
    return line;
  }
}

package dev.headroom.sql;

/** A quote or a comment that has no end, after which nothing can be told apart. */
public final class UnclosedException extends RuntimeException {
  private final int line;

  UnclosedException(String opening, int line) {
    super("the " + opening + " that starts here is never closed");
    this.line = line;
  }

  /** Counted from 0. */
  public int line() {
    return line;
  }
}

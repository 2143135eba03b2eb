package dev.headroom.statementlog;

/** What a log shows about the end of a statement. Part of a statement is another statement. */
public enum Integrity {
  /** The next entry starts after the statement, or the format marks its end. */
  WHOLE,
  /** The log ends after the statement, perhaps between two of its lines. */
  UNPROVEN,
  /** Some of the text is not in the file, or it is too long to hold. */
  CUT,
  /** A line that cannot be placed, or a sign of lost lines, comes before the next entry. */
  INTERRUPTED
}

package dev.headroom.statementlog;

/** Makes entries from the lines of one writer. Not thread-safe. */
public interface LineReader {
  void add(Line line);

  /**
   * Ends the entry that is open, because of the given line. Lines that follow belong to no entry
   * until another starts.
   */
  default void end(Integrity integrity, Line cause) {}

  /** The characters that the reader keeps in memory until {@link #end}. */
  default int held() {
    return 0;
  }
}

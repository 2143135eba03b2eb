package dev.headroom.statementlog;

import java.util.function.Consumer;

/** What the reader of each format keeps for one writer. Not thread-safe. */
public abstract class FormatReader implements LineReader {
  protected final Consumer<LogEvent> sink;
  protected final Timestamps times = new Timestamps();

  /** The text of the entry that is open. */
  protected final EntryText entry = new EntryText();

  protected FormatReader(Consumer<LogEvent> sink) {
    this.sink = sink;
  }

  @Override
  public int held() {
    return 2 * entry.length();
  }
}

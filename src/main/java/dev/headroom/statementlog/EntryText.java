package dev.headroom.statementlog;

/** The text of an entry that grows line by line, up to {@link LogText#LONGEST}. Not thread-safe. */
public final class EntryText {
  private String first = "";
  private StringBuilder lines = new StringBuilder(0);
  private boolean overflowed;

  public void start(String text) {
    first = text;
    overflowed = false;
    if (!lines.isEmpty()) {
      lines = new StringBuilder(0);
    }
  }

  public void addLine(String text) {
    if (length() > LogText.LONGEST) {
      overflowed = true;
    } else {
      lines.append('\n').append(text);
    }
  }

  public int length() {
    return first.length() + lines.length();
  }

  /** What is known of the entry's end, given what the log shows. */
  public Integrity limit(Integrity shown) {
    return overflowed ? Integrity.CUT : shown;
  }

  @Override
  public String toString() {
    return lines.isEmpty() ? first : first + lines;
  }
}

package dev.headroom.statementlog;

import java.util.function.Consumer;

/**
 * One line as the server wrote it, with what a collector added.
 *
 * @param number in the file, from 1
 * @param millis the collector's time, or {@link Timestamps#UNKNOWN}
 */
public record Line(String text, long number, long millis, Origin origin, Kind kind) {
  /** What a collector stored as one unit may be a line, several lines, or the start of a line. */
  public enum Kind {
    COMPLETE,
    /** The next piece of its origin goes on with the same line. */
    PARTIAL,
    /** The file ends inside the line. */
    UNTERMINATED,
    /** The text was skipped for its length. */
    TOO_LONG,
    /** Neither the text nor the origin can be read. */
    UNREADABLE
  }

  /**
   * Who wrote a line. What the collector does not tell is empty.
   *
   * @param service a container, or a host and its program
   * @param stream such as stderr
   * @param numbered whether the process numbers its own messages, and so is not a relay for others
   */
  public record Origin(String service, String stream, String process, boolean numbered) {
    public static final Origin UNKNOWN = new Origin("", "", "", false);
  }

  public Line(String text, long number) {
    this(text, number, Timestamps.UNKNOWN, Origin.UNKNOWN, Kind.COMPLETE);
  }

  public boolean hasIndent() {
    return text.startsWith(" ") || text.startsWith("\t");
  }

  /** A collector may keep several lines together. */
  public void forEachLine(Consumer<Line> action) {
    if (text.indexOf('\n') < 0) {
      action.accept(this);
    } else {
      text.lines().forEach(line -> action.accept(with(line)));
    }
  }

  public Line with(String otherText) {
    return new Line(otherText, number, millis, origin, kind);
  }

  public Line with(Kind otherKind) {
    return new Line(text, number, millis, origin, otherKind);
  }

  public Line from(Origin other, long otherMillis) {
    return new Line(text, number, otherMillis, other, kind);
  }

  public boolean hasText() {
    return kind != Kind.TOO_LONG && kind != Kind.UNREADABLE;
  }
}

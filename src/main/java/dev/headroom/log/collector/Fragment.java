package dev.headroom.log.collector;

import dev.headroom.log.Line;

/** What a collector stored as one unit: a line, several lines, or the start of a line. */
record Fragment(Line line, Kind kind) {
  enum Kind {
    COMPLETE,
    /** The next fragment of its origin goes on with the same line. */
    PARTIAL,
    /** The file ends inside it. */
    UNTERMINATED,
    /** It was passed over for its length. */
    TOO_LONG,
    /** Neither its text nor its origin can be read. */
    UNREADABLE
  }

  boolean hasText() {
    return kind != Kind.TOO_LONG && kind != Kind.UNREADABLE;
  }

  Fragment with(Line other) {
    return new Fragment(other, kind);
  }
}

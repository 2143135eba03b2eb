package dev.headroom.statementlog.collector;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogText;
import java.io.IOException;
import java.util.function.Consumer;

/** How a file stores its lines: as they are, or as the records of an export. */
interface Container {
  Container PLAIN = (text, lines) -> text.split("\n", lines);

  void read(LogText text, Consumer<Line> lines) throws IOException;

  /** An export cannot be read past an error. The parser's own message would quote the log. */
  static IOException broken(String syntax, long line) {
    return new IOException("it is not valid " + syntax + " at line " + line);
  }
}

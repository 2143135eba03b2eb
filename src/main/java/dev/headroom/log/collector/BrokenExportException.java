package dev.headroom.log.collector;

import java.io.IOException;

/** An export cannot be read past an error. The parser's own message would quote the log's text. */
final class BrokenExportException extends IOException {
  private static final long serialVersionUID = 1;

  BrokenExportException(String syntax, long line) {
    super("it is not valid " + syntax + " at line " + line);
  }
}

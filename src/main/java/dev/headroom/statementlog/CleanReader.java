package dev.headroom.statementlog;

import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;

/** Gives every line one kind of end, and drops control characters and bytes that were no text. */
final class CleanReader extends Reader {
  private final Reader in;
  private boolean afterReturn;

  CleanReader(Reader in) {
    this.in = in;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int end = offset;
    while (end == offset && length > 0) {
      int count = readSome(buffer, offset, length);
      if (count < 0) {
        return -1;
      }
      // Most text is clean, and to move it would take a tenth of an import's time.
      while (!afterReturn && end < offset + count && isText(buffer[end])) {
        end++;
      }
      for (int at = end; at < offset + count; at++) {
        char next = buffer[at];
        if (next == '\r' || (isText(next) && !(afterReturn && next == '\n'))) {
          buffer[end++] = next == '\r' ? '\n' : next;
        }
        afterReturn = next == '\r';
      }
    }
    return end - offset;
  }

  private int readSome(char[] buffer, int offset, int length) throws IOException {
    try {
      return in.read(buffer, offset, length);
    } catch (EOFException e) {
      // A gzip file that is cut off is a log that is cut off.
      return -1;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private static boolean isText(char next) {
    return (next >= ' ' && next <= '~')
        || next == '\n'
        || next == '\t'
        || (next >= 0xa0 && next < 0xfffd && next != 0xfeff && next != 0x2028 && next != 0x2029);
  }
}

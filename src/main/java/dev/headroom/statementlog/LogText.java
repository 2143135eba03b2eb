package dev.headroom.statementlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CharSequenceReader;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.lang3.StringUtils;

/** The text of a log, piece by piece. It holds little more than one piece at a time. */
public final class LogText implements Closeable {
  /** The most characters of one statement or line. */
  public static final int LONGEST = 1 << 20;

  private static final int BUFFER = 1 << 16;

  private final Reader in;
  private final char[] buffer = new char[BUFFER];
  private String text = "";
  private int position;
  private long tooLong;

  private LogText(Reader in) {
    this.in = new CleanReader(in);
  }

  /** The file may be gzipped, and in UTF-16 as Windows saves it. */
  public static LogText open(InputStream file) throws IOException {
    InputStream bytes = new BufferedInputStream(file, BUFFER);
    bytes.mark(2);
    boolean gzipped = (bytes.read() | bytes.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    bytes.reset();
    BOMInputStream plain =
        BOMInputStream.builder()
            .setInputStream(gzipped ? new GZIPInputStream(bytes, BUFFER) : bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new LogText(
        new InputStreamReader(plain, plain.hasBOM() ? plain.getBOMCharsetName() : UTF_8.name()));
  }

  public static LogText of(String text) {
    return new LogText(new StringReader(text));
  }

  /** The start of the text, which will still be read. */
  public String head() throws IOException {
    boolean more = true;
    while (more && text.length() < LONGEST / 4) {
      more = fill();
    }
    return text;
  }

  /** Gives each piece without its delimiter, and last what follows the last delimiter. */
  public void split(String delimiter, Consumer<Line> pieces) throws IOException {
    boolean lines = delimiter.equals("\n");
    long number = 1;
    boolean skipping = false;
    do {
      for (int end; (end = text.indexOf(delimiter, position)) >= 0; skipping = false) {
        Line piece = new Line(skipping ? "" : text.substring(position, end), number);
        position = end + delimiter.length();
        number += lines ? 1 : StringUtils.countMatches(piece.text(), '\n');
        pieces.accept(skipping ? piece.with(Line.Kind.TOO_LONG) : piece);
      }
      if (text.length() - position > LONGEST) {
        tooLong += skipping ? 0 : 1;
        skipping = true;
        position = text.length() - delimiter.length();
      }
    } while (fill());
    if (skipping) {
      pieces.accept(new Line("", number).with(Line.Kind.TOO_LONG));
    } else if (position < text.length()) {
      pieces.accept(new Line(text.substring(position), number).with(Line.Kind.UNTERMINATED));
    }
  }

  /** How many pieces were skipped for their length. */
  public long tooLong() {
    return tooLong;
  }

  /** All the text that is left, in place of pieces. */
  public Reader rest() {
    return new SequenceReader(new CharSequenceReader(text, position), in);
  }

  private boolean fill() throws IOException {
    int count = in.read(buffer);
    if (count > 0) {
      text = text.substring(position).concat(new String(buffer, 0, count));
      position = 0;
    }
    return count > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

package dev.headroom.db.engine.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.headroom.db.table.RowSink;
import dev.headroom.db.table.RowStream;
import dev.headroom.db.table.Rows;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Rows as the tab-separated text that bulk loads read, with {@code \N} for null. */
final class TabSeparatedStream extends RowStream {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private final byte[] digits = new byte[32];
  private LocalDateTime lastTime = LocalDateTime.MIN;
  private byte[] lastTimeText = {};

  TabSeparatedStream(Rows rows) {
    super(rows);
  }

  @Override
  protected boolean writeNext(Rows source) {
    boolean written = source.next(this);
    if (written) {
      buffer.put(buffer.position() - 1, (byte) '\n');
    }
    return written;
  }

  @Override
  public RowSink integer(int value) {
    return decimal(value, 0);
  }

  /** Writes the digits itself, last first, since a string for each number slows a load down. */
  @Override
  public RowSink decimal(long unscaled, int scale) {
    int start = digits.length;
    long rest = Math.abs(unscaled);
    for (int written = 0; rest > 0 || written <= scale; written++, rest /= 10) {
      if (written == scale && scale > 0) {
        digits[--start] = '.';
      }
      digits[--start] = (byte) ('0' + rest % 10);
    }
    if (unscaled < 0) {
      digits[--start] = '-';
    }
    buffer.put(digits, start, digits.length - start).put((byte) '\t');
    return this;
  }

  @Override
  public RowSink text(byte[] ascii, int length) {
    buffer.put(ascii, 0, length).put((byte) '\t');
    return this;
  }

  @Override
  public RowSink timestamp(LocalDateTime value) {
    if (!value.equals(lastTime)) {
      lastTime = value;
      lastTimeText = TIME.format(value).getBytes(US_ASCII);
    }
    return text(lastTimeText, lastTimeText.length);
  }

  @Override
  public RowSink nothing() {
    return text("\\N");
  }
}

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
    if (unscaled < 0) {
      buffer.put((byte) '-');
    }
    long rest = Math.abs(unscaled);
    int digits = 1;
    for (long left = rest / 10; left > 0; left /= 10) {
      digits++;
    }
    digits = Math.max(digits, scale + 1);
    byte[] bytes = buffer.array();
    int end = buffer.position() + digits + (scale > 0 ? 1 : 0);
    for (int written = 0, at = end - 1; written < digits; written++, rest /= 10) {
      if (written == scale && scale > 0) {
        bytes[at--] = '.';
      }
      bytes[at--] = (byte) ('0' + rest % 10);
    }
    buffer.position(end).put((byte) '\t');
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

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
    buffer.position(buffer.position() + digits + (scale > 0 ? 1 : 0));
    for (int written = 0, at = buffer.position() - 1; written < digits; written++, rest /= 10) {
      if (written == scale && scale > 0) {
        buffer.put(at--, (byte) '.');
      }
      buffer.put(at--, (byte) ('0' + rest % 10));
    }
    return endValue();
  }

  @Override
  public RowSink text(byte[] ascii, int length) {
    buffer.put(ascii, 0, length);
    return endValue();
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

  private RowSink endValue() {
    buffer.put((byte) '\t');
    return this;
  }
}

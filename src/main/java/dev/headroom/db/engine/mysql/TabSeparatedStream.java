package dev.headroom.db.engine.mysql;

import dev.headroom.db.table.RowSink;
import dev.headroom.db.table.RowStream;
import dev.headroom.db.table.Rows;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Rows as the tab-separated text that bulk loads read, with {@code \N} for null. */
final class TabSeparatedStream extends RowStream {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private LocalDateTime lastTime = LocalDateTime.MIN;
  private String lastTimeText = "";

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
    return text(Integer.toString(value));
  }

  @Override
  public RowSink decimal(long unscaled, int scale) {
    return text(BigDecimal.valueOf(unscaled, scale).toPlainString());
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
      lastTimeText = TIME.format(value);
    }
    return text(lastTimeText);
  }

  @Override
  public RowSink nothing() {
    return text("\\N");
  }
}

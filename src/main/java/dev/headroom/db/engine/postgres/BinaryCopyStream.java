package dev.headroom.db.engine.postgres;

import dev.headroom.db.table.RowSink;
import dev.headroom.db.table.RowStream;
import dev.headroom.db.table.Rows;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Rows in the binary format of PostgreSQL's COPY, which spares the server the parsing of text. */
final class BinaryCopyStream extends RowStream {
  private static final byte[] HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final long EPOCH_SECOND =
      LocalDateTime.of(2000, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC);
  private static final short NEGATIVE = 0x4000;

  /** A number is sent as digits in this base, with the point between two of them. */
  private static final int BASE = 10_000;

  private final short columns;

  BinaryCopyStream(Rows rows, int columns) {
    super(rows);
    this.columns = (short) columns;
    buffer.put(HEADER);
  }

  @Override
  protected boolean writeNext(Rows source) {
    buffer.putShort(columns);
    if (source.next(this)) {
      return true;
    }
    buffer.putShort(buffer.position() - Short.BYTES, (short) -1);
    return false;
  }

  @Override
  public RowSink integer(int value) {
    buffer.putInt(Integer.BYTES).putInt(value);
    return this;
  }

  @Override
  public RowSink decimal(long unscaled, int scale) {
    long magnitude = Math.abs(unscaled);
    int decimals = scale;
    for (; decimals % 4 != 0; decimals++) {
      magnitude = Math.multiplyExact(magnitude, 10);
    }
    int digits = 1;
    long unit = 1;
    for (; magnitude / unit >= BASE; unit *= BASE) {
      digits++;
    }
    buffer.putInt((4 + digits) * Short.BYTES);
    buffer.putShort((short) digits).putShort((short) (digits - 1 - decimals / 4));
    buffer.putShort(unscaled < 0 ? NEGATIVE : 0).putShort((short) scale);
    for (; unit > 0; unit /= BASE) {
      buffer.putShort((short) (magnitude / unit % BASE));
    }
    return this;
  }

  @Override
  public RowSink text(byte[] ascii, int length) {
    buffer.putInt(length).put(ascii, 0, length);
    return this;
  }

  @Override
  public RowSink timestamp(LocalDateTime value) {
    long micros = (value.toEpochSecond(ZoneOffset.UTC) - EPOCH_SECOND) * 1_000_000;
    buffer.putInt(Long.BYTES).putLong(micros);
    return this;
  }

  @Override
  public RowSink nothing() {
    buffer.putInt(-1);
    return this;
  }
}

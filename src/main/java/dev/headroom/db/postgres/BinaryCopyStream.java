package dev.headroom.db.postgres;

import dev.headroom.db.RowSink;
import dev.headroom.db.RowStream;
import dev.headroom.db.Rows;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Rows in the binary format of PostgreSQL's COPY, which spares the server the parsing of text. */
final class BinaryCopyStream extends RowStream {
  private static final byte[] HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final long EPOCH_SECOND =
      LocalDateTime.of(2000, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC);
  private static final int NEGATIVE = 0x4000;

  /** A number is sent as digits in this base, with the point between two of them. */
  private static final int BASE = 10_000;

  private final int columns;

  BinaryCopyStream(Rows rows, int columns) {
    super(rows);
    this.columns = columns;
    put(HEADER, HEADER.length);
  }

  @Override
  protected boolean writeNext(Rows source) {
    putShort(columns);
    if (source.next(this)) {
      return true;
    }
    end -= Short.BYTES;
    putShort(-1);
    return false;
  }

  @Override
  public RowSink integer(int value) {
    putInt(Integer.BYTES);
    putInt(value);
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
    putInt((4 + digits) * Short.BYTES);
    putShort(digits);
    putShort(digits - 1 - decimals / 4);
    putShort(unscaled < 0 ? NEGATIVE : 0);
    putShort(scale);
    for (; unit > 0; unit /= BASE) {
      putShort((int) (magnitude / unit % BASE));
    }
    return this;
  }

  @Override
  public RowSink text(byte[] ascii, int length) {
    putInt(length);
    put(ascii, length);
    return this;
  }

  @Override
  public RowSink timestamp(LocalDateTime value) {
    long micros = (value.toEpochSecond(ZoneOffset.UTC) - EPOCH_SECOND) * 1_000_000;
    putInt(Long.BYTES);
    putInt((int) (micros >> Integer.SIZE));
    putInt((int) micros);
    return this;
  }

  @Override
  public RowSink nothing() {
    putInt(-1);
    return this;
  }

  private void putInt(int value) {
    putShort(value >> Short.SIZE);
    putShort(value);
  }

  private void putShort(int value) {
    buffer[end] = (byte) (value >> Byte.SIZE);
    buffer[end + 1] = (byte) value;
    end += Short.BYTES;
  }
}

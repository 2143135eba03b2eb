package dev.headroom.db;

import java.io.InputStream;

/** Rows as the bytes that a bulk load reads, made a buffer at a time. A subclass is the format. */
public abstract class RowStream extends InputStream implements RowSink {
  private static final int REFILL_BYTES = 64 * 1024;
  private static final int MAX_ROW_BYTES = 8 * 1024;

  /** Rows are written at {@link #end}. */
  protected final byte[] buffer = new byte[REFILL_BYTES + MAX_ROW_BYTES];

  protected int end;
  private final Rows rows;
  private int position;
  private boolean finished;

  protected RowStream(Rows rows) {
    this.rows = rows;
  }

  /** Writes the next row and returns true, or writes what follows the last. */
  protected abstract boolean writeNext(Rows source);

  @Override
  public final int read() {
    return hasBytes() ? Byte.toUnsignedInt(buffer[position++]) : -1;
  }

  @Override
  public final int read(byte[] target, int offset, int length) {
    if (!hasBytes()) {
      return -1;
    }
    int count = Math.min(length, end - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean hasBytes() {
    if (position == end) {
      position = 0;
      end = 0;
      while (end < REFILL_BYTES && !finished) {
        finished = !writeNext(rows);
      }
    }
    return position < end;
  }

  protected final void put(byte[] bytes, int length) {
    System.arraycopy(bytes, 0, buffer, end, length);
    end += length;
  }
}

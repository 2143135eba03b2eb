package dev.headroom.db.table;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** Rows as the bytes that a bulk load reads, made a buffer at a time. A subclass is the format. */
public abstract class RowStream extends InputStream implements RowSink {
  private static final int REFILL_BYTES = 64 * 1024;
  private static final int MAX_ROW_BYTES = 8 * 1024;

  /** Rows are written at its position. */
  protected final ByteBuffer buffer = ByteBuffer.allocate(REFILL_BYTES + MAX_ROW_BYTES);

  private final Rows rows;
  private int taken;
  private boolean finished;

  protected RowStream(Rows rows) {
    this.rows = rows;
  }

  /** Writes the next row and returns true, or writes what follows the last. */
  protected abstract boolean writeNext(Rows source);

  @Override
  public final int read() {
    return hasBytes() ? Byte.toUnsignedInt(buffer.get(taken++)) : -1;
  }

  @Override
  public final int read(byte[] target, int offset, int length) {
    if (!hasBytes()) {
      return -1;
    }
    int count = Math.min(length, buffer.position() - taken);
    buffer.get(taken, target, offset, count);
    taken += count;
    return count;
  }

  private boolean hasBytes() {
    if (taken == buffer.position()) {
      taken = 0;
      buffer.clear();
      while (buffer.position() < REFILL_BYTES && !finished) {
        finished = !writeNext(rows);
      }
    }
    return taken < buffer.position();
  }
}

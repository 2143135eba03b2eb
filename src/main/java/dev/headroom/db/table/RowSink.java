package dev.headroom.db.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDateTime;

/** Takes the values of a row in column order. */
public interface RowSink {
  RowSink integer(int value);

  /**
   * The number {@code unscaled} × 10<sup>−scale</sup>, so that money never passes through a float.
   */
  RowSink decimal(long unscaled, int scale);

  /** ASCII without control characters or backslashes. The array may be reused after the call. */
  RowSink text(byte[] ascii, int length);

  default RowSink text(String ascii) {
    return text(ascii.getBytes(US_ASCII), ascii.length());
  }

  /** In whole seconds. */
  RowSink timestamp(LocalDateTime value);

  RowSink nothing();
}

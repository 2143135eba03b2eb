package dev.headroom.workload.tpcc.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.headroom.db.table.RowSink;
import dev.headroom.random.Rng;
import java.util.Arrays;

/** Writes the random strings of 4.3.2 into rows, without allocating. Not thread-safe. */
final class RandomText {
  private static final byte[] LETTERS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".getBytes(US_ASCII);
  private static final byte[] DIGITS = "0123456789".getBytes(US_ASCII);
  private static final byte[] ALPHANUMERIC =
      (new String(LETTERS, US_ASCII) + new String(DIGITS, US_ASCII)).getBytes(US_ASCII);
  private static final byte[] ORIGINAL = "ORIGINAL".getBytes(US_ASCII);

  private final Rng random;
  private final byte[] scratch = new byte[500];

  RandomText(Rng random) {
    this.random = random;
  }

  void alphanumeric(RowSink row, int minLength, int maxLength) {
    row.text(scratch, fill(ALPHANUMERIC, random.between(minLength, maxLength)));
  }

  void letters(RowSink row, int length) {
    row.text(scratch, fill(LETTERS, length));
  }

  void digits(RowSink row, int length) {
    row.text(scratch, fill(DIGITS, length));
  }

  /** The data of an item or its stock, of which a tenth says ORIGINAL somewhere. */
  void brandData(RowSink row) {
    int length = fill(ALPHANUMERIC, random.between(26, 50));
    if (random.percent(10)) {
      System.arraycopy(
          ORIGINAL, 0, scratch, random.between(0, length - ORIGINAL.length), ORIGINAL.length);
    }
    row.text(scratch, length);
  }

  /** Two streets, a city, a state and a zip code. */
  void address(RowSink row) {
    for (int part = 0; part < 3; part++) {
      alphanumeric(row, 10, 20);
    }
    letters(row, 2);
    Arrays.fill(scratch, fill(DIGITS, 4), 9, (byte) '1');
    row.text(scratch, 9);
  }

  private int fill(byte[] alphabet, int length) {
    random.fill(scratch, length, alphabet);
    return length;
  }
}

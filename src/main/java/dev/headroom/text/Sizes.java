package dev.headroom.text;

import static dev.headroom.text.BadValueException.require;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them: {@code 960GB}, {@code 1.92 TB}, {@code 4KiB}. */
public final class Sizes {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,6})?)\\s*(?:([kmgtp])(i?))?b");
  private static final String PREFIXES = "KMGTP";
  private static final int SECTOR = 512;
  private static final int LARGEST_BLOCK = 64 << 20;

  private Sizes() {}

  /** A GB is 10^9 bytes, as drives are sold, and a GiB 2^30. */
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip());
    require(size.matches(), "must be a size with its unit, such as 960GB or 512MiB, not " + text);
    BigDecimal bytes = new BigDecimal(size.group(1));
    if (size.group(2) != null) {
      int power = 1 + PREFIXES.indexOf(size.group(2).toUpperCase(Locale.ROOT));
      bytes = bytes.multiply(BigDecimal.valueOf(size.group(3).isEmpty() ? 1000 : 1024).pow(power));
    }
    require(Numbers.isWithin(bytes, 1, (long) 1e18), "must be from 1B to 1000PB, not " + text);
    return bytes.longValue();
  }

  /** A block's size is a power of two to everyone, so here 8KB and 8k are 8KiB. */
  public static int parseBlock(String text) {
    long bytes = parse(text.strip().replaceFirst("(?i)([km])b?$", "$1iB"));
    if (bytes % SECTOR != 0 || bytes > LARGEST_BLOCK) {
      throw new BadValueException("must be a multiple of 512B, up to 64MiB, not " + text);
    }
    return (int) bytes;
  }

  /** Text that {@link #parse} reads back exactly. */
  public static String show(long bytes) {
    int power = Math.min(PREFIXES.length(), (Long.toString(bytes).length() - 1) / 3);
    BigDecimal amount = BigDecimal.valueOf(bytes, 3 * power).stripTrailingZeros();
    return power == 0 || amount.scale() > 3
        ? bytes + "B"
        : amount.toPlainString() + PREFIXES.charAt(power - 1) + "B";
  }
}

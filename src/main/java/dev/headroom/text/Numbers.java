package dev.headroom.text;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Numbers as people write them: 15000, 15_000, 15k, 2%. Throws {@link BadValueException}. */
public final class Numbers {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d+(?:_\\d+)*(?:\\.\\d+)?|\\.\\d+)[kK]?");

  /** Well over the digits of any number that fits. */
  private static final int LONGEST = 60;

  private Numbers() {}

  /** With as many decimal places as were written. */
  public static BigDecimal parse(String text, long min, long max) {
    String trimmed = text.strip();
    if (trimmed.length() > LONGEST || !NUMBER.matcher(trimmed).matches()) {
      throw new BadValueException(
          "must be a number, not '"
              + text
              + "'"
              + (trimmed.contains(",") ? "; a comma is ambiguous, so write 0.5 or 15000" : ""));
    }
    BigDecimal value = new BigDecimal(trimmed.replaceAll("[_kK]", ""));
    if (Character.isLetter(trimmed.charAt(trimmed.length() - 1))) {
      value = value.movePointRight(3);
    }
    if (value.compareTo(BigDecimal.valueOf(min)) < 0
        || value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new BadValueException("must be from " + min + " to " + max + ", not " + text);
    }
    return value;
  }

  /** 15.000 is fifteen to some and fifteen thousand to others, so it is refused. */
  public static long parseWhole(String text, long min, long max) {
    BigDecimal value = parse(text, min, max);
    if (value.scale() > 0) {
      throw new BadValueException("must be a whole number without a point, not " + text);
    }
    return value.longValueExact();
  }

  /** As a fraction. The sign is needed because 1 could mean 1% or all. */
  public static double parsePercent(String text) {
    if (!text.strip().endsWith("%")) {
      throw new BadValueException(
          "must be a percentage with its sign, such as 2%, not '" + text + "'");
    }
    return parse(text.strip().replaceFirst("%$", ""), 0, 100).movePointLeft(2).doubleValue();
  }

  public static String show(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  public static String showPercent(double fraction) {
    return BigDecimal.valueOf(fraction).movePointRight(2).stripTrailingZeros().toPlainString()
        + "%";
  }
}

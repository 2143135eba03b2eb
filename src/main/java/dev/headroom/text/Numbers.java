package dev.headroom.text;

import static dev.headroom.text.BadValueException.require;

import com.google.common.collect.Range;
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
    String hint = trimmed.contains(",") ? "; a comma is ambiguous, so write 0.5 or 15000" : "";
    boolean isNumber = trimmed.length() <= LONGEST && NUMBER.matcher(trimmed).matches();
    require(isNumber, "must be a number, not '" + text + "'" + hint);
    BigDecimal value = new BigDecimal(trimmed.replaceAll("[_kK]", ""));
    if (Character.isLetter(trimmed.charAt(trimmed.length() - 1))) {
      value = value.movePointRight(3);
    }
    require(isWithin(value, min, max), "must be from " + min + " to " + max + ", not " + text);
    return value;
  }

  public static boolean isWithin(BigDecimal value, long min, long max) {
    return Range.closed(BigDecimal.valueOf(min), BigDecimal.valueOf(max)).contains(value);
  }

  /** 15.000 is fifteen to some and fifteen thousand to others, so it is refused. */
  public static long parseWhole(String text, long min, long max) {
    BigDecimal value = parse(text, min, max);
    require(value.scale() <= 0, "must be a whole number without a point, not " + text);
    return value.longValueExact();
  }

  /** As a fraction. The sign is needed because 1 could mean 1% or all. */
  public static double parsePercent(String text) {
    String number = text.strip().replaceFirst("%$", "");
    require(
        !number.equals(text.strip()),
        "must be a percentage with its sign, such as 2%, not " + text);
    return parse(number, 0, 100).movePointLeft(2).doubleValue();
  }

  public static String show(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  public static String showPercent(double fraction) {
    return BigDecimal.valueOf(fraction).movePointRight(2).stripTrailingZeros().toPlainString()
        + "%";
  }
}

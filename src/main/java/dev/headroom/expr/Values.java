package dev.headroom.expr;

import static dev.headroom.text.BadValueException.require;

import com.google.common.math.DoubleMath;
import com.google.common.primitives.Longs;
import dev.headroom.sql.Untyped;
import dev.headroom.text.BadValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of value, and the ways from one to another. */
public final class Values {
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  /** The digits that every double has right. */
  private static final MathContext DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  private static final int LEAST_PLAIN_EXPONENT = -4;

  private Values() {}

  /** What pgbench takes the text of a variable for. Where it would refuse that, it stays text. */
  public static @Nullable Object ofText(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    return switch (word) {
      case "null" -> null;
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off" -> false;
      default -> number(text.strip()).orElse(text);
    };
  }

  /** What pgbench pastes into SQL for a value. */
  public static String text(@Nullable Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      BigDecimal digits = decimal(number);
      int exponent = digits.precision() - digits.scale() - 1;
      return exponent >= LEAST_PLAIN_EXPONENT && exponent < DIGITS.getPrecision()
          ? digits.toPlainString()
          : String.format(
              Locale.ROOT,
              "%se%+03d",
              digits.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
              exponent);
    }
    if (value instanceof Untyped untyped) {
      return untyped.text();
    }
    return value == null
        ? "NULL"
        : value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
  }

  /** PostgreSQL finds no routine that takes an integer when it is given a bigint. */
  public static Object narrow(long value) {
    if (value == (int) value) {
      return (int) value;
    }
    return value;
  }

  /** Without the noise in its last bits, so that 0.1 * 3 is 0.3. */
  static BigDecimal decimal(double finite) {
    return new BigDecimal(finite, DIGITS).stripTrailingZeros();
  }

  /** With a leading zero it is a code, and with more digits it would not fit. */
  public static boolean isPlainNumber(String text) {
    return text.matches("-?(0|[1-9]\\d{0,17})(\\.\\d+)?");
  }

  static BigDecimal exact(Object value) {
    require(Double.isFinite(fraction(value)), "a number is out of range");
    return numeric(value) instanceof Long whole
        ? BigDecimal.valueOf(whole)
        : decimal(fraction(value));
  }

  /** Empty if the text is no number, or is out of range. */
  static Optional<Object> number(String text) {
    if (WHOLE.matcher(text).matches()) {
      return Optional.ofNullable(Longs.tryParse(text.replace("+", "")));
    }
    return FRACTION.matcher(text).matches() && Double.isFinite(Double.parseDouble(text))
        ? Optional.of(Double.parseDouble(text))
        : Optional.empty();
  }

  /** Text counts as a number where one is needed, as the cells of a CSV file must. */
  static @Nullable Object numeric(@Nullable Object value) {
    return value instanceof String text ? number(text).orElse(text) : value;
  }

  static boolean truth(@Nullable Object value) {
    return value instanceof Boolean flag ? flag : value != null && fraction(value) != 0;
  }

  static long whole(@Nullable Object value) {
    try {
      return numeric(value) instanceof Long whole
          ? whole
          : DoubleMath.roundToLong(fraction(value), RoundingMode.HALF_EVEN);
    } catch (ArithmeticException e) {
      throw new BadValueException("a number is too large to be a whole one");
    }
  }

  static double fraction(@Nullable Object value) {
    if (numeric(value) instanceof Number number) {
      return number.doubleValue();
    }
    throw new BadValueException(
        "a number is needed, and the value is "
            + (value == null ? "null" : value instanceof Boolean ? "true or false" : "text"));
  }
}

package dev.headroom.importer.privacy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Rounds the points of a range, since each end and each quantile is some person's value. */
public final class RangeRounding {
  /** Among so many different numbers, a finer point singles out nobody. */
  private static final int CROWD = 20;

  /** Numbers of nine digits or more may be those of phones and cards. */
  private static final BigDecimal LONG = BigDecimal.valueOf(100_000_000);

  private static final BigDecimal LARGEST = BigDecimal.valueOf(999_999_999_999_999_999L);
  private static final int MOST_PLACES = 6;

  /** No rounding, for numbers that are known not to be private. */
  public static final RangeRounding NONE = new RangeRounding(0, 0, Precision.EXACT);

  private enum Precision {
    COARSE,
    FINE,
    EXACT
  }

  private final long low;
  private final long high;
  private final Precision precision;

  private RangeRounding(long low, long high, Precision precision) {
    this.low = low;
    this.high = high;
    this.precision = precision;
  }

  public static BigDecimal constant(BigDecimal number) {
    return number.round(new MathContext(2, RoundingMode.HALF_UP));
  }

  /** The next number of two significant digits. */
  public static long up(long number) {
    return BigDecimal.valueOf(number).round(new MathContext(2, RoundingMode.CEILING)).longValue();
  }

  public static boolean isLong(BigDecimal number) {
    return number.abs().compareTo(LONG) >= 0;
  }

  /**
   * Moves points to round numbers inside the range, so that every key that is drawn has a row.
   * Empty if that would lose over half of the range. No number may be long.
   */
  public static Optional<RangeRounding> inward(List<Long> numbers) {
    Precision precision = Set.copyOf(numbers).size() >= CROWD ? Precision.FINE : Precision.COARSE;
    RangeRounding range =
        new RangeRounding(Collections.min(numbers), Collections.max(numbers), precision);
    long width = range.to() - range.from();
    return Optional.of(range).filter(rounded -> width > 0 && 2 * width >= range.high - range.low);
  }

  public long of(long point) {
    if (precision == Precision.EXACT || point < low) {
      return point;
    }
    return point == low
        ? from()
        : point == high ? to() : inside(round(point, unit(point, leeway()), RoundingMode.HALF_UP));
  }

  /**
   * Quantiles that are close stay close and apart, or a hot stretch would become one hot key.
   * Points that round to the same number are spread evenly around it.
   */
  public List<Long> ofQuantiles(List<Long> points) {
    if (precision == Precision.EXACT) {
      return points;
    }
    List<Long> distinct = points.stream().distinct().toList();
    Map<Long, Long> moved = new HashMap<>();
    ListMultimap<List<Long>, Long> byMiddleAndUnit = ArrayListMultimap.create();
    for (int at = 1; at < distinct.size() - 1; at++) {
      long point = distinct.get(at);
      long gap = Math.min(point - distinct.get(at - 1), distinct.get(at + 1) - point);
      long unit = unit(point, Math.min(gap, leeway()));
      byMiddleAndUnit.put(List.of(round(point, unit, RoundingMode.HALF_UP), unit), point);
    }
    for (List<Long> key : byMiddleAndUnit.keySet()) {
      List<Long> same = byMiddleAndUnit.get(key);
      for (int at = 0; at < same.size(); at++) {
        long shift = key.get(1) * (2L * at + 1 - same.size()) / (2L * same.size());
        moved.put(same.get(at), inside(key.get(0) + shift));
      }
    }
    return points.stream().map(point -> moved.getOrDefault(point, of(point))).sorted().toList();
  }

  private long from() {
    return end(low, RoundingMode.CEILING, RoundingMode.FLOOR);
  }

  private long to() {
    return end(high, RoundingMode.FLOOR, RoundingMode.CEILING);
  }

  private long inside(long point) {
    return Math.max(from(), Math.min(to(), point));
  }

  /** What an end may move by: 2% of the range. */
  private long leeway() {
    return (high - low) / 50;
  }

  /** A sample seldom has the last key, so a round number just beyond it is likely to be the end. */
  private long end(long point, RoundingMode inward, RoundingMode outward) {
    long unit = unit(point, leeway());
    long beyond = round(point, unit, outward);
    return Math.abs(beyond - point) <= (high - low) / 1_000 ? beyond : round(point, unit, inward);
  }

  /**
   * The unit that a point is rounded to. In a crowd it is as near to {@code wanted} as leaves 3 to
   * 5 significant digits.
   */
  private long unit(long point, long wanted) {
    int digits = Long.toString(Math.abs(point)).length();
    if (digits <= 3) {
      return 1;
    }
    int zeros = Math.min(digits - 3, LongMath.log10(Math.max(1, wanted), RoundingMode.FLOOR));
    return LongMath.pow(
        10, precision == Precision.FINE ? Math.max(digits / 2 - 1, zeros) : digits - 2);
  }

  private static long round(long point, long unit, RoundingMode mode) {
    return LongMath.divide(point, unit, mode) * unit;
  }

  /** A generator for all numbers that start with the same digits as one of these. */
  public static String outward(List<BigDecimal> numbers, boolean exact) {
    BigDecimal least = Collections.min(numbers).max(LARGEST.negate()).min(LARGEST);
    BigDecimal most = Collections.max(numbers).min(LARGEST).max(least);
    BigDecimal size = least.abs().max(most.abs());
    int room = LARGEST.precision() - size.toBigInteger().toString().length();
    int scale = numbers.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
    int places = Math.min(Math.min(MOST_PLACES, room), scale);
    int digits = isLong(size) || Set.copyOf(numbers).size() >= CROWD ? 3 : 2;
    BigDecimal step = BigDecimal.ONE.movePointLeft(places);
    BigDecimal below = least.round(new MathContext(digits, RoundingMode.FLOOR));
    BigDecimal low = exact || PublicValues.number(least) ? least : below.max(LARGEST.negate());
    BigDecimal above = most.add(step).round(new MathContext(digits, RoundingMode.CEILING));
    BigDecimal high = exact || PublicValues.number(most) ? most : above.subtract(step).min(LARGEST);
    return "%s(%s, %s)"
        .formatted(
            places == 0 ? "uniform" : "decimal",
            low.setScale(places, RoundingMode.FLOOR).toPlainString(),
            high.setScale(places, RoundingMode.CEILING).toPlainString());
  }
}

package dev.headroom.text;

import static dev.headroom.text.BadValueException.require;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 250ms}, {@code 90s}, {@code 1m30s}, {@code 2 min}. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d{1,9}(?:\\.\\d{1,6})?)\\s*([a-z]+)");
  private static final Duration LONGEST = Duration.ofDays(365);

  private Durations() {}

  public static Duration parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (lower.matches("[\\d.]+")) {
      throw new BadValueException(
          "needs a unit: write " + lower + "s for seconds or " + lower + "m for minutes");
    }
    BigDecimal millis = BigDecimal.ZERO;
    int end = 0;
    boolean known = true;
    for (Matcher part = PART.matcher(lower); part.find(); end = part.end()) {
      BigDecimal unit = BigDecimal.valueOf(millisIn(part.group(2)));
      known &= unit.signum() > 0;
      millis = millis.add(new BigDecimal(part.group(1)).multiply(unit));
    }
    require(
        known && end > 0 && end == lower.length(),
        "must be a duration such as 500ms, 30s, 2m or 1h30m, not '" + text + "'");
    require(Numbers.isWithin(millis, 0, LONGEST.toMillis()), "must be at most a year, not " + text);
    return Duration.ofNanos(millis.movePointRight(6).longValue());
  }

  /** 0 for what is no unit. */
  private static long millisIn(String unit) {
    return switch (unit) {
      case "ms", "msec", "millisecond", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      default -> 0;
    };
  }

  /** The shortest text that {@link #parse} reads back. */
  public static String show(Duration duration) {
    if (duration.toNanosPart() != 0) {
      return BigDecimal.valueOf(duration.toNanos(), 6).stripTrailingZeros().toPlainString() + "ms";
    }
    String text =
        part(duration.toHours(), "h")
            + part(duration.toMinutesPart(), "m")
            + part(duration.toSecondsPart(), "s");
    return text.isEmpty() ? "0s" : text;
  }

  private static String part(long amount, String unit) {
    return amount == 0 ? "" : amount + unit;
  }
}

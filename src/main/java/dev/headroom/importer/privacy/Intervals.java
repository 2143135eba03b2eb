package dev.headroom.importer.privacy;

import java.math.BigDecimal;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Lengths of time as text, such as {@code 30 days} or {@code 1 day 02:00:00}. */
public final class Intervals {
  private static final Pattern INTERVAL =
      Pattern.compile(
          "(?i)(?=.)( ?[-+]?\\d++(\\.\\d++)? ?((micro|milli)?sec(ond)?|min(ute)?|hour|day|week|mon(th)?|year)s?,?){0,6}"
              + "( ?\\d\\d?:\\d\\d(:\\d\\d(\\.\\d++)?)?)?");
  private static final Pattern PART =
      Pattern.compile("(\\d\\d?:\\d)\\d(:[\\d.]++)?|\\d++(?:\\.\\d++)?");

  private Intervals() {}

  public static boolean isOne(String text) {
    return INTERVAL.matcher(text).matches();
  }

  /** An interval with private numbers rounded, and a time of day cut to ten minutes. */
  public static String rounded(String interval) {
    return PART.matcher(interval).replaceAll(part -> rounded(part));
  }

  private static String rounded(MatchResult part) {
    if (part.group(1) != null) {
      String cut = part.group(1) + (part.group(2) == null ? "0" : "0:00");
      return part.group().equals("23:59:59") ? part.group() : cut;
    }
    BigDecimal number = new BigDecimal(part.group());
    return PublicValues.number(number)
        ? part.group()
        : RangeRounding.constant(number).toPlainString();
  }
}

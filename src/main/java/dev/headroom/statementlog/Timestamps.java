package dev.headroom.statementlog;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads times without their zones, as only their distances count. Not thread-safe. */
public final class Timestamps {
  public static final long UNKNOWN = Long.MIN_VALUE;

  private static final Pattern DATED =
      Pattern.compile(
          "(?<!\\d)(\\d\\d)?(\\d\\d)-?(\\d\\d)-?(\\d\\d)(?:T| +)(\\d\\d?):(\\d\\d):(\\d\\d)");
  private static final Pattern OF_SYSLOG =
      Pattern.compile("^(?:<\\d++>)?()()([A-Z][a-z]{2}) +(\\d\\d?) (\\d\\d):(\\d\\d):(\\d\\d)");
  private static final Pattern SINCE_1970 =
      Pattern.compile("(?<![\\w.])([12]\\d{9})(?=\\.\\d{3}(?:\\d{3})?\\b)");
  private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

  /** The latest text up to its seconds, with which the next most likely starts too. */
  private String known = "\n";

  private long knownMillis;

  /** The latest time in a text's first characters, as an earlier one is a session's start. */
  public long find(String text, int length) {
    if (!text.startsWith(known) && !parse(text.substring(0, length))) {
      return UNKNOWN;
    }
    int at = known.length();
    return knownMillis
        + (text.startsWith(".", at) && at + 4 <= length
            ? NumberUtils.toInt(text.substring(at + 1, at + 4))
            : 0);
  }

  public long find(String text) {
    return find(text, text.length());
  }

  private boolean parse(String text) {
    for (Pattern form : List.of(DATED, OF_SYSLOG, SINCE_1970)) {
      Matcher found = form.matcher(text);
      try {
        long latest = UNKNOWN;
        while (found.find()) {
          long millis =
              1000 * (found.groupCount() == 1 ? Long.parseLong(found.group(1)) : seconds(found));
          if (millis >= latest) {
            latest = millis;
            knownMillis = millis;
            known = text.substring(0, found.end());
          }
        }
        if (latest != UNKNOWN) {
          return true;
        }
      } catch (DateTimeException e) {
        return false;
      }
    }
    return false;
  }

  private static long seconds(Matcher found) {
    IntUnaryOperator part = group -> NumberUtils.toInt(found.group(group));
    int month =
        part.applyAsInt(3) > 0 ? part.applyAsInt(3) : MONTHS.indexOf(found.group(3)) / 3 + 1;
    return LocalDateTime.of(
            2000 + part.applyAsInt(2),
            month,
            part.applyAsInt(4),
            part.applyAsInt(5),
            part.applyAsInt(6),
            part.applyAsInt(7))
        .toEpochSecond(ZoneOffset.UTC);
  }
}

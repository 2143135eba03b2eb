package dev.headroom.statementlog.collector;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.Timestamps;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One record of an export, whatever Docker, journald or a cloud calls its fields. */
final class ExportFields {
  enum Field {
    TEXT,
    /** Docker's text, which has the line's end unless the line goes on in the next record. */
    RAW_TEXT,
    TIME,
    SERVICE,
    STREAM,
    PROCESS,
    PARTIAL,
    /** Azure may store the parts of a line in fields of their own. */
    PREFIX,
    SEVERITY,
    DETAIL
  }

  private static final int DIGITS_OF_MILLIS = 13;

  private final Map<Field, String> values = new EnumMap<>(Field.class);
  private final long number;

  /** Azure has the time in the object around the one with the text. */
  ExportFields(long number, @Nullable ExportFields outer) {
    this.number = number;
    if (outer != null && outer.values.containsKey(Field.TIME)) {
      values.put(Field.TIME, outer.get(Field.TIME));
    }
  }

  /** Null for a field that is not needed. */
  static @Nullable Field named(String name) {
    return switch (StringUtils.substringBefore(name, " [").strip().toLowerCase(Locale.ROOT)) {
      case "message", "@message", "textpayload" -> Field.TEXT;
      case "log" -> Field.RAW_TEXT;
      case "timestamp", "@timestamp", "time", "timegenerated", "__realtime_timestamp" -> Field.TIME;
      case "syslog_identifier", "container_name" -> Field.SERVICE;
      case "stream", "logstreamname", "@logstream", "logname" -> Field.STREAM;
      case "_pid", "processid", "processid_d" -> Field.PROCESS;
      case "container_partial_message" -> Field.PARTIAL;
      case "prefix", "prefix_s" -> Field.PREFIX;
      case "errorlevel", "errorlevel_s" -> Field.SEVERITY;
      case "detail", "detail_s" -> Field.DETAIL;
      default -> null;
    };
  }

  static boolean isText(@Nullable Field field) {
    return field == Field.TEXT || field == Field.RAW_TEXT;
  }

  void put(@Nullable Field field, String value) {
    if (field != null) {
      values.putIfAbsent(field, value);
    }
  }

  boolean hasText() {
    return values.containsKey(Field.TEXT) || values.containsKey(Field.RAW_TEXT);
  }

  /** {@code keepsLineEnds} says whether a raw text without a line end is only part of a line. */
  Line line(Timestamps times, boolean keepsLineEnds) {
    String text = values.getOrDefault(Field.RAW_TEXT, get(Field.TEXT));
    boolean partial =
        get(Field.PARTIAL).equals("true")
            || (keepsLineEnds && values.containsKey(Field.RAW_TEXT) && !text.endsWith("\n"));
    return new Line(
        partial ? text : withSeverity(StringUtils.chomp(text)),
        number,
        millis(times),
        new Line.Origin(get(Field.SERVICE), get(Field.STREAM), get(Field.PROCESS), false),
        partial ? Line.Kind.PARTIAL : Line.Kind.COMPLETE);
  }

  private String withSeverity(String text) {
    String severity = get(Field.SEVERITY);
    if (severity.isEmpty()
        || StringUtils.substringBefore(text, ": ").endsWith(severity)
        || StringUtils.substringBefore(text, ":  ").endsWith("DETAIL")) {
      return text;
    }
    return logged(severity, text)
        + (get(Field.DETAIL).isEmpty() ? "" : "\n" + logged("DETAIL", get(Field.DETAIL)));
  }

  private String logged(String severity, String text) {
    return get(Field.PREFIX) + severity + ":  " + text.replace("\n", "\n\t");
  }

  /** A number counts seconds, milliseconds or a smaller unit since 1970. */
  private long millis(Timestamps times) {
    String time = get(Field.TIME);
    return StringUtils.isNumeric(time)
        ? NumberUtils.toLong((time + "0".repeat(DIGITS_OF_MILLIS)).substring(0, DIGITS_OF_MILLIS))
        : times.find(time);
  }

  private String get(Field field) {
    return values.getOrDefault(field, "");
  }
}

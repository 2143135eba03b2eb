package dev.headroom.log.collector;

import dev.headroom.log.Line;
import dev.headroom.log.Timestamps;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One record of an export, whatever Docker, journald or a cloud calls its fields. */
final class ExportFields {
  enum Field {
    TEXT("message @message textpayload"),
    /** Docker's text, which has the line's end unless the line goes on in the next record. */
    RAW_TEXT("log"),
    TIME("timestamp @timestamp time timegenerated __realtime_timestamp"),
    SERVICE("syslog_identifier container_name"),
    STREAM("stream logstreamname @logstream logname"),
    PROCESS("_pid processid processid_d"),
    PARTIAL("container_partial_message"),
    /** Azure may store the parts of a line in fields of their own. */
    PREFIX("prefix prefix_s"),
    SEVERITY("errorlevel errorlevel_s"),
    DETAIL("detail detail_s");

    private final String names;

    Field(String names) {
      this.names = names;
    }
  }

  private static final Map<String, Field> BY_NAME =
      Stream.of(Field.values())
          .flatMap(field -> Stream.of(field.names.split(" ")).map(name -> Map.entry(name, field)))
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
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
    return BY_NAME.get(StringUtils.substringBefore(name, " [").strip().toLowerCase(Locale.ROOT));
  }

  static boolean isText(@Nullable Field field) {
    return field == Field.TEXT || field == Field.RAW_TEXT;
  }

  void put(Field field, String value) {
    values.putIfAbsent(field, value);
  }

  boolean hasText() {
    return values.containsKey(Field.TEXT) || values.containsKey(Field.RAW_TEXT);
  }

  /** {@code keepsLineEnds} says whether a raw text without a line end is only part of a line. */
  Fragment fragment(Timestamps times, boolean keepsLineEnds) {
    String text = values.getOrDefault(Field.RAW_TEXT, get(Field.TEXT));
    boolean partial =
        get(Field.PARTIAL).equals("true")
            || (keepsLineEnds && values.containsKey(Field.RAW_TEXT) && !text.endsWith("\n"));
    return new Fragment(
        new Line(
            partial ? text : withSeverity(StringUtils.chomp(text)),
            number,
            millis(times),
            new Line.Origin(get(Field.SERVICE), get(Field.STREAM), get(Field.PROCESS), false)),
        partial ? Fragment.Kind.PARTIAL : Fragment.Kind.COMPLETE);
  }

  private String withSeverity(String text) {
    String severity = get(Field.SEVERITY);
    if (severity.isEmpty()
        || StringUtils.substringBefore(text, ": ").endsWith(severity)
        || StringUtils.substringBefore(text, ":  ").endsWith("DETAIL")) {
      return text;
    }
    return line(severity, text)
        + (get(Field.DETAIL).isEmpty() ? "" : "\n" + line("DETAIL", get(Field.DETAIL)));
  }

  private String line(String severity, String text) {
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

package dev.headroom.result;

import dev.headroom.loadmodel.Load;
import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/**
 * Puts a record's components into a text. {@code {load}} shows a component as befits its type, and
 * {@code {seconds:time}} in a named format. A backslash keeps a brace as it is.
 */
final class MessageTemplate {
  private MessageTemplate() {}

  static String fill(String template, Object figures) {
    return new StringSubstitutor(key -> show(figures, key), "{", "}", '\\')
        .setDisableSubstitutionInValues(true)
        .replace(template);
  }

  private static String show(Object figures, String key) {
    Object value;
    try {
      value = figures.getClass().getMethod(StringUtils.substringBefore(key, ':')).invoke(figures);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return switch (StringUtils.substringAfter(key, ':')) {
      case "" -> show(value);
      case "time" -> Figures.time((long) value);
      case "duration" -> Durations.show(Duration.ofSeconds((long) value));
      case "millis" -> Figures.millis((double) value);
      case "percent" -> Figures.percent((double) value);
      case "wholePercent" -> Figures.wholePercent((double) value);
      default -> throw new IllegalStateException("no format for " + key);
    };
  }

  private static String show(Object value) {
    if (value instanceof List<?> all) {
      return !all.isEmpty() && all.get(0) instanceof Load
          ? Load.all(all.stream().map(each -> (Load) each).toList())
          : all.stream().map(MessageTemplate::show).collect(Figures.listing());
    }
    if (value instanceof Number number) {
      return value instanceof Double
          ? Figures.number(number.doubleValue())
          : Figures.count(number.longValue());
    }
    return value.toString();
  }
}

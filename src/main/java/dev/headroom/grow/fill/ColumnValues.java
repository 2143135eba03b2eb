package dev.headroom.grow.fill;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Longs;
import dev.headroom.db.catalog.ColumnType;
import dev.headroom.db.catalog.TableDefinition.Kind;
import dev.headroom.random.Rng;
import dev.headroom.sql.Untyped;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes up the values of one column.
 *
 * @param rules the checks on it alone and the labels of its enum, as {@link RuleText} writes them
 */
record ColumnValues(ColumnType type, String rules) {
  private static final Pattern TEXT = Pattern.compile("'((?:[^']|'')*+)'");
  private static final String NUMBER = "[(']*+(-?\\d++)(?:\\.\\d++)?";
  private static final Pattern LIST =
      Pattern.compile(
          "(?is)^(enum|set)\\b.*|(?!.*(\\bnot\\b|<>)).*(\\bin ?\\(|= any|[^<>!]= \\(*').*");
  private static final Pattern LEAST = Pattern.compile("(?i)(>=?|between) " + NUMBER);
  private static final Pattern MOST = Pattern.compile("(?i)(<=?|between \\S+ and) " + NUMBER);
  private static final byte[] LETTERS = "abcdefghijklmnopqrstuvwxyz".getBytes(US_ASCII);
  private static final int USUAL_NUMBERS = 1000;
  private static final int USUAL_LETTERS = 16;

  /** Enough, in base 36, for the most rows that a table gets. */
  private static final int UNIQUE_DIGITS = 5;

  private static final int SECONDS_A_YEAR = 365 * 86_400;

  /** What a value is made from. */
  record Draw(Rng random, LocalDateTime time) {}

  /** Whether the server's default, or null, is better than a made-up value. */
  boolean isLeftOut() {
    boolean isTime = type.kind() == Kind.TIME;
    boolean unknown =
        options().isEmpty() && any(new Draw(Rng.of(0, "", 0), LocalDateTime.MIN)).isEmpty();
    // A time that may be null mostly says that a row was deleted or closed.
    return type.hasDefault() ? !isTime : type.nullable() && (isTime || unknown);
  }

  /** Empty if its type is not known. It is set up once, and then called for each row. */
  Optional<Function<Draw, Object>> generator() {
    List<Object> options = options();
    if (!options.isEmpty()) {
      return Optional.of(draw -> options.get(draw.random.between(0, options.size() - 1)));
    }
    Range range = range();
    return any(new Draw(Rng.of(0, "", 0), LocalDateTime.MIN))
        .map(known -> draw -> any(draw, range).orElseThrow());
  }

  /** A value that no other number gives; empty if its type has none. */
  Optional<Object> unique(long number, Draw draw) {
    return switch (type.kind()) {
      case WHOLE, DECIMAL -> Optional.of(Math.max(1, range().least) + number);
      case UUID -> any(draw);
      case TIME ->
          Optional.of(
              time(
                  LocalDateTime.of(2000, 1, 1, 0, 0)
                      .plus(
                          number,
                          type.jdbc() == Types.DATE ? ChronoUnit.DAYS : ChronoUnit.MINUTES)));
      case TEXT -> {
        int size = Math.min(USUAL_LETTERS, type.field().size());
        String digits =
            StringUtils.leftPad(
                Long.toString(number, Character.MAX_RADIX), Math.min(size, UNIQUE_DIGITS), '0');
        yield Optional.of(text(letters(draw.random, Math.max(0, size - digits.length())) + digits));
      }
      case OTHER -> Optional.empty();
    };
  }

  private Optional<Object> any(Draw draw) {
    return any(draw, range());
  }

  private Optional<Object> any(Draw draw, Range range) {
    Rng random = draw.random;
    int length =
        Math.min(type.field().size(), random.between(USUAL_LETTERS / 2, USUAL_LETTERS * 3 / 2));
    long number =
        range.least + random.between(0, (int) Math.min(USUAL_NUMBERS, range.most - range.least));
    if (type.name().startsWith("json") || rules.contains("json_valid")) {
      return Optional.of(new Untyped("{}"));
    } else if (type.jdbc() == Types.BOOLEAN || type.name().matches("bool.*|bit")) {
      return Optional.of(random.percent(50));
    }
    return switch (type.kind()) {
      case WHOLE, DECIMAL -> Optional.of(number);
      case TEXT -> Optional.of(text(letters(random, length)));
      case UUID ->
          Optional.of(
              new Untyped(
                  new UUID(
                          (random.nextLong() & ~0xf000L) | 0x4000,
                          (random.nextLong() >>> 2) | Long.MIN_VALUE)
                      .toString()));
      case TIME -> Optional.of(time(draw.time));
      case OTHER -> other(number, draw);
    };
  }

  private Optional<Object> other(long number, Draw draw) {
    String name = type.name();
    if (type.field().kind() == Kind.DECIMAL) {
      return Optional.of(number);
    } else if (type.isBinary()) {
      return Optional.of(letters(draw.random, USUAL_LETTERS).getBytes(US_ASCII));
    }
    return Optional.ofNullable(
            name.equals("year")
                ? Integer.toString(draw.time.getYear())
                : name.startsWith("time")
                    ? "12:00:00"
                    : name.startsWith("_")
                        ? "{}"
                        : name.matches("inet4?")
                            ? "192.0.2.1"
                            : name.equals("interval")
                                ? "1 day"
                                : name.equals("tsvector")
                                    ? letters(draw.random, USUAL_LETTERS)
                                    : null)
        .map(Untyped::new);
  }

  private Object text(String text) {
    String domain = "@example.com";
    boolean isAddress =
        type.field().name().toLowerCase(Locale.ROOT).contains("mail")
            && text.length() + domain.length() <= type.field().size();
    return type.isBinary()
        ? text.getBytes(US_ASCII)
        : new Untyped(isAddress ? text + domain : text);
  }

  private Object time(LocalDateTime time) {
    return type.jdbc() == Types.DATE ? new Untyped(time.toLocalDate().toString()) : time;
  }

  private static String letters(Rng random, int length) {
    byte[] text = new byte[length];
    random.fill(text, length, LETTERS);
    return new String(text, US_ASCII);
  }

  /** Within the year before a time. The hour that a clock skips comes at night. */
  static LocalDateTime someTimeBefore(LocalDateTime end, Rng random) {
    return end.minusSeconds(random.between(0, SECONDS_A_YEAR)).withHour(random.between(6, 22));
  }

  private List<Object> options() {
    if (!LIST.matcher(rules).matches()) {
      return List.of();
    }
    List<Object> texts =
        TEXT.matcher(rules)
            .results()
            .<Object>map(each -> new Untyped(each.group(1).replace("''", "'")))
            .toList();
    return !texts.isEmpty()
        ? texts
        : Pattern.compile("(?<![\\w`])-?\\d++")
            .matcher(rules)
            .results()
            .<Object>map(each -> new BigDecimal(each.group()))
            .toList();
  }

  private record Range(long least, long most) {}

  private Range range() {
    long most =
        bound(MOST, "<", -1)
            .orElse(type.field().kind() == Kind.TEXT ? USUAL_NUMBERS : type.largest());
    long least = bound(LEAST, ">", 1).orElse(Math.min(1, most));
    return new Range(least, Math.max(least, Math.min(most, least + USUAL_NUMBERS)));
  }

  private Optional<Long> bound(Pattern pattern, String strict, int step) {
    return pattern
        .matcher(rules)
        .results()
        .findFirst()
        .flatMap(
            found ->
                Optional.ofNullable(Longs.tryParse(found.group(2)))
                    .map(number -> number + (found.group(1).equals(strict) ? step : 0)));
  }
}

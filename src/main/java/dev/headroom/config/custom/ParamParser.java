package dev.headroom.config.custom;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headroom.config.csv.CsvReader;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.setting.ValueType;
import dev.headroom.expr.Expression;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Figures;
import dev.headroom.text.Numbers;
import dev.headroom.text.Spelling;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a generator, such as {@code zipf(1, 100000)}. Throws {@link BadValueException}. */
final class ParamParser {
  private static final Map<String, String> EXAMPLES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("uniform", "uniform(1, 1000)"),
              Map.entry("zipf", "zipf(1, 1000) or zipf(1, 1000, 0.8)"),
              Map.entry("scattered", "scattered(1, 1000, 0.8)"),
              Map.entry("nurand", "nurand(1023, 1, 3000)"),
              Map.entry("decimal", "decimal(0.50, 99.99)"),
              Map.entry("text", "text(20) or text(10, 200)"),
              Map.entry("choice", "choice(red, green, 'blue, dark')"),
              Map.entry("weighted", "weighted(red, 70, green, 30)"),
              Map.entry("sequence", "sequence(1000000)"),
              Map.entry("uuid", "uuid"),
              Map.entry("timestamp", "timestamp or timestamp(2024-01-01, 2024-12-31 23:59:59)"),
              Map.entry("user", "user"),
              Map.entry("quantiles", "quantiles(1, 10, 100, 1000)"),
              Map.entry("quoted", "quoted(uniform(1, 1000))"),
              Map.entry("list", "list(5, uniform(1, 1000)) or list(5, 15, uniform(1, 1000))"),
              Map.entry("query", "query(select id from customers)"),
              Map.entry("csv", "csv(customers.csv, email)")));

  private static final Pattern CALL = Pattern.compile("(?s)([A-Za-z_-]+)\\s*(?:\\((.*)\\))?");
  private static final Pattern START = Pattern.compile("([A-Za-z_]\\w*+)");
  private static final Pattern SKEWED_QUERY =
      Pattern.compile("(?is)zipf\\s*+\\(\\s*+query\\s*+\\((.*)\\)\\s*+,\\s*+([\\d.]++)\\s*+\\)");
  private static final Pattern VARIABLE = Pattern.compile("(?<!\\w):[\\p{L}_]");
  private static final Pattern LIST =
      Pattern.compile("(?is)\\s*+(\\d++)\\s*+,(?:\\s*+(\\d++)\\s*+,)?+\\s*+(?!list)(.+)");
  private static final Pattern ARGUMENT =
      Pattern.compile("\\G\\s*(?:'((?:[^']++|'')*+)'|\"([^\"]*)\"|([^,'\"\\s][^,]*?))\\s*,");

  /** With a leading zero it is a code, and with more digits it would not fit. */
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d+)?");

  /** So that no range and no sequence overflows. */
  private static final long LARGEST = 1_000_000_000_000_000_000L;

  private static final ValueType<Long> WHOLE = ValueType.wholeLong(-LARGEST, LARGEST);
  private static final int LARGEST_NURAND = 500_000_000;
  private static final int LONGEST_TEXT = 10_000_000;
  private static final int USUAL_PLACES = 2;

  private record Argument(String text, boolean quoted) {}

  private final List<Argument> arguments;
  private final Path home;

  private ParamParser(List<Argument> arguments, Path home) {
    this.arguments = arguments;
    this.home = home;
  }

  static String examples() {
    return String.join("; ", EXAMPLES.values());
  }

  /** Whether it is no more than a word or a phrase, as pgbench's variables may be. */
  static boolean isPlainText(String text) {
    Matcher call = CALL.matcher(text.strip());
    return !(call.matches()
        && (call.group(2) != null
            || Set.of("uuid", "timestamp", "user", "sequence").contains(call.group(1))));
  }

  static Param parse(Sql source, Path home) {
    String text = source.text();
    String written = text.strip();
    Matcher start = START.matcher(written);
    String first = start.lookingAt() ? start.group(1).toLowerCase(Locale.ROOT) : "";
    if (!EXAMPLES.containsKey(first)
        && (Expression.isFunction(first)
            || first.equals("case")
            || VARIABLE.matcher(written).find())) {
      return new Param.Computed(source);
    }
    if (NUMBER.matcher(written).matches()) {
      return new Param.Choice(List.of(written), Param.Choice.Type.NUMBER);
    }
    Matcher call = CALL.matcher(written);
    if (!call.matches()) {
      throw new BadValueException(
          "must be a generator such as uniform(1, 1000), not '"
              + text
              + "'"
              + (written.contains("(")
                  ? "; close its bracket, and inside { } put it in quotes"
                  : ""));
    }
    String name = call.group(1).toLowerCase(Locale.ROOT);
    if (!EXAMPLES.containsKey(name)) {
      throw new BadValueException(
          "names no generator with '" + name + "'" + Spelling.hint(name, EXAMPLES.keySet()));
    }
    try {
      String inside = requireNonNullElse(call.group(2), "");
      Matcher skewed = SKEWED_QUERY.matcher(written);
      if (skewed.matches()) {
        return new Param.Query(
            source.with(skewed.group(1)), ValueType.number(0, 100).parser().apply(skewed.group(2)));
      }
      return switch (name) {
        case "query" -> new Param.Query(source.with(inside), 0);
        case "quoted" -> quoted(parse(source.with(inside), home));
        case "list" -> list(source.with(inside), home);
        default -> new ParamParser(arguments(inside), home).read(name);
      };
    } catch (BadValueException e) {
      throw new BadValueException(
          "cannot be "
              + written
              + ": "
              + e.getMessage()
              + "; write it like "
              + EXAMPLES.get(name)
              + (VARIABLE.matcher(written).find()
                  ? ", or as an expression such as random(1, :n)"
                  : ""));
    }
  }

  private static Param quoted(Param number) {
    if (Stream.of(
            Param.Uniform.class,
            Param.Zipf.class,
            Param.Quantiles.class,
            Param.NuRand.class,
            Param.Decimal.class,
            Param.Choice.class)
        .noneMatch(kind -> kind.isInstance(number))) {
      throw new BadValueException("it takes a generator of random numbers");
    }
    return new Param.Quoted(number);
  }

  private Param quantiles() {
    if (arguments.size() < 2) {
      throw new BadValueException("it needs at least the two ends of its range");
    }
    List<Long> points = new ArrayList<>(List.of(at(0, WHOLE)));
    while (points.size() < arguments.size()) {
      points.add(atLeast(points.get(points.size() - 1), at(points.size(), WHOLE)));
    }
    return new Param.Quantiles(points);
  }

  private static Param list(Sql inside, Path home) {
    Matcher list = LIST.matcher(inside.text());
    if (!list.matches()) {
      throw new BadValueException("it needs a length and then a generator other than list");
    }
    ValueType<Integer> length = ValueType.whole(0, Instruction.MOST_ITEMS);
    int shortest = length.parser().apply(list.group(1));
    Param item = parse(inside.with(list.group(3)), home);
    if (item instanceof Param.Computed) {
      throw new BadValueException("its items must come from a generator");
    }
    return new Param.ListOf(
        shortest,
        atLeast(shortest, length.parser().apply(requireNonNullElse(list.group(2), list.group(1)))),
        item);
  }

  private static List<Argument> arguments(String list) {
    List<Argument> arguments = new ArrayList<>();
    int end = 0;
    for (Matcher next = ARGUMENT.matcher(list + ","); next.find(); end = next.end()) {
      arguments.add(
          next.group(1) != null
              ? new Argument(next.group(1).replace("''", "'"), true)
              : new Argument(
                  requireNonNullElse(next.group(2), next.group(3)), next.group(2) != null));
    }
    if (end <= list.length() && !list.isBlank()) {
      throw new BadValueException("an argument is empty, or its quote is not closed");
    }
    return arguments;
  }

  private Param read(String name) {
    return switch (name) {
      case "uniform" -> uniform();
      case "zipf" -> zipf(false);
      case "scattered" -> zipf(true);
      case "quantiles" -> quantiles();
      case "nurand" -> nuRand();
      case "decimal" -> decimal();
      case "text" -> text();
      case "choice" -> choice();
      case "weighted" -> weighted();
      case "sequence" -> new Param.Sequence(count(0, 1) == 0 ? 1 : at(0, WHOLE));
      case "timestamp" -> count(0, 2) == 0 ? new Param.Now() : timestamp();
      case "csv" -> csv();
      default -> {
        count(0);
        yield name.equals("uuid") ? new Param.Uuid() : new Param.User();
      }
    };
  }

  private Param uniform() {
    count(2);
    return new Param.Uniform(at(0, WHOLE), atLeast(at(0, WHOLE), at(1, WHOLE)));
  }

  private Param zipf(boolean scattered) {
    double exponent = count(2, 3) == 2 ? 1 : at(2, ValueType.number(0, 100));
    long low = at(0, WHOLE);
    long high = atLeast(low, at(1, WHOLE));
    if (high - low >= Integer.MAX_VALUE) {
      throw new BadValueException("it can span at most " + Integer.MAX_VALUE + " values");
    }
    return new Param.Zipf(low, high, exponent, scattered);
  }

  private Param nuRand() {
    count(3);
    ValueType<Integer> whole = ValueType.whole(0, LARGEST_NURAND);
    return new Param.NuRand(at(0, whole), at(1, whole), atLeast(at(1, whole), at(2, whole)));
  }

  private Param decimal() {
    ValueType<BigDecimal> number =
        ValueType.TEXT.map(text -> Numbers.parse(text, -LARGEST, LARGEST), String::valueOf);
    int given = count(2, 3);
    BigDecimal low = at(0, number);
    BigDecimal high = atLeast(low, at(1, number));
    int written = Math.max(low.scale(), high.scale());
    int places =
        given == 3 ? at(2, ValueType.whole(written, 18)) : written > 0 ? written : USUAL_PLACES;
    if (low.abs().max(high.abs()).movePointRight(places).compareTo(BigDecimal.valueOf(LARGEST))
        > 0) {
      throw new BadValueException("it can have at most 18 digits");
    }
    return new Param.Decimal(
        low.movePointRight(places).longValue(), high.movePointRight(places).longValue(), places);
  }

  private Param text() {
    ValueType<Integer> length = ValueType.whole(0, LONGEST_TEXT);
    int last = count(1, 2) - 1;
    return new Param.Text(at(0, length), atLeast(at(0, length), at(last, length)));
  }

  private Param choice() {
    if (arguments.isEmpty()) {
      throw new BadValueException("it has nothing to choose from");
    }
    return new Param.Choice(
        arguments.stream().map(Argument::text).toList(),
        allBare(NUMBER.asMatchPredicate())
            ? Param.Choice.Type.NUMBER
            : allBare(text -> text.matches("(?i)true|false"))
                ? Param.Choice.Type.BOOLEAN
                : Param.Choice.Type.TEXT);
  }

  private Param weighted() {
    if (arguments.size() % 2 != 0) {
      throw new BadValueException("each value needs its weight after it");
    }
    List<Argument> repeated = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index += 2) {
      repeated.addAll(
          Collections.nCopies(at(index + 1, ValueType.whole(0, 100)), arguments.get(index)));
    }
    return new ParamParser(repeated, home).choice();
  }

  private boolean allBare(Predicate<String> test) {
    return arguments.stream().allMatch(each -> !each.quoted() && test.test(each.text()));
  }

  private Param timestamp() {
    LocalDateTime from = moment(arguments.get(0).text());
    return new Param.Timestamp(from, atLeast(from, moment(arguments.get(1).text())));
  }

  private static LocalDateTime moment(String text) {
    try {
      return text.contains(":")
          ? LocalDateTime.parse(text.replace(' ', 'T')).withNano(0)
          : LocalDate.parse(text).atStartOfDay();
    } catch (DateTimeParseException e) {
      throw new BadValueException("'" + text + "' is no date as year-month-day");
    }
  }

  private Param csv() {
    Param.Csv.Format format =
        count(2, 3) == 2 ? Param.Csv.Format.AUTO : at(2, ValueType.choice(Param.Csv.Format.class));
    return new Param.Csv(
        at(0, ValueType.path(home)).toString(), CsvReader.normal(at(1, ValueType.NAME)), format);
  }

  /** How many arguments there are, which must be one of these. */
  private int count(int... allowed) {
    if (IntStream.of(allowed).noneMatch(count -> count == arguments.size())) {
      throw new BadValueException(
          "it has "
              + Figures.count(arguments.size(), "argument")
              + " and takes "
              + IntStream.of(allowed).mapToObj(String::valueOf).collect(joining(" or ")));
    }
    return arguments.size();
  }

  private <T> T at(int index, ValueType<T> type) {
    String text = arguments.get(index).text();
    try {
      // As in uniform(1, 100,000), which zipf would otherwise take for an exponent.
      if (text.matches("0\\d\\d")) {
        throw new BadValueException(
            "looks like the end of a number; leave out the commas in numbers");
      }
      return type.parser().apply(text);
    } catch (BadValueException e) {
      throw new BadValueException("argument " + (index + 1) + " " + e.getMessage());
    }
  }

  private static <T extends Comparable<? super T>> T atLeast(T low, T high) {
    if (high.compareTo(low) < 0) {
      throw new BadValueException("its range ends before it starts");
    }
    return high;
  }
}

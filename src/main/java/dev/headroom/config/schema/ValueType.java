package dev.headroom.config.schema;

import dev.headroom.config.model.Address;
import dev.headroom.config.model.Ramp;
import dev.headroom.config.model.secret.Secret;
import dev.headroom.config.yaml.Node;
import dev.headroom.text.BadInputException;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Durations;
import dev.headroom.text.FileNames;
import dev.headroom.text.Numbers;
import dev.headroom.text.Sizes;
import dev.headroom.text.Spelling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How a value is read, and how it is shown among the effective settings.
 *
 * @param parser throws {@link BadValueException}
 * @param forms the ways to write it, as JSON Schema
 * @param inner for a section or a list of them, the settings inside it by their paths
 */
public record ValueType<T>(
    Function<String, T> parser,
    Function<T, String> printer,
    List<Map<String, Object>> forms,
    Map<String, Setting<?>> inner) {
  public static final ValueType<String> TEXT =
      new ValueType<>(text -> text, text -> text, JsonSchema.SCALAR, Map.of());
  public static final ValueType<Secret> SECRET = TEXT.map(Secret::of, Secret::toString);
  public static final ValueType<String> NAME =
      TEXT.require(
          text -> !text.isBlank() && text.matches("\\P{Cc}{1,100}"),
          "must be one line of 1 to 100 characters");
  public static final ValueType<Boolean> BOOLEAN = choice(List.of(true, false), String::valueOf);
  public static final ValueType<Address> ADDRESS = TEXT.map(Address::parse, Address::toString);
  public static final ValueType<List<Address>> ADDRESSES =
      TEXT.map(text -> Stream.of(text.split(",", -1)).map(Address::parse).toList(), List::toString);
  public static final ValueType<Integer> USERS = whole(1, Ramp.MAX_LOAD);
  public static final ValueType<Double> RATE =
      amount(Ramp.MAX_LOAD).require(rate -> rate >= 0.01, "must be at least 0.01 a second");
  public static final ValueType<Long> SIZE =
      shaped("^[0-9.]+ *([kKmMgGtTpP][iI]?)?[bB]$", "a size with its unit, such as 960GB")
          .map(Sizes::parse, Sizes::show);
  public static final ValueType<Duration> DURATION =
      shaped("^( *[0-9]+(\\.[0-9]+)? *[A-Za-z]+)+$", "a duration with its unit, such as 90s")
          .map(Durations::parse, Durations::show);

  /** Under the longest pacing, ten times such a pause is still within the range of a clock. */
  public static final ValueType<Duration> UP_TO_A_DAY =
      DURATION.require(pause -> pause.compareTo(Duration.ofDays(1)) <= 0, "must be at most 24h");

  /** Measurements are kept by the second, so windows are made of whole ones. */
  public static final ValueType<Duration> SECONDS =
      DURATION.require(time -> time.toNanosPart() == 0, "must be a whole number of seconds");

  public static final ValueType<Duration> SOME_SECONDS =
      SECONDS.require(time -> !time.isZero(), "must be at least 1s");

  /** A percentage, read as a fraction. */
  public static final ValueType<Double> PERCENT =
      shaped("^[0-9.]+ *%$", "a percentage with its sign, such as 2%")
          .map(Numbers::parsePercent, Numbers::showPercent);

  /** Text that an editor checks against a pattern. */
  public static ValueType<String> shaped(String pattern, String what) {
    return TEXT.writtenAs(List.of(JsonSchema.text(pattern, "Write " + what + ".")));
  }

  /** Stands for one of the schema's definitions. */
  public static ValueType<String> defined(String name) {
    return TEXT.writtenAs(List.of(JsonSchema.object("$ref", "#/definitions/" + name)));
  }

  /** Relative to the folder of the workload file. */
  public static ValueType<Path> path(Path home) {
    return TEXT.map(text -> FileNames.resolve(home, text), Path::toString);
  }

  /** The full path of a jar that is there. */
  public static ValueType<String> jar(Path home) {
    return path(home)
        .map(FileNames::requireJar, file -> String.valueOf(Path.of(file).getFileName()));
  }

  public static ValueType<Double> number(long min, long max) {
    return TEXT.map(text -> Numbers.parse(text, min, max).doubleValue(), Numbers::show)
        .writtenAs(JsonSchema.number("number", "minimum", min, max));
  }

  /** A number above zero, which must not be written like 1.500. */
  public static ValueType<Double> amount(long max) {
    return TEXT.require(
            text -> !text.strip().matches("[1-9]\\d{0,2}\\.\\d{3}"),
            "could be thousands or a fraction; write it without the point, or with two decimals")
        .map(number(0, max).parser, Numbers::show)
        .require(amount -> amount > 0, "must be above 0; raise it, or leave it out")
        .writtenAs(JsonSchema.number("number", "exclusiveMinimum", 0, max));
  }

  public static ValueType<Long> wholeLong(long min, long max) {
    return TEXT.map(text -> Numbers.parseWhole(text, min, max), String::valueOf)
        .writtenAs(JsonSchema.number("integer", "minimum", min, max));
  }

  public static ValueType<Integer> whole(int min, int max) {
    return wholeLong(min, max).map(Long::intValue, String::valueOf);
  }

  public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
    return choice(List.of(type.getEnumConstants()), each -> Node.normalKey(each.toString()));
  }

  public static <T> ValueType<T> choice(List<T> options, Function<T, String> word) {
    List<String> words = options.stream().map(word).map(Node::normalKey).toList();
    Function<String, T> parser =
        text -> {
          String wanted = Node.normalKey(text).replace(' ', '-');
          if (!words.contains(wanted)) {
            throw new BadValueException("cannot be '" + text + "'" + Spelling.hint(wanted, words));
          }
          return options.get(words.indexOf(wanted));
        };
    return new ValueType<>(parser, word, JsonSchema.words(words), Map.of());
  }

  public <U> ValueType<U> map(Function<T, U> convert, Function<U, String> print) {
    return new ValueType<>(parser.andThen(convert), print, forms, inner);
  }

  /** This type, or a word such as {@code never} that stands for no value. */
  public ValueType<Optional<T>> or(String word) {
    return map(Optional::of, value -> printer.apply(value.orElseThrow()))
        .or(word, Optional.empty());
  }

  /** This type, or a word that stands for a value. */
  public ValueType<T> or(String word, T meaning) {
    Function<String, T> either =
        text -> {
          try {
            return text.strip().equalsIgnoreCase(word) ? meaning : parser.apply(text);
          } catch (BadValueException e) {
            throw new BadValueException(e.getMessage() + " (it can also be " + word + ")");
          }
        };
    Function<T, String> print = value -> value.equals(meaning) ? word : printer.apply(value);
    return new ValueType<>(either, print, forms, inner)
        .orWrittenAs(JsonSchema.words(List.of(word)));
  }

  public ValueType<T> require(Predicate<T> test, String otherwise) {
    return map(
        value -> {
          BadValueException.require(test.test(value), otherwise);
          return value;
        },
        printer);
  }

  /** A list of this type, for the schema. The parser stays that of one item. */
  public ValueType<T> list() {
    Map<String, Setting<?>> ofItems = new LinkedHashMap<>();
    inner.forEach((path, setting) -> ofItems.put(SettingGroup.ANY + "." + path, setting));
    return new ValueType<>(parser, printer, List.of(JsonSchema.list(forms)), ofItems);
  }

  public ValueType<T> oneOrList() {
    return list().writtenAs(forms).orWrittenAs(list().forms);
  }

  /** This type, or a section of these settings. */
  public ValueType<T> orSection(SettingGroup group) {
    return new ValueType<>(parser, printer, forms, group.byPath()).orWrittenAs(group.form());
  }

  private ValueType<T> orWrittenAs(List<Map<String, Object>> more) {
    return writtenAs(Stream.concat(forms.stream(), more.stream()).toList());
  }

  private ValueType<T> writtenAs(List<Map<String, Object>> others) {
    return new ValueType<>(parser, printer, others, inner);
  }

  /** The value of a command-line option, which is written like a setting. */
  public T parseOption(String option, String text) {
    try {
      return parser.apply(text);
    } catch (BadValueException e) {
      throw new BadInputException(option + " " + e.getMessage());
    }
  }
}

package dev.headroom.plan;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * A kind of value: how its text is read, and how it is shown among the effective settings.
 *
 * @param parser throws {@link BadValueException}
 */
record Kind<T>(Function<String, T> parser, Function<T, String> shower) {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d+(?:_\\d+)*(?:\\.\\d+)?|\\.\\d+)[kK]?");

  static final Kind<String> TEXT = new Kind<>(text -> text, text -> text);

  static final Kind<String> SECRET = new Kind<>(text -> text, text -> Secrets.MASK);

  static final Kind<String> NAME =
      TEXT.require(
          text ->
              !text.isBlank()
                  && text.length() <= 100
                  && text.chars().noneMatch(Character::isISOControl),
          "must be one line of 1 to 100 characters");

  static final Kind<Boolean> BOOLEAN = choice(List.of(true, false), String::valueOf);

  /** Well over the digits of any number that fits. */
  private static final int LONGEST_NUMBER = 60;

  static final Kind<Long> SIZE = new Kind<>(Sizes::parse, Sizes::show);

  static final Kind<Address> ADDRESS = new Kind<>(Address::parse, Address::toString);
  static final Kind<List<Address>> ADDRESSES = new Kind<>(Address::parseAll, List::toString);

  static final Kind<Duration> DURATION = new Kind<>(Durations::parse, Durations::show);

  /** Under the longest pacing, ten times such a pause is still within the range of a clock. */
  static final Kind<Duration> UP_TO_A_DAY =
      DURATION.require(pause -> pause.compareTo(Duration.ofDays(1)) <= 0, "must be at most 24h");

  /** Measurements are filed by the second, so windows are made of whole ones. */
  static final Kind<Duration> SECONDS =
      DURATION.require(
          duration -> duration.toNanosPart() == 0, "must be a whole number of seconds");

  /** A percentage, read as a fraction. The sign is needed because 1 could mean 1% or all. */
  static final Kind<Double> PERCENT =
      new Kind<>(
          text -> {
            String trimmed = text.strip();
            if (!trimmed.endsWith("%")) {
              throw new BadValueException(
                  "must be a percentage with its sign, such as 2%, not '" + text + "'");
            }
            return decimal(trimmed.substring(0, trimmed.length() - 1), 0, 100)
                .movePointLeft(2)
                .doubleValue();
          },
          fraction -> plain(BigDecimal.valueOf(fraction).movePointRight(2)) + "%");

  /** Relative to the folder of the workload file. */
  static Kind<Path> path(Path home) {
    return new Kind<>(text -> FileNames.resolve(home, text), Path::toString);
  }

  /** The full path of one, which is there. */
  static Kind<String> jar(Path home) {
    return new Kind<>(
        text -> {
          Path file = path(home).parser.apply(text);
          try {
            new JarFile(file.toFile()).close();
            return file.toString();
          } catch (IOException e) {
            throw TextFile.problem(
                file, "is no jar that this account can read; name the driver's .jar file");
          }
        },
        file -> String.valueOf(Path.of(file).getFileName()));
  }

  /** With as many decimal places as were written. */
  static Kind<BigDecimal> exact(long min, long max) {
    return new Kind<>(text -> decimal(text, min, max), BigDecimal::toPlainString);
  }

  static Kind<Double> number(long min, long max) {
    return new Kind<>(
        text -> decimal(text, min, max).doubleValue(), value -> plain(BigDecimal.valueOf(value)));
  }

  static Kind<Long> wholeLong(long min, long max) {
    return new Kind<>(
        text -> {
          BigDecimal value = decimal(text, min, max);
          // 15.000 is fifteen to some and fifteen thousand to others.
          if (value.scale() > 0) {
            throw new BadValueException("must be a whole number without a point, not " + text);
          }
          return value.longValueExact();
        },
        String::valueOf);
  }

  static Kind<Integer> whole(int min, int max) {
    return new Kind<>(wholeLong(min, max).parser.andThen(Long::intValue), String::valueOf);
  }

  static <E extends Enum<E>> Kind<E> choice(Class<E> type) {
    return choice(
        List.of(type.getEnumConstants()), constant -> Node.normalKey(constant.toString()));
  }

  static <T> Kind<T> choice(List<T> options, Function<T, String> word) {
    List<String> words = options.stream().map(word).map(Node::normalKey).toList();
    return new Kind<>(
        text -> {
          String wanted = Node.normalKey(text).replace(' ', '-');
          if (!words.contains(wanted)) {
            throw new BadValueException("cannot be '" + text + "'" + Spelling.hint(wanted, words));
          }
          return options.get(words.indexOf(wanted));
        },
        word);
  }

  /** This kind, or a word such as {@code never} that stands for no value. */
  Kind<Optional<T>> or(String word) {
    return new Kind<Optional<T>>(
            parser.andThen(Optional::of), value -> shower.apply(value.orElseThrow()))
        .or(word, Optional.empty());
  }

  /** This kind, or a word that stands for a value. */
  Kind<T> or(String word, T meaning) {
    return new Kind<>(
        text -> {
          try {
            return text.strip().equalsIgnoreCase(word) ? meaning : parser.apply(text);
          } catch (BadValueException e) {
            throw new BadValueException(e.getMessage() + " (it can also be " + word + ")");
          }
        },
        value -> value.equals(meaning) ? word : shower.apply(value));
  }

  /** This kind, unless its text is of a form that could mean something else. */
  Kind<T> refusing(String form, String why) {
    return new Kind<>(
        TEXT.require(text -> !text.strip().matches(form), why).parser.andThen(parser), shower);
  }

  Kind<T> require(Predicate<T> test, String otherwise) {
    return new Kind<>(
        text -> {
          T value = parser.apply(text);
          if (!test.test(value)) {
            throw new BadValueException(otherwise);
          }
          return value;
        },
        shower);
  }

  private static BigDecimal decimal(String text, long min, long max) {
    String trimmed = text.strip();
    if (trimmed.length() > LONGEST_NUMBER || !NUMBER.matcher(trimmed).matches()) {
      throw new BadValueException(
          "must be a number, not '"
              + text
              + "'"
              + (trimmed.contains(",") ? "; a comma is ambiguous, so write 0.5 or 15000" : ""));
    }
    BigDecimal value = new BigDecimal(trimmed.replaceAll("[_kK]", ""));
    if (Character.isLetter(trimmed.charAt(trimmed.length() - 1))) {
      value = value.movePointRight(3);
    }
    if (value.compareTo(BigDecimal.valueOf(min)) < 0
        || value.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new BadValueException("must be from " + min + " to " + max + ", not " + text);
    }
    return value;
  }

  private static String plain(BigDecimal value) {
    return value.stripTrailingZeros().toPlainString();
  }
}

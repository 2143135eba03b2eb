package dev.headroom.text;

import static dev.headroom.text.BadValueException.require;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a spreadsheet's locale has written the cells of a column. */
public enum CsvFormat {
  AUTO,
  TEXT,
  /** 1.234,5 and 1 234,5. */
  DECIMAL_COMMA,
  /** 1,234.5. */
  DECIMAL_POINT,
  /** A date that ends with its year, such as 25/03/2024. */
  DMY,
  MDY;

  private static final Predicate<String> WITH_COMMA =
      Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}([.\\p{Z}]\\d{3})+)(,\\d+)?").asMatchPredicate();
  private static final Predicate<String> WITH_POINT =
      Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?").asMatchPredicate();
  private static final Pattern DATE =
      Pattern.compile("(\\d{1,2})([-./])(\\d{1,2})\\2(\\d{4}|\\d{2})([ T]\\d.*)?");

  /** Throws {@link BadValueException}. */
  public static CsvFormat named(String text) {
    List<String> words = Stream.of(values()).map(Figures::word).toList();
    String word = Csv.header(text).replace('_', '-');
    require(
        words.contains(word), "the format cannot be '" + text + "'" + Spelling.hint(word, words));
    return values()[words.indexOf(word)];
  }

  public static boolean isNumber(String cell) {
    return WITH_COMMA.or(WITH_POINT).test(cell);
  }

  public boolean fitsAll(List<String> cells) {
    return !cells.isEmpty() && cells.stream().allMatch(cell -> plain(cell).isPresent());
  }

  /** As a server reads it; empty if the cell is not in this format. */
  public Optional<String> plain(String cell) {
    return switch (this) {
      case AUTO, TEXT -> Optional.of(cell);
      case DECIMAL_COMMA ->
          Optional.of(cell)
              .filter(WITH_COMMA)
              .map(it -> it.replaceAll("[.\\p{Z}]", "").replace(',', '.'));
      case DECIMAL_POINT -> Optional.of(cell).filter(WITH_POINT).map(it -> it.replace(",", ""));
      case DMY, MDY -> Optional.of(DATE.matcher(cell)).filter(Matcher::matches).flatMap(this::date);
    };
  }

  /** With its year first, and its time as it was. */
  private Optional<String> date(Matcher parts) {
    int year = Integer.parseInt(parts.group(4));
    try {
      LocalDate date =
          LocalDate.of(
              year < 70 ? 2000 + year : year < 100 ? 1900 + year : year,
              Integer.parseInt(parts.group(this == DMY ? 3 : 1)),
              Integer.parseInt(parts.group(this == DMY ? 1 : 3)));
      return Optional.of(date + requireNonNullElse(parts.group(5), ""));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}

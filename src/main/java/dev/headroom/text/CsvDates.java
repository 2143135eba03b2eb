package dev.headroom.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The orders of a date that ends with its year, such as 04/03/2024. */
public enum CsvDates {
  DMY,
  MDY;

  private static final Pattern DATE =
      Pattern.compile("(\\d{1,2})([-./])(\\d{1,2})\\2(\\d{4}|\\d{2})([ T]\\d.*)?");

  /** With its year first, and its time as it was; empty if it is no date in this order. */
  public Optional<String> plain(String cell) {
    Matcher parts = DATE.matcher(cell);
    if (!parts.matches()) {
      return Optional.empty();
    }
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

  /** Those in which every cell is a date. */
  public static List<CsvDates> ordersOf(List<String> cells) {
    return Stream.of(values())
        .filter(
            order ->
                !cells.isEmpty() && cells.stream().allMatch(cell -> order.plain(cell).isPresent()))
        .toList();
  }
}

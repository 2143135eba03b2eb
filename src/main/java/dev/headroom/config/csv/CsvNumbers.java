package dev.headroom.config.csv;

import static java.util.function.Predicate.not;

import dev.headroom.text.BadValueException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Rewrites a column of numbers from a spreadsheet's locale into what a server reads. */
final class CsvNumbers {
  /** 1.234,5 and 1 234,5. */
  private static final Predicate<String> WITH_COMMA =
      Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}([.\\p{Z}]\\d{3})+)(,\\d+)?").asMatchPredicate();

  /** 1,234.5. */
  private static final Predicate<String> WITH_POINT =
      Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?").asMatchPredicate();

  private CsvNumbers() {}

  static boolean isNumber(String cell) {
    return WITH_COMMA.test(cell) || WITH_POINT.test(cell);
  }

  /**
   * A column that holds anything but numbers is left as it is. Throws {@link BadValueException}
   * rather than guess.
   *
   * @param semicolons whether they part the fields, as they do where the comma is decimal
   */
  static List<String> plain(List<String> column, boolean semicolons) {
    List<String> cells = column.stream().filter(not(String::isEmpty)).toList();
    Optional<String> doubtful =
        cells.stream()
            .filter(cell -> cell.contains(",") || (semicolons && cell.contains(".")))
            .findFirst();
    if (doubtful.isEmpty() || !cells.stream().allMatch(CsvNumbers::isNumber)) {
      return column;
    }
    boolean comma = cells.stream().allMatch(WITH_COMMA);
    boolean point = cells.stream().allMatch(WITH_POINT);
    if (comma && (!point || (semicolons && doubtful.get().contains(",")))) {
      return column.stream()
          .map(cell -> cell.replaceAll("[.\\p{Z}]", "").replace(',', '.'))
          .toList();
    }
    if (point && !comma) {
      return column.stream().map(cell -> cell.replace(",", "")).toList();
    }
    throw new BadValueException(
        (comma
                ? "has numbers such as " + doubtful.get() + " that can be read in two ways"
                : "mixes decimal commas and points")
            + "; save them with a point for decimals, no separator for thousands, and commas between the fields");
  }
}

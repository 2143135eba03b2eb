package dev.headroom.config.model.custom;

import static dev.headroom.text.CsvFormat.DECIMAL_COMMA;
import static dev.headroom.text.CsvFormat.DECIMAL_POINT;
import static java.util.function.Predicate.not;

import dev.headroom.text.BadValueException;
import dev.headroom.text.CsvFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column of a CSV file, in the forms that a server may need. {@code 3,7} is a number for one
 * column of a table and a list for another, so the statement decides.
 *
 * @param plain as a server reads numbers and dates; as written if they are neither
 * @param preferPlain for a server that does not tell which it wants
 */
public record CsvColumn(Kind kind, List<String> written, List<String> plain, boolean preferPlain) {
  public enum Kind {
    /** There is one form only. */
    SETTLED,
    NUMBERS,
    DATES,
    /** Such as 1,234, which is two numbers. */
    AMBIGUOUS_NUMBERS,
    AMBIGUOUS_DATES
  }

  static CsvColumn guess(List<String> written, char delimiter) {
    List<String> cells = written.stream().filter(not(String::isEmpty)).toList();
    // Semicolons part the fields where the comma is decimal, and a point is then in doubt too.
    Optional<String> doubtful =
        cells.stream()
            .filter(cell -> cell.contains(",") || (delimiter == ';' && cell.contains(".")))
            .findFirst();
    if (doubtful.isPresent() && cells.stream().allMatch(CsvFormat::isNumber)) {
      boolean comma = DECIMAL_COMMA.fitsAll(cells);
      boolean point = DECIMAL_POINT.fitsAll(cells);
      if (comma && (!point || (delimiter == ';' && doubtful.get().contains(",")))) {
        boolean preferPlain = delimiter != ',' || lookFormatted(cells);
        return new CsvColumn(Kind.NUMBERS, written, rewrite(written, DECIMAL_COMMA), preferPlain);
      }
      return point && !comma
          ? new CsvColumn(Kind.NUMBERS, written, rewrite(written, DECIMAL_POINT), true)
          : new CsvColumn(Kind.AMBIGUOUS_NUMBERS, written, written, false);
    }
    List<List<String>> dates =
        Stream.of(CsvFormat.DMY, CsvFormat.MDY)
            .filter(order -> order.fitsAll(cells))
            .map(order -> rewrite(written, order))
            .distinct()
            .toList();
    return switch (dates.size()) {
      case 0 -> settled(written);
      case 1 -> new CsvColumn(Kind.DATES, written, dates.get(0), false);
      default -> new CsvColumn(Kind.AMBIGUOUS_DATES, written, written, false);
    };
  }

  /** Whether the cells have one number of decimals, or both separators, as lists seldom do. */
  private static boolean lookFormatted(List<String> cells) {
    Stream<Integer> decimals =
        cells.stream().map(cell -> cell.contains(",") ? cell.length() - cell.lastIndexOf(',') : -1);
    return cells.stream().anyMatch(cell -> cell.contains(",") && cell.contains("."))
        || (cells.size() > 2 && decimals.distinct().count() == 1);
  }

  static CsvColumn settled(List<String> cells) {
    return new CsvColumn(Kind.SETTLED, cells, cells, false);
  }

  static List<String> rewrite(List<String> cells, CsvFormat format) {
    List<String> plain = new ArrayList<>();
    for (String cell : cells) {
      Optional<String> read = cell.isEmpty() ? Optional.of("") : format.plain(cell);
      if (read.isEmpty()) {
        throw new BadValueException(
            "has a cell in row %s of its data that is not in that format; correct it, or name another format"
                .formatted(plain.size() + 1));
      }
      plain.add(read.get());
    }
    return plain;
  }
}

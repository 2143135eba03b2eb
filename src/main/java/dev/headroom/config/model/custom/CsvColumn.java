package dev.headroom.config.model.custom;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.headroom.text.BadValueException;
import dev.headroom.text.CsvDates;
import dev.headroom.text.CsvNumbers;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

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

  /** Throws {@link BadValueException} for a cell that is not in the format. */
  public static CsvColumn of(CsvTable table, String name, Param.Csv.Format format) {
    List<String> written = requireNonNull(table.columns().get(name));
    return switch (format) {
      case AUTO -> guess(written, table.delimiter());
      case TEXT -> settled(written);
      case DECIMAL_COMMA -> settled(rewrite(written, CsvNumbers.Style.DECIMAL_COMMA::plain));
      case DECIMAL_POINT -> settled(rewrite(written, CsvNumbers.Style.DECIMAL_POINT::plain));
      case DMY -> settled(rewrite(written, CsvDates.DMY::plain));
      case MDY -> settled(rewrite(written, CsvDates.MDY::plain));
    };
  }

  private static CsvColumn guess(List<String> written, char delimiter) {
    List<String> cells = written.stream().filter(not(String::isEmpty)).toList();
    if (CsvNumbers.needRewriting(cells, delimiter == ';')) {
      return CsvNumbers.styleOf(cells, delimiter == ';')
          .map(
              style ->
                  new CsvColumn(
                      Kind.NUMBERS,
                      written,
                      rewrite(written, style::plain),
                      delimiter != ','
                          || style == CsvNumbers.Style.DECIMAL_POINT
                          || CsvNumbers.lookFormatted(cells)))
          .orElse(new CsvColumn(Kind.AMBIGUOUS_NUMBERS, written, written, false));
    }
    List<List<String>> dates =
        CsvDates.ordersOf(cells).stream()
            .map(order -> rewrite(written, order::plain))
            .distinct()
            .toList();
    return switch (dates.size()) {
      case 0 -> settled(written);
      case 1 -> new CsvColumn(Kind.DATES, written, dates.get(0), false);
      default -> new CsvColumn(Kind.AMBIGUOUS_DATES, written, written, false);
    };
  }

  private static CsvColumn settled(List<String> cells) {
    return new CsvColumn(Kind.SETTLED, cells, cells, false);
  }

  private static List<String> rewrite(
      List<String> cells, Function<String, Optional<String>> plain) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            row ->
                cells.get(row).isEmpty()
                    ? ""
                    : plain
                        .apply(cells.get(row))
                        .orElseThrow(
                            () ->
                                new BadValueException(
                                    "has a cell in row "
                                        + (row + 1)
                                        + " of its data that is not in that format; correct it, or name another format")))
        .toList();
  }
}

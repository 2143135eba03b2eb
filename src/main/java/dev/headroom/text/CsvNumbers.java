package dev.headroom.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers as a spreadsheet's locale writes them. */
public final class CsvNumbers {
  public enum Style {
    /** 1.234,5 and 1 234,5. */
    DECIMAL_COMMA("[-+]?(\\d+|[1-9]\\d{0,2}([.\\p{Z}]\\d{3})+)(,\\d+)?"),
    /** 1,234.5. */
    DECIMAL_POINT("[-+]?(\\d+|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?");

    private final Pattern pattern;

    Style(String pattern) {
      this.pattern = Pattern.compile(pattern);
    }

    /** As a server reads it; empty if it is no number in this style. */
    public Optional<String> plain(String cell) {
      return Optional.of(cell)
          .filter(pattern.asMatchPredicate())
          .map(
              number ->
                  this == DECIMAL_POINT
                      ? number.replace(",", "")
                      : number.replaceAll("[.\\p{Z}]", "").replace(',', '.'));
    }
  }

  private CsvNumbers() {}

  public static boolean isNumber(String cell) {
    return Stream.of(Style.values()).anyMatch(style -> style.plain(cell).isPresent());
  }

  /**
   * Whether the cells are all numbers that a server would misread or refuse.
   *
   * @param semicolons whether they part the fields, as they do where the comma is decimal
   */
  public static boolean needRewriting(List<String> cells, boolean semicolons) {
    return doubtful(cells, semicolons).isPresent() && cells.stream().allMatch(CsvNumbers::isNumber);
  }

  /** Of cells that need rewriting; empty rather than a guess. */
  public static Optional<Style> styleOf(List<String> cells, boolean semicolons) {
    boolean comma = cells.stream().allMatch(cell -> Style.DECIMAL_COMMA.plain(cell).isPresent());
    boolean point = cells.stream().allMatch(cell -> Style.DECIMAL_POINT.plain(cell).isPresent());
    if (comma && (!point || (semicolons && doubtful(cells, true).orElseThrow().contains(",")))) {
      return Optional.of(Style.DECIMAL_COMMA);
    }
    return point && !comma ? Optional.of(Style.DECIMAL_POINT) : Optional.empty();
  }

  /** Whether they have the same number of decimals, or both separators, as lists seldom do. */
  public static boolean lookFormatted(List<String> cells) {
    return cells.stream().anyMatch(cell -> cell.contains(",") && cell.contains("."))
        || (cells.size() > 2
            && cells.stream()
                    .map(cell -> cell.contains(",") ? cell.length() - cell.lastIndexOf(',') : -1)
                    .distinct()
                    .count()
                == 1);
  }

  private static Optional<String> doubtful(List<String> cells, boolean semicolons) {
    return cells.stream()
        .filter(cell -> cell.contains(",") || (semicolons && cell.contains(".")))
        .findFirst();
  }
}

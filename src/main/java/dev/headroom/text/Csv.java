package dev.headroom.text;

import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes rows that a spreadsheet opens as they are meant. */
public final class Csv {
  private Csv() {}

  /** One line. Null is an empty cell. */
  public static String row(List<? extends @Nullable Object> cells) {
    return CSVFormat.RFC4180.format(cells.stream().map(Csv::text).toArray()) + "\n";
  }

  public static String text(@Nullable Object cell) {
    if (cell instanceof Double number) {
      return Numbers.show(number);
    }
    if (cell instanceof Enum<?> constant) {
      return Figures.word(constant);
    }
    // The apostrophe stops a spreadsheet from running a name as a formula.
    return cell instanceof String text && text.matches("(?s)\\s*[=+\\-@].*")
        ? "'" + text
        : Objects.toString(cell, "");
  }
}

package dev.headroom.text;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Rows that a spreadsheet opens as they are meant, and the names of its columns. */
public final class Csv {
  private static final Predicate<String> IS_FOOTER =
      Pattern.compile(
              "(?i)\\(\\d+ \\p{L}[\\p{L}() ]*\\)|\\d+ rows? (in set|selected|affected|returned)\\b.*|completion time: .*")
          .asMatchPredicate();

  private Csv() {}

  /** Whether a line is what a database's own client prints under a result. */
  public static boolean isFooter(String line) {
    return IS_FOOTER.test(line);
  }

  /** Headers match in any case, with spaces, underscores or hyphens. */
  public static String header(String written) {
    String trimmed = CharMatcher.whitespace().trimFrom(written);
    return trimmed.toLowerCase(Locale.ROOT).replaceAll("[\\s\\p{Z}_-]+", "_");
  }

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

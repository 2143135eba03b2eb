package dev.headroom.importer.traffic;

import dev.headroom.sql.Words;
import dev.headroom.statementlog.Line;
import dev.headroom.text.BadInputException;
import dev.headroom.text.Figures;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Counts the places in one file at which statements are cut or missing. Not thread-safe. */
final class Damage {
  private static final int MANY = 5;
  private static final double SHARE_OF_MANY = 0.02;
  private static final double SHARE_OF_FEW = 0.25;
  private static final int LONGEST_SHOWN = 120;
  private static final Pattern MAY_BE_VALUE = Pattern.compile("[^ \t\\[\\](){}<>:|,=.#;/-]++");
  private static final Set<String> KEYWORDS =
      Words.set(
          "select insert update delete into values set from where and or join on order group by limit log statement query event suppressed messages truncated stdout stderr");

  enum Kind {
    UNPLACED_LINE("Headroom cannot place this line, so the statement before it may be cut short"),
    LOST_ENTRIES("Statements are missing or unreadable at this line"),
    CUT_STATEMENT("The statement that starts on this line is cut short");

    final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  private record Place(Kind kind, Line line) {}

  private @Nullable Place first;
  private long places;
  private long entries;
  private boolean linesLost;

  void entry() {
    entries++;
  }

  void add(Kind kind, Line line) {
    first = first == null ? new Place(kind, line) : first;
    places++;
    linesLost |= kind != Kind.LOST_ENTRIES;
  }

  /** Whether any file so far has lost lines inside a statement, and so may have lost more. */
  boolean linesLost() {
    return linesLost;
  }

  /** With many such places, the statements that look whole cannot be trusted either. */
  void endFile(Path file) {
    if (first != null && places > (places < MANY ? SHARE_OF_FEW : SHARE_OF_MANY) * entries) {
      throw new BadInputException(
          ("%s:%s: %s:%n  %s%nWords are shown as x, and numbers as 0. The file has %s like this, in %s."
                  + " Part of a statement could change the wrong rows, so no workload is written."
                  + " Import the server's own log file, or an export that is not filtered, shortened or reformatted.")
              .formatted(
                  file,
                  first.line().number(),
                  first.kind().description,
                  masked(first.line()),
                  Figures.count(places, "place"),
                  Figures.count(entries, "statement")));
    }
    first = null;
    places = 0;
    entries = 0;
  }

  /** A line's form: 0 for each number, x for each word but a keyword, and nothing after a quote. */
  private static String masked(Line line) {
    String start = StringUtils.left(line.text(), 10 * LONGEST_SHOWN).lines().findFirst().orElse("");
    int quote = StringUtils.indexOfAny(start, "'\"`$");
    String masked =
        MAY_BE_VALUE
            .matcher(quote < 0 ? start : start.substring(0, quote))
            .replaceAll(word -> masked(word.group()));
    return StringUtils.abbreviate(
        masked.replace("\t", "\\t") + (quote < 0 ? "" : "'..."), LONGEST_SHOWN);
  }

  private static String masked(String word) {
    return KEYWORDS.contains(word.toLowerCase(Locale.ROOT))
        ? word
        : StringUtils.isNumeric(word) ? "0" : "x";
  }
}

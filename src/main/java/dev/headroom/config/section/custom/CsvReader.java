package dev.headroom.config.section.custom;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Csv;
import dev.headroom.text.CsvFormat;
import dev.headroom.text.Spelling;
import dev.headroom.text.TextFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.io.function.Uncheck;

/** Reads a CSV file as people save it. Throws {@link BadValueException}. */
record CsvReader(Path file, String text, String delimiters) {
  private static final int MOST_MEGABYTES = 32;

  /** How far down the header may be, under titles and notes. */
  private static final int HEADER_ROWS = 20;

  private static final String DELIMITERS = ",;\t|";

  /** A character that no text file has. */
  private static final char NO_DELIMITER = 0;

  /** What Excel understands as a first line. */
  private static final Pattern DECLARED = Pattern.compile("(?i)sep=(.)(?=\\R)");

  private static final Predicate<String> IS_TOTAL =
      Pattern.compile(
              "(?iu)(grand |sub-?)?(totals?|sum|average|summe|gesamt|totale|totaal|suma|somme|итого|合計|合计):?")
          .asMatchPredicate();

  private record Row(long line, List<String> cells) {
    boolean hasNumberAt(int column) {
      return column < cells.size() && CsvFormat.isNumber(cells.get(column));
    }
  }

  private record Header(char delimiter, Row row) {
    List<String> names() {
      return row.cells().stream().map(Csv::header).toList();
    }
  }

  /** The wanted names are as {@link Csv#header} gives them. */
  static CsvTable read(Path file, Set<String> wanted) {
    String text = TextFile.read(file, MOST_MEGABYTES, "draw from a sample of its rows");
    Matcher declared = DECLARED.matcher(text);
    return declared.lookingAt()
        ? new CsvReader(file, text.substring(declared.end()), declared.group(1)).table(wanted)
        : new CsvReader(file, text, DELIMITERS).table(wanted);
  }

  private CsvTable table(Set<String> wanted) {
    Header header = header(wanted);
    List<Row> rows = body(header);
    Map<String, List<String>> columns = new TreeMap<>();
    for (String name : wanted) {
      int index = header.names().indexOf(name);
      if (header.names().lastIndexOf(name) != index) {
        throw problem("has two columns named " + name + "; rename one");
      }
      columns.put(name, rows.stream().map(row -> row.cells().get(index)).toList());
    }
    return new CsvTable(file.toString(), rows.size(), columns, header.delimiter());
  }

  /** The first of the widest rows that have the wanted names. */
  private Header header(Set<String> wanted) {
    List<Header> candidates = new ArrayList<>();
    for (char delimiter : Lists.charactersOf(delimiters)) {
      firstRows(delimiter).forEach(row -> candidates.add(new Header(delimiter, row)));
    }
    Comparator<Header> byWidth = Comparator.comparingInt(each -> each.names().size());
    Header best =
        candidates.stream()
            .filter(each -> each.names().containsAll(wanted))
            .max(byWidth.thenComparingLong(each -> filled(each.row())))
            .orElseThrow(() -> noHeader(candidates, wanted));
    // With one column, a comma is part of a value.
    return best.names().size() == 1 ? new Header(NO_DELIMITER, best.row()) : best;
  }

  private static long filled(Row row) {
    return Math.min(2, row.cells().stream().filter(cell -> !cell.isEmpty()).count());
  }

  /**
   * The message quotes no cell unless it is nearly a wanted name, since a first row may be data.
   */
  private BadValueException noHeader(List<Header> candidates, Set<String> wanted) {
    Set<String> seen = new LinkedHashSet<>();
    candidates.forEach(each -> seen.addAll(each.names()));
    seen.remove("");
    String missing =
        String.join(" and ", seen.containsAll(wanted) ? wanted : Sets.difference(wanted, seen));
    return problem(
        "has no column "
            + missing
            + Spelling.hint(missing, seen, "its first row must name the columns"));
  }

  /** As many rows as can be read, since the delimiter may be the wrong one. */
  private List<Row> firstRows(char delimiter) {
    List<Row> rows = new ArrayList<>();
    try {
      rows(delimiter).limit(HEADER_ROWS).forEach(rows::add);
      return rows;
    } catch (UncheckedIOException e) {
      return rows;
    }
  }

  private List<Row> body(Header header) {
    List<Row> rows;
    try {
      rows = rows(header.delimiter()).filter(row -> row.line() > header.row().line()).toList();
    } catch (UncheckedIOException e) {
      throw problem(
          "has a quote out of place: " + requireNonNullElse(e.getCause(), e).getMessage());
    }
    while (!rows.isEmpty()
        && filled(rows.get(rows.size() - 1)) == 1
        && Csv.isFooter(rows.get(rows.size() - 1).cells().get(0))) {
      rows = rows.subList(0, rows.size() - 1);
    }
    int width = header.names().size();
    for (Row row : rows) {
      if (row.cells().size() < width
          || row.cells().stream().skip(width).anyMatch(not(String::isEmpty))) {
        throw problem(
            "has %s fields on line %s and %s in its header; put quotes around a value that holds a '%s', and give every row all its fields"
                .formatted(row.cells().size(), row.line(), width, header.delimiter()));
      }
    }
    if (rows.isEmpty()) {
      throw problem("has no rows under its header; add some");
    }
    refuseTrimmings(rows);
    return rows;
  }

  /** What a spreadsheet has above and below its data would be drawn as one more row. */
  private void refuseTrimmings(List<Row> rows) {
    Row first = rows.get(0);
    Row last = rows.get(rows.size() - 1);
    List<String> said = last.cells().stream().filter(not(String::isEmpty)).toList();
    if (IS_TOTAL.test(said.get(0))
        && (last.cells().contains("")
            || (said.size() > 1
                && said.stream().skip(1).allMatch(cell -> cell.matches(".*\\d.*"))))) {
      throw problem(
          "has a total on line " + last.line() + "; remove that row, or move it up if it is data");
    }
    List<Row> rest = rows.subList(1, rows.size());
    if (rest.size() > 1
        && first.cells().stream().noneMatch(CsvFormat::isNumber)
        && IntStream.range(0, first.cells().size())
            .filter(column -> !first.cells().get(column).isEmpty())
            .anyMatch(column -> rest.stream().allMatch(row -> row.hasNumberAt(column)))) {
      throw problem(
          "has words above its numbers on line %s, like units or a second header; remove that row, or move it down if it is data"
              .formatted(first.line()));
    }
  }

  /** The rows that are not blank, each with the line that it ends on. */
  private Stream<Row> rows(char delimiter) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    CSVParser parser = Uncheck.get(() -> CSVParser.parse(text, format));
    return parser.stream()
        .map(record -> record.stream().map(CharMatcher.whitespace()::trimFrom).toList())
        .map(cells -> new Row(parser.getCurrentLineNumber(), cells))
        .filter(row -> filled(row) > 0);
  }

  private BadValueException problem(String what) {
    return TextFile.problem(file, what);
  }
}

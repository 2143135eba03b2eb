package dev.headroom.importer.traffic;

import static dev.headroom.statementlog.engine.KnownLogs.ENGINES;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.StatisticsColumns;
import dev.headroom.text.BadInputException;
import dev.headroom.text.BadValueException;
import dev.headroom.text.Csv;
import dev.headroom.text.Figures;
import dev.headroom.text.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/**
 * A file with a server's statistics on its statements, as a client or a spreadsheet saves it.
 * Throws {@link BadInputException}.
 *
 * @param line that of the header, from 0
 */
record StatisticsExport(
    Path file,
    EngineLogs engine,
    StatisticsColumns columns,
    char delimiter,
    int line,
    List<String> names) {
  private static final int MOST_MEGABYTES = 100;
  private static final int HEAD_LINES = 20;
  private static final int HEAD_CHARACTERS = 20_000;
  private static final String AS_CSV = "export it again as CSV, with its header";

  /** An empty row, or the line that a client draws through its table. */
  private static final Predicate<String> IS_RULE =
      Pattern.compile("[-+=:\\s\\u2500-\\u257f]*+").asMatchPredicate();

  /** It has none of the server's ids, since a spreadsheet rounds those. */
  record Identity(String database, String text) {}

  /** {@code rows} may be NaN. {@code atEnd} is whether the file stops in the statement's text. */
  record Row(long calls, double rows, boolean atEnd) {
    Row plus(Row other) {
      return new Row(calls + other.calls, rows + other.rows, atEnd || other.atEnd);
    }
  }

  /** Empty if the file is no such export. */
  static Optional<StatisticsExport> of(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (LogText text = LogText.open(Files.newInputStream(file))) {
      List<String> lines =
          StringUtils.left(text.head(), HEAD_CHARACTERS).lines().limit(HEAD_LINES).toList();
      Optional<StatisticsExport> export = withHeaderIn(lines, file);
      // The log of a monitored server has these names too, in a query.
      return export.isPresent() && isLog(lines.subList(0, export.get().line + 1))
          ? Optional.empty()
          : export;
    } catch (IOException | UncheckedIOException e) {
      // The reader of logs tells what is wrong with it.
      return Optional.empty();
    }
  }

  private static boolean isLog(List<String> lines) {
    String text = String.join("\n", lines);
    return ENGINES.stream()
        .flatMap(engine -> engine.formats().stream())
        .anyMatch(format -> format.sign().matcher(text).find());
  }

  private static Optional<StatisticsExport> withHeaderIn(List<String> lines, Path file) {
    for (int line = 0; line < lines.size(); line++) {
      for (char delimiter : Lists.charactersOf(",;\t|│")) {
        List<String> names =
            Splitter.on(delimiter).splitToList(lines.get(line)).stream()
                .map(name -> Csv.header(StringUtils.strip(name, "\" ")))
                .toList();
        for (EngineLogs engine : ENGINES) {
          StatisticsColumns columns = engine.statistics().orElse(null);
          if (columns != null
              && names.contains(columns.text())
              && names.contains(columns.calls())) {
            return Optional.of(new StatisticsExport(file, engine, columns, delimiter, line, names));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** For the start of a file that is neither a log nor such a table. */
  static Optional<String> mistake(String head) {
    String start = StringUtils.left(head, HEAD_CHARACTERS);
    Predicate<String> has = name -> Pattern.compile("(?i)\\b" + name + "\\b").matcher(start).find();
    return ENGINES.stream()
        .flatMap(engine -> engine.statistics().stream())
        .filter(columns -> has.test(columns.calls()))
        .findFirst()
        .map(
            columns ->
                "If it is an export of %s, it must be a table with the columns %s and %s; %s"
                    .formatted(columns.title(), columns.text(), columns.calls(), AS_CSV));
  }

  /** The columns that it may lack, and has. */
  List<String> optionalColumns() {
    return Stream.concat(Stream.of(columns.database(), columns.topLevel()), columns.rows().stream())
        .filter(this::has)
        .toList();
  }

  boolean has(String column) {
    return !column.isEmpty() && names.contains(column);
  }

  Map<Identity, Row> rows() {
    String whole = text();
    List<String> lines = whole.lines().toList();
    boolean stopsInText =
        CharMatcher.noneOf("\r\n\"").matches(whole.charAt(whole.length() - 1))
            && names.indexOf(columns.text()) == names.size() - 1;
    String body = String.join("\n", lines.subList(line + 1, lines.size()));
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreEmptyLines(false).get();
    Map<Identity, Row> rows = new LinkedHashMap<>();
    long number = line + 2L;
    try (CSVParser parser = CSVParser.parse(body, format)) {
      boolean ended = false;
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(String::strip).toList();
        ended |= Csv.isFooter(String.join("", cells));
        if (!cells.stream().allMatch(IS_RULE) && !(ended && cells.size() == 1)) {
          add(cells, number, stopsInText && number == lines.size(), rows);
        }
        number = line + 2 + parser.getCurrentLineNumber();
      }
      return rows;
    } catch (IOException | UncheckedIOException e) {
      throw problem(number, "a quote is out of place");
    }
  }

  /** Unlike a log it must be clean text, or one statement would differ between two exports. */
  private String text() {
    try {
      BadValueException.require(!file.toString().matches("(?is).*\\.gz"), "is gzipped; unpack it");
      return TextFile.contents(file, MOST_MEGABYTES, "export only one database", "check its name");
    } catch (BadValueException e) {
      throw new BadInputException(file + " " + e.getMessage());
    }
  }

  private void add(List<String> cells, long number, boolean atEnd, Map<Identity, Row> rows) {
    // Without quotes, a statement's first line would pass for all of it.
    if (cells.size() < names.size()
        || !cells.stream().skip(names.size()).allMatch(String::isEmpty)) {
      throw problem(
          number,
          "this row has %s and the header has %s, as when a statement with a line break or a separator has no quotes"
              .formatted(Figures.count(cells.size(), "field"), names.size()));
    }
    String text = unescaped(cell(cells, columns.text()));
    if (!text.isEmpty() && !cell(cells, columns.topLevel()).matches("(?i)f|false")) {
      double found =
          names.containsAll(columns.rows())
              ? columns.rows().stream().mapToDouble(name -> count(cells, name, number)).sum()
              : Double.NaN;
      rows.merge(
          new Identity(cell(cells, columns.database()), text),
          new Row(count(cells, columns.calls(), number), found, atEnd),
          Row::plus);
    }
  }

  private String cell(List<String> cells, String column) {
    return has(column) ? cells.get(names.indexOf(column)) : "";
  }

  /**
   * COPY's text format and mariadb --batch write a line break as \n, and a comment before it would
   * swallow the rest. The server has taken out the strings, which alone have other backslashes.
   */
  private static String unescaped(String text) {
    return StringUtils.replaceEach(
            text,
            new String[] {"\\\\", "\\r\\n", "\\n", "\\r", "\\t"},
            new String[] {"\\", "\n", "\n", "\n", "\t"})
        .strip();
  }

  private long count(List<String> cells, String column, long number) {
    String cell = cell(cells, column);
    Long count =
        Longs.tryParse(
            cell.matches("\\d{1,3}([.,'’\\p{Z}]\\d{3})+")
                ? cell.replaceAll("\\D", "")
                : cell.replaceFirst("[.,]0{1,2}$", ""));
    if (count == null || count < 0) {
      throw problem(
          number,
          cell.isEmpty()
              ? column + " is empty, as when a client prints a statement on several lines"
              : column + " is not a whole number with all its digits");
    }
    return count;
  }

  private BadInputException problem(long number, String what) {
    return new BadInputException("%s:%s: %s; %s".formatted(file, number, what, AS_CSV));
  }
}

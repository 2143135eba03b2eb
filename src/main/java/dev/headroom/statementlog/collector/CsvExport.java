package dev.headroom.statementlog.collector;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogFormat;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.Timestamps;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.ProxyReader;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A log inside CSV, as the clouds' consoles export it. A header names the column of the text. */
record CsvExport(char delimiter, List<ExportFields.@Nullable Field> columns) implements Container {
  /** The start of a row, which is a time in none of the servers' own forms. */
  static final Pattern ROW =
      Pattern.compile(
          "(?:EVENTS\t|\"?)(?:\\d{13}\"?[,;\t]|\\d{4}-\\d\\d-\\d\\dT[\\d:.]++Z\"?[,;])");

  private static final String NAME = "\"?[\\p{L}@_][\\p{L}\\w .@\\[\\]-]*+\"?";
  private static final Pattern HEADER =
      Pattern.compile("(?m)^" + NAME + "(?:([,;])" + NAME + ")++$");
  private static final int HEADER_CHARACTERS = 4_000;
  private static final int SAMPLE_ROWS = 6;

  static Optional<Container> of(String head) {
    String header = StringUtils.substringBefore(head.stripLeading(), '\n').replace("\"", "");
    for (char delimiter : ",;\t".toCharArray()) {
      List<ExportFields.@Nullable Field> columns =
          Stream.of(StringUtils.splitPreserveAllTokens(header, delimiter))
              .map(ExportFields::named)
              .toList();
      if (columns.stream().anyMatch(ExportFields::isText)) {
        return Optional.of(new CsvExport(delimiter, columns));
      }
    }
    return Optional.empty();
  }

  /**
   * Whether a line of columns' names stands above the first entry of a log, as in no server's file.
   */
  static boolean isTable(String head, List<LogFormat> formats) {
    int entry =
        formats.stream()
            .map(format -> format.sign().matcher(head))
            .filter(Matcher::find)
            .mapToInt(Matcher::start)
            .min()
            .orElse(0);
    Matcher header =
        HEADER
            .matcher(head)
            .region(0, Math.min(entry, HEADER_CHARACTERS))
            .useAnchoringBounds(false);
    if (!header.find()) {
      return false;
    }
    // A file may start inside a statement, whose list of columns looks the same.
    CSVFormat format = CSVFormat.DEFAULT.builder().setDelimiter(header.group(1)).get();
    try (CSVParser rows = CSVParser.parse(head.substring(header.start()), format)) {
      List<Integer> widths = rows.stream().limit(SAMPLE_ROWS).map(CSVRecord::size).toList();
      return Collections.frequency(widths, widths.get(0)) == SAMPLE_ROWS;
    } catch (IOException | UncheckedIOException e) {
      return false;
    }
  }

  @Override
  public void read(LogText text, Consumer<Line> lines) throws IOException {
    Timestamps times = new Timestamps();
    Watched in = new Watched(text.rest());
    CSVParser csv = CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get().parse(in);
    // A row is held back, since only the end of the file tells whether the last one is whole.
    Line last = null;
    long number = 1;
    try {
      for (Iterator<CSVRecord> rows = csv.iterator(); rows.hasNext(); ) {
        CSVRecord row = rows.next();
        if (last != null) {
          lines.accept(last);
        }
        last =
            row.getRecordNumber() == 1 || row.stream().allMatch(String::isBlank)
                ? null
                : line(row, number, times);
        number = csv.getCurrentLineNumber() + 1;
        in.sinceRow = 0;
      }
      if (last != null && in.last != '\n' && last.kind() == Line.Kind.COMPLETE) {
        last = last.with(Line.Kind.UNTERMINATED);
      }
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw e;
      }
      if (!in.ended) {
        throw Container.broken("CSV", number);
      }
    }
    if (last != null) {
      lines.accept(last);
    }
  }

  private Line line(CSVRecord row, long number, Timestamps times) {
    if (row.size() != columns.size()) {
      return new Line(String.join(String.valueOf(delimiter), row), number)
          .with(Line.Kind.UNREADABLE);
    }
    ExportFields fields = new ExportFields(number, null);
    for (int column = 0; column < row.size(); column++) {
      fields.put(columns.get(column), row.get(column));
    }
    return fields.line(times, false);
  }

  /** Notes how the text ends, and keeps a quote that is never closed from filling the memory. */
  private static final class Watched extends ProxyReader {
    private static final int LONGEST_ROW = 8 * LogText.LONGEST;

    private int sinceRow;
    private char last;
    private boolean ended;

    Watched(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      ended = count < 0;
      if (count > 0) {
        last = buffer[offset + count - 1];
        sinceRow += count;
      }
      if (sinceRow > LONGEST_ROW) {
        throw new CSVException("a row is too long");
      }
      return count;
    }
  }
}

package dev.headroom.log.engine.postgres;

import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogSink;
import dev.headroom.log.LogText;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's csvlog. */
final class CsvLog implements LogFormat.OfLines {
  private static final String START = "\"?\\d{4}-\\d\\d-\\d\\d [\\d:.]++ [^,\\s]++,";
  private static final Pattern RECORD =
      Pattern.compile("(?m)^" + START + ".{0,2000}?,\"?(?:LOG|ERROR|FATAL)\"?,\"?\\w{5}\"?,");
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setLenientEof(true).setTrailingData(true).get();
  private static final int TIME = 0;
  private static final int USER = 1;
  private static final int DATABASE = 2;
  private static final int SESSION = 5;
  private static final int SEVERITY = 11;
  private static final int MESSAGE = 13;
  private static final int DETAIL = 14;

  /** More columns than any version has come from two records on one line. */
  private static final int MOST_COLUMNS = 30;

  @Override
  public String title() {
    return "PostgreSQL's csvlog";
  }

  @Override
  public Pattern sign() {
    return RECORD;
  }

  @Override
  public LineReader reader(LogSink sink) {
    return new Records(sink);
  }

  /**
   * Finds each record's lines before the parser sees them. After one lost quote, the parser alone
   * would take the rest of the file for one field.
   */
  private static final class Records implements LineReader {
    /** A parser for each record would be slow. */
    private static final int BATCH_CHARACTERS = 50_000;

    private final LogSink sink;
    private final Timestamps times = new Timestamps();
    private final Matcher start = Pattern.compile(START).matcher("");
    private final Matcher record = RECORD.matcher("");
    private final List<Line> firstLines = new ArrayList<>();
    private StringBuilder batch = new StringBuilder();

    /** The first line of a record whose quote is open. */
    private @Nullable Line open;

    private int wholeLength;
    private boolean afterRecord;

    Records(LogSink sink) {
      this.sink = sink;
    }

    @Override
    public void add(Line line) {
      String text = line.text();
      if (open != null && record.reset(text).lookingAt()) {
        end(Integrity.INTERRUPTED, open);
      }
      if (open == null && !start.reset(text).lookingAt()) {
        if (afterRecord && !text.isBlank()) {
          parse();
          sink.lost(line);
          afterRecord = false;
        }
        return;
      }
      batch.append(text).append('\n');
      Line first = open == null ? line : open;
      if ((StringUtils.countMatches(text, '"') % 2 == 0) == (open == null)) {
        firstLines.add(first);
        wholeLength = batch.length();
        open = null;
        afterRecord = true;
        if (wholeLength > BATCH_CHARACTERS) {
          parse();
        }
      } else {
        open = first;
        if (batch.length() - wholeLength > LogText.LONGEST) {
          end(Integrity.CUT, first);
        }
      }
    }

    @Override
    public void end(Integrity integrity, Line cause) {
      parse();
      if (open != null) {
        sink.lost(open);
        afterRecord = false;
      }
      open = null;
    }

    @Override
    public int held() {
      return batch.length();
    }

    private void parse() {
      if (wholeLength > 0) {
        try (CSVParser rows = CSVParser.parse(batch.substring(0, wholeLength), FORMAT)) {
          int last = firstLines.size() - 1;
          rows.forEach(
              row -> report(row, firstLines.get(Math.min(last, (int) row.getRecordNumber() - 1))));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      batch = new StringBuilder();
      firstLines.clear();
      wholeLength = 0;
    }

    private void report(CSVRecord row, Line line) {
      // With no field after the detail, that may be cut off.
      if (row.size() <= DETAIL + 1 || row.size() > MOST_COLUMNS) {
        sink.lost(line);
        return;
      }
      PostgresLogs.report(
          sink,
          new PostgresLogs.Message(
              new LogSink.Client(row.get(SESSION), row.get(DATABASE), row.get(USER)),
              times.find(row.get(TIME)),
              row.get(SEVERITY),
              row.get(MESSAGE),
              row.get(DETAIL),
              Integrity.WHOLE,
              line));
    }
  }
}

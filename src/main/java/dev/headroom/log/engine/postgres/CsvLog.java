package dev.headroom.log.engine.postgres;

import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogEvent;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogText;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's csvlog. This finds each record's lines before the parser sees them. After one lost
 * quote, the parser alone would take the rest of the file for one field.
 */
final class CsvLog implements LineReader {
  private static final String START = "\"?\\d{4}-\\d\\d-\\d\\d [\\d:.]++ [^,\\s]++,";
  private static final Pattern RECORD =
      Pattern.compile("(?m)^" + START + ".{0,2000}?,\"?(?:LOG|ERROR|FATAL)\"?,\"?\\w{5}\"?,");
  private static final CSVFormat CSV =
      CSVFormat.DEFAULT.builder().setLenientEof(true).setTrailingData(true).get();

  /** The first columns, up to the last that is needed. */
  private static final List<String> COLUMNS =
      List.of(
          "log_time user_name database_name process_id connection_from session_id session_line_num command_tag session_start_time virtual_transaction_id transaction_id error_severity sql_state_code message detail"
              .split(" "));

  /** More columns than any version has come from two records on one line. */
  private static final int MOST_COLUMNS = 30;

  static final LogFormat FORMAT = new LogFormat("PostgreSQL's csvlog", RECORD, CsvLog::new);

  /** A parser for each record would be slow. */
  private static final int BATCH_CHARACTERS = 50_000;

  private final Consumer<LogEvent> sink;
  private final Timestamps times = new Timestamps();
  private final Matcher start = Pattern.compile(START).matcher("");
  private final Matcher record = RECORD.matcher("");
  private final List<Line> firstLines = new ArrayList<>();
  private StringBuilder batch = new StringBuilder();

  /** The first line of a record whose quote is open. */
  private @Nullable Line open;

  private int wholeLength;
  private boolean afterRecord;

  private CsvLog(Consumer<LogEvent> sink) {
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
        sink.accept(new LogEvent.Lost(line));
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
      sink.accept(new LogEvent.Lost(open));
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
      try (CSVParser rows = CSVParser.parse(batch.substring(0, wholeLength), CSV)) {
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
    if (row.size() <= COLUMNS.size() || row.size() > MOST_COLUMNS) {
      sink.accept(new LogEvent.Lost(line));
    } else {
      ServerMessage.of(name -> row.get(COLUMNS.indexOf(name)), times)
          .report(sink, Integrity.WHOLE, line);
    }
  }
}

package dev.headroom.log.engine.postgres;

import com.google.common.collect.Iterables;
import dev.headroom.log.EntryText;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogEvent;
import dev.headroom.log.LogFormat;
import dev.headroom.log.Timestamps;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's csvlog. A parser of CSV would take the rest of the file for one field after one lost
 * quote, so this finds each record's lines by how a record starts.
 */
final class CsvLog implements LineReader {
  private static final String START = "\"?\\d{4}-\\d\\d-\\d\\d [\\d:.]++ [^,\\s]++,";
  private static final Pattern RECORD =
      Pattern.compile("(?m)^" + START + ".{0,2000}?,\"?(?:LOG|ERROR|FATAL)\"?,\"?\\w{5}\"?,");
  private static final Pattern FIELD = Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|[^,\"]*+),");

  /** The first columns, up to the last that is needed. */
  private static final List<String> COLUMNS =
      List.of(
          "log_time user_name database_name process_id connection_from session_id session_line_num command_tag session_start_time virtual_transaction_id transaction_id error_severity sql_state_code message detail"
              .split(" "));

  /** More columns than any version has come from two records on one line. */
  private static final int MOST_COLUMNS = 30;

  static final LogFormat FORMAT = new LogFormat("PostgreSQL's csvlog", RECORD, CsvLog::new);

  private final Consumer<LogEvent> sink;
  private final Timestamps times = new Timestamps();
  private final Matcher start = Pattern.compile(START).matcher("");
  private final EntryText record = new EntryText();

  /** The first line of a record whose quote is open. */
  private @Nullable Line open;

  private boolean afterRecord;

  private CsvLog(Consumer<LogEvent> sink) {
    this.sink = sink;
  }

  @Override
  public void add(Line line) {
    String text = line.text();
    boolean odd = StringUtils.countMatches(text, '"') % 2 == 1;
    if (open != null && !RECORD.matcher(text).lookingAt()) {
      record.addLine(text);
      if (odd) {
        report(open);
      }
    } else if (start.reset(text).lookingAt()) {
      end(Integrity.INTERRUPTED, line);
      record.start(text);
      open = line;
      if (!odd) {
        report(line);
      }
    } else if (afterRecord && !text.isBlank()) {
      open = line;
      end(Integrity.INTERRUPTED, line);
    }
  }

  @Override
  public void end(Integrity integrity, Line cause) {
    if (open != null) {
      sink.accept(new LogEvent.Lost(open));
      afterRecord = false;
    }
    open = null;
    record.start("");
  }

  @Override
  public int held() {
    return 2 * record.length();
  }

  private void report(Line first) {
    String text = record + ",";
    List<MatchResult> row = FIELD.matcher(text).results().toList();
    // With no field after the detail, that may be cut off.
    if (row.size() > COLUMNS.size()
        && row.size() <= MOST_COLUMNS
        && Iterables.getLast(row).end() == text.length()) {
      ServerMessage.of(name -> value(row.get(COLUMNS.indexOf(name))), times)
          .report(sink, record.limit(Integrity.WHOLE), first);
      open = null;
    }
    afterRecord = true;
    end(Integrity.INTERRUPTED, first);
  }

  private static String value(MatchResult field) {
    return field.group(1) == null
        ? StringUtils.chop(field.group())
        : field.group(1).replace("\"\"", "\"");
  }
}

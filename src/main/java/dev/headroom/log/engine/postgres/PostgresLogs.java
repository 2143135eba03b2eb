package dev.headroom.log.engine.postgres;

import dev.headroom.config.model.Isolation;
import dev.headroom.log.EngineLogs;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LogSink;
import dev.headroom.sql.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's three forms of log, and the messages that they share. */
public final class PostgresLogs {
  public static final EngineLogs ALL =
      new EngineLogs(
          List.of(new JsonLog(), new CsvLog(), new StderrLog()),
          Syntax.POSTGRESQL,
          Pattern.compile(
              "\\b(pg_(?!sleep|(try_)?advisory|notify)\\w+|information_schema|(current_setting|set_config|version) ?\\(|current_(schemas?|database)\\b|rdsadmin|aurora_\\w+)"),
          false,
          Isolation.READ_COMMITTED,
          "jdbc:postgresql://localhost:5432/",
          "select %s%s limit %d",
          "On PostgreSQL, set log_statement = 'all' and log_parameter_max_length = -1, and have %m and [%p] in log_line_prefix",
          List.of(
              new EngineLogs.Mistake(
                  Pattern.compile(
                      "(?:\\p{Lu}: ++|\"message\": ?\"|,00000,\")(?:\\p{L}++ ?: [\\d.,]++ \\S++ ++)?+"
                          + "(?!statement|execute|parse|bind|AUDIT)\\p{L}[^:\\n]{0,40}+: "
                          + "(?i:select|insert|update|delete|begin)\\b"),
                  "The server's messages are not in English. Set lc_messages = 'C', and log again")));

  private static final String DURATION = "duration: ";
  private static final String STATEMENT = "statement:";
  private static final Pattern SAMPLING =
      Pattern.compile("parameter \"log_\\w+_sample_rate\" changed to \"0?\\.\\d*[1-9]");

  private PostgresLogs() {}

  /** One message of the log, in any of its forms. */
  record Message(
      LogSink.Client client,
      long millis,
      String severity,
      String text,
      String detail,
      Integrity integrity,
      Line line) {}

  static void report(LogSink sink, Message message) {
    String severity = message.severity();
    String text = message.text();
    if (severity.equals("ERROR")) {
      sink.failed(message.client().session());
    } else if (severity.equals("FATAL") || text.startsWith("disconnection: ")) {
      sink.disconnected(message.client().session());
    } else if (text.startsWith("parameter ") && SAMPLING.matcher(text).lookingAt()) {
      sink.sampled();
    } else if (severity.equals("LOG")) {
      reportStatement(sink, message);
    }
  }

  /**
   * Of the extended protocol's three messages only the last counts, and a further fetch is none.
   */
  private static void reportStatement(LogSink sink, Message message) {
    String text = message.text();
    int unit = text.startsWith(DURATION) ? text.indexOf(" ms ") : -1;
    int start = unit < 0 ? 0 : unit + (text.startsWith(" ms  ", unit) ? 5 : 4);
    boolean executes =
        text.startsWith("execute ", start) && !text.startsWith("execute fetch from ", start);
    int colon = text.indexOf(':', start);
    // A collector may have trimmed the space from a first line that has no SQL.
    if (executes && !text.startsWith(":\n", colon)) {
      colon = text.indexOf(": ", start);
    }
    if (colon > 0 && (executes || text.startsWith(STATEMENT, start))) {
      sink.statement(
          new LogSink.Entry(
              message.client(),
              message.millis(),
              text.substring(colon + 1),
              parameters(message.detail()),
              executes && !text.startsWith("execute <unnamed>", start),
              unit < DURATION.length()
                  ? 0
                  : NumberUtils.toDouble(text.substring(DURATION.length(), unit)),
              message.integrity(),
              message.line()));
    }
  }

  /** From "parameters: $1 = 'a', $2 = NULL". */
  private static List<@Nullable String> parameters(String detail) {
    List<@Nullable String> values = new ArrayList<>();
    int at = detail.startsWith("arameters: ", 1) ? detail.indexOf(" = ") : -1;
    while (at >= 0) {
      int start = at + 3;
      int end = start;
      if (detail.startsWith("'", start)) {
        do {
          end = detail.indexOf('\'', end + 1) + 1;
        } while (end > 0 && detail.startsWith("'", end));
        if (end == 0) {
          break;
        }
      }
      values.add(end == start ? null : detail.substring(start + 1, end - 1).replace("''", "'"));
      at = detail.indexOf(" = ", end);
    }
    return values;
  }
}

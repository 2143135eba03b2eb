package dev.headroom.log.engine.postgres;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogSink;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;

/** PostgreSQL's jsonlog, and the form of CloudNativePG, which has the names of csvlog. */
final class JsonLog implements LogFormat.OfLines {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Pattern RECORD =
      Pattern.compile("(?m)^\\{.{0,2000}?\"error_severity\": ?\"");

  @Override
  public String title() {
    return "PostgreSQL's jsonlog";
  }

  @Override
  public Pattern sign() {
    return RECORD;
  }

  @Override
  public LineReader reader(LogSink sink) {
    return new Records(sink);
  }

  /** A record is one line, and its closing brace shows that it is whole. */
  private static final class Records implements LineReader {
    private final LogSink sink;
    private final Timestamps times = new Timestamps();

    /** The lines of another service, and those before the first record, are no loss. */
    private boolean started;

    Records(LogSink sink) {
      this.sink = sink;
    }

    @Override
    public void add(Line line) {
      String text = line.text();
      try (JsonParser fields = JSON.createParser(text.substring(Math.max(0, text.indexOf('{'))))) {
        PostgresLogs.Message message = message(fields, times, line);
        started |= !message.severity().isEmpty();
        PostgresLogs.report(sink, message);
      } catch (JsonProcessingException e) {
        if (started) {
          sink.lost(line);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void end(Integrity integrity, Line cause) {}

    @Override
    public int held() {
      return 0;
    }
  }

  private static PostgresLogs.Message message(JsonParser fields, Timestamps times, Line line)
      throws IOException {
    String session = "";
    String database = "";
    String user = "";
    String severity = "";
    String message = "";
    String detail = "";
    long millis = Timestamps.UNKNOWN;
    for (JsonToken token = fields.nextToken();
        token != null && !fields.getParsingContext().inRoot();
        token = fields.nextToken()) {
      switch (token == JsonToken.VALUE_STRING ? String.valueOf(fields.currentName()) : "") {
        case "timestamp", "log_time" -> millis = times.find(fields.getText());
        case "session_id" -> session = fields.getText();
        case "dbname", "database_name" -> database = fields.getText();
        case "user", "user_name" -> user = fields.getText();
        case "error_severity" -> severity = fields.getText();
        case "message" -> message = fields.getText();
        case "detail" -> detail = fields.getText();
        default -> {}
      }
    }
    return new PostgresLogs.Message(
        new LogSink.Client(session, database, user),
        millis,
        severity,
        message,
        detail,
        Integrity.WHOLE,
        line);
  }
}

package dev.headroom.log.engine.postgres;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogEvent;
import dev.headroom.log.LogFormat;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * PostgreSQL's jsonlog, and the form of CloudNativePG, which has the names of csvlog. A record is
 * one line, and its closing brace shows that it is whole.
 */
final class JsonLog implements LineReader {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Map<String, String> CSVLOG_NAMES =
      Map.of("timestamp", "log_time", "dbname", "database_name", "user", "user_name");
  private static final Pattern RECORD =
      Pattern.compile("(?m)^\\{.{0,2000}?\"error_severity\": ?\"");

  static final LogFormat FORMAT = new LogFormat("PostgreSQL's jsonlog", RECORD, JsonLog::new);

  private final Consumer<LogEvent> sink;
  private final Timestamps times = new Timestamps();

  /** The lines of another service, and those before the first record, are no loss. */
  private boolean started;

  private JsonLog(Consumer<LogEvent> sink) {
    this.sink = sink;
  }

  @Override
  public void add(Line line) {
    String text = line.text();
    try (JsonParser json = JSON.createParser(text.substring(Math.max(0, text.indexOf('{'))))) {
      Map<String, String> fields = fields(json);
      ServerMessage message = ServerMessage.of(name -> fields.getOrDefault(name, ""), times);
      started |= !message.severity().isEmpty();
      message.report(sink, Integrity.WHOLE, line);
    } catch (JsonProcessingException e) {
      if (started) {
        sink.accept(new LogEvent.Lost(line));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> fields(JsonParser json) throws IOException {
    Map<String, String> fields = new HashMap<>();
    while (json.nextToken() != null && !json.getParsingContext().inRoot()) {
      if (json.hasToken(JsonToken.VALUE_STRING) && json.currentName() != null) {
        fields.put(
            CSVLOG_NAMES.getOrDefault(json.currentName(), json.currentName()), json.getText());
      }
    }
    return fields;
  }
}

package dev.headroom.statementlog.collector;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.Timestamps;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/**
 * A log inside JSON, as Docker, journald and the clouds export it. Each object with a text is a
 * record, at any depth.
 *
 * @param oneToALine whether each line is a document, so that a damaged line costs only itself
 */
record JsonExport(boolean oneToALine, boolean keepsLineEnds) implements Container {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();
  private static final Pattern DOCUMENT = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

  /** The first line may be the rest of a line. */
  private static final Pattern LINES = Pattern.compile("\\s*+(?:.*+\\n)??\\{\".*+(?<=})\\n");

  private static final Pattern RAW_LINE_END = Pattern.compile("\\\\n\"\\s*+[,}]");

  static Optional<Container> of(String head) {
    boolean oneToALine = LINES.matcher(head).lookingAt();
    return oneToALine || DOCUMENT.matcher(head).lookingAt()
        ? Optional.of(new JsonExport(oneToALine, RAW_LINE_END.matcher(head).find()))
        : Optional.empty();
  }

  @Override
  public void read(LogText text, Consumer<Line> lines) throws IOException {
    Timestamps times = new Timestamps();
    if (oneToALine) {
      PLAIN.read(text, line -> readLine(line, times, lines));
      return;
    }
    Reader rest = text.rest();
    try (JsonParser json = JSON.createParser(rest)) {
      LongSupplier number = () -> json.currentLocation().getLineNr();
      try {
        readRecords(json, number, times, lines);
      } catch (JsonProcessingException e) {
        // An export that is only cut off has nothing after the error.
        if (json.releaseBuffered(Writer.nullWriter()) > 0 || rest.read() >= 0) {
          throw Container.broken("JSON", number.getAsLong());
        }
      }
    }
  }

  private void readLine(Line line, Timestamps times, Consumer<Line> lines) {
    if (line.kind() == Line.Kind.TOO_LONG) {
      lines.accept(line);
      return;
    }
    try (JsonParser json = JSON.createParser(line.text())) {
      readRecords(json, line::number, times, lines);
    } catch (JsonProcessingException e) {
      if (line.kind() != Line.Kind.UNTERMINATED) {
        lines.accept(line.with(Line.Kind.UNREADABLE));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readRecords(
      JsonParser json, LongSupplier number, Timestamps times, Consumer<Line> lines)
      throws IOException {
    Deque<ExportFields> open = new ArrayDeque<>();
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token == JsonToken.START_OBJECT) {
        open.push(new ExportFields(number.getAsLong(), open.peek()));
      } else if (token == JsonToken.END_OBJECT) {
        ExportFields fields = open.pop();
        if (fields.hasText()) {
          lines.accept(fields.line(times, keepsLineEnds));
        }
      } else if (token != JsonToken.FIELD_NAME && !token.isStructEnd()) {
        String name = json.currentName();
        ExportFields.Field field = name == null ? null : ExportFields.named(name);
        if (ExportFields.isText(field) && token != JsonToken.VALUE_STRING) {
          // journalctl gives null for a long message, and an array for one that is not text.
          lines.accept(new Line(name + ": null", number.getAsLong()).with(Line.Kind.UNREADABLE));
        } else if (field != null && token.isScalarValue() && token != JsonToken.VALUE_NULL) {
          open.element().put(field, json.getText());
        }
      }
    }
  }
}

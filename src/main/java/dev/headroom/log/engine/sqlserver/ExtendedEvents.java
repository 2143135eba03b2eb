package dev.headroom.log.engine.sqlserver;

import com.google.common.base.Splitter;
import dev.headroom.config.model.Isolation;
import dev.headroom.log.EngineLogs;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogSink;
import dev.headroom.log.LogText;
import dev.headroom.log.Timestamps;
import dev.headroom.sql.Syntax;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Extended Events as XML. Each is parsed by itself, since an export may have no root, or be cut
 * off.
 */
public final class ExtendedEvents implements LogFormat.OfText {
  public static final EngineLogs LOGS =
      new EngineLogs(
          List.of(new ExtendedEvents()),
          Syntax.SQL_SERVER,
          Pattern.compile(
              "@@(?!rowcount|identity)|\\b(sys|msdb|master|information_schema)]?\\.|\\b(xp_\\w++|serverproperty|db_name|sys(objects|columns|databases|processes|indexes|types)|sp_(who2?|help\\w*+|ms\\w++|columns\\w*+|tables\\w*+|[pf]keys|statistics\\w*+|(sproc|special)_columns\\w*+|stored_procedures|datatype_info\\w*+|describe_\\w++|procedure_params\\w*+|server_\\w++|databases|spaceused|configure|lock|monitor|readerrorlog|trace_\\w++|set_session_context|whoisactive|blitz\\w*+))\\b"),
          true,
          Isolation.READ_COMMITTED,
          "jdbc:sqlserver://localhost:1433;databaseName=",
          "select %1$stop %3$d %2$s",
          "On SQL Server, export as XML the events rpc_completed, sql_batch_completed, begin_tran_completed, commit_tran_completed and rollback_tran_completed, with the actions session_id, database_name and username",
          List.of());

  private static final String START = "<event ";
  private static final String END = "</event>";
  private static final Pattern SIGN = Pattern.compile("<event \\s*+name=\"\\w++\"");
  private static final Pattern LOST = Pattern.compile("(?:droppedCount|truncated)=\"[1-9]");

  @Override
  public String title() {
    return "SQL Server's Extended Events";
  }

  @Override
  public Pattern sign() {
    return SIGN;
  }

  @Override
  public void read(LogText text, LogSink sink) throws IOException {
    XMLInputFactory xml = XMLInputFactory.newDefaultFactory();
    xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    Timestamps times = new Timestamps();
    RemoteCalls calls = new RemoteCalls();
    long number = 1;
    long tooLong = 0;
    for (String piece = text.until(END); piece != null; piece = text.until(END)) {
      int start = Math.max(0, piece.lastIndexOf(START));
      if (LOST.matcher(piece).region(0, start).find()) {
        sink.sampled();
      }
      number = reportUnclosed(piece.substring(0, start), number, sink);
      Line event = new Line(piece.substring(start), number);
      try {
        report(
            fields(xml.createXMLStreamReader(new StringReader(event.text() + END))),
            event,
            times,
            calls,
            sink);
      } catch (XMLStreamException e) {
        // A file may start inside an event.
        if (piece.startsWith(START, start) || text.tooLong() > tooLong) {
          sink.lost(event);
        }
      }
      tooLong = text.tooLong();
      number += StringUtils.countMatches(event.text(), '\n');
    }
    reportUnclosed(text.cutOff(), number, sink);
  }

  /**
   * Tools cut a long value short, and with it an event's end. Gives the number of the last line.
   */
  private static long reportUnclosed(String events, long firstNumber, LogSink sink) {
    long number = firstNumber;
    for (String line : Splitter.on('\n').split(events)) {
      if (line.contains(START)) {
        sink.lost(new Line(line, number));
      }
      number++;
    }
    return number - 1;
  }

  /** Its data and actions by their names, and its own name and timestamp. */
  private static Map<String, String> fields(XMLStreamReader event) throws XMLStreamException {
    Map<String, String> fields = new HashMap<>();
    String name = "";
    while (event.hasNext()) {
      switch (event.next() == XMLStreamConstants.START_ELEMENT ? event.getLocalName() : "") {
        case "event" ->
            Stream.of("name", "timestamp")
                .forEach(
                    key ->
                        fields.put("@" + key, String.valueOf(event.getAttributeValue(null, key))));
        case "data", "action" -> name = String.valueOf(event.getAttributeValue(null, "name"));
        case "value" -> fields.put(name, event.getElementText());
        default -> {}
      }
    }
    return fields;
  }

  private static void report(
      Map<String, String> fields, Line event, Timestamps times, RemoteCalls calls, LogSink sink) {
    UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
    String session = field.apply("session_id");
    RemoteCalls.Call call =
        switch (field.apply("@name")) {
          case "rpc_completed" -> calls.unwrap(session, field.apply("statement"));
          case "sql_batch_completed" -> RemoteCalls.ofBatch(field.apply("batch_text"));
          case "begin_tran_completed" -> new RemoteCalls.Call("begin", false);
          case "commit_tran_completed" -> new RemoteCalls.Call("commit", false);
          case "rollback_tran_completed" -> new RemoteCalls.Call("rollback", false);
          default -> new RemoteCalls.Call("", false);
        };
    if (call == null || !call.sql().isEmpty()) {
      sink.statement(
          new LogSink.Entry(
              new LogSink.Client(
                  session,
                  field.apply("database_name"),
                  fields.getOrDefault("username", field.apply("server_principal_name"))),
              times.find(field.apply("@timestamp")),
              call == null ? "" : call.sql(),
              List.of(),
              call != null && call.prepared(),
              NumberUtils.toDouble(field.apply("duration")) / 1000,
              call == null ? Integrity.CUT : Integrity.WHOLE,
              event));
    }
    if (NumberUtils.toInt(field.apply("result")) != 0) {
      sink.failed(session);
    }
  }
}

package dev.headroom.log.engine.mysql;

import dev.headroom.log.EntryText;
import dev.headroom.log.Integrity;
import dev.headroom.log.Line;
import dev.headroom.log.LineReader;
import dev.headroom.log.LogFormat;
import dev.headroom.log.LogSink;
import dev.headroom.log.Recent;
import dev.headroom.log.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The general query log. MariaDB gives the time only when the second changes. Nothing marks the
 * later lines of a statement.
 */
final class GeneralLog implements LogFormat.OfLines {
  /** A slow log starts with the same header, so that counts only where nothing follows. */
  private static final Pattern SIGN =
      Pattern.compile(
          "(?m)^(?:\\d[-\\d :.T+]{12,34}Z?|[\\t ])[\\t ]*+\\d++ (?:Query|Execute|Connect|Quit)\\b"
              + "|Command\\s++Argument\\s*+\\z");

  /** The start of an entry that has something before it. */
  private static final Pattern MISPLACED =
      Pattern.compile("\\d (?:Query|Execute|Connect)(?:\\t| {2})");

  private static final Pattern CONNECT = Pattern.compile("([^@]*+)@.*? on (\\S*+)");

  @Override
  public String title() {
    return "the general log of MariaDB or MySQL";
  }

  @Override
  public Pattern sign() {
    return SIGN;
  }

  @Override
  public LineReader reader(LogSink sink) {
    return new Entries(sink);
  }

  private static final class Entries implements LineReader {
    private final LogSink sink;
    private final Map<String, LogSink.Client> clients = Recent.map(Recent.SESSIONS);
    private final Timestamps times = new Timestamps();
    private final EntryText argument = new EntryText();
    private long millis = Timestamps.UNKNOWN;
    private @Nullable GeneralHeader open;

    Entries(LogSink sink) {
      this.sink = sink;
    }

    @Override
    public void add(Line line) {
      String text = line.text();
      GeneralHeader header = GeneralHeader.of(line);
      if (header != null) {
        end(Integrity.WHOLE, line);
        if (header.timeEnd() > 0) {
          millis = times.find(text, header.timeEnd());
        } else if (line.millis() != Timestamps.UNKNOWN) {
          millis = line.millis();
        }
        open = header;
        argument.start(text.substring(header.end()));
      } else if (MySqlLogs.isHeader(text)) {
        end(Integrity.UNPROVEN, line);
      } else if (MySqlLogs.isForeign(text)
          || ((text.indexOf('\t') >= 0 || text.contains("Query  "))
              && MISPLACED.matcher(text).find())) {
        end(Integrity.INTERRUPTED, line);
      } else if (open != null && !text.isEmpty()) {
        argument.addLine(text);
      }
    }

    @Override
    public void end(Integrity integrity, Line cause) {
      if (open != null) {
        report(
            open,
            argument.limit(integrity),
            integrity == Integrity.INTERRUPTED ? cause : open.line());
      }
      open = null;
      argument.start("");
    }

    @Override
    public int held() {
      return 2 * argument.length();
    }

    private void report(GeneralHeader header, Integrity integrity, Line line) {
      String session = header.session();
      String text = argument.toString();
      LogSink.Client client =
          clients.computeIfAbsent(session, unseen -> new LogSink.Client(session, "", ""));
      switch (header.command()) {
        case "Query", "Execute" -> {
          String database = MySqlLogs.used(text);
          if (database != null) {
            clients.put(session, new LogSink.Client(session, database, client.user()));
          }
          sink.statement(
              new LogSink.Entry(
                  client,
                  millis,
                  text,
                  List.of(),
                  header.command().equals("Execute"),
                  0,
                  integrity,
                  line));
        }
        case "Init DB" ->
            clients.put(session, new LogSink.Client(session, text.strip(), client.user()));
        case "Connect", "Change user" -> {
          Matcher names = CONNECT.matcher(text);
          sink.disconnected(session);
          clients.put(
              session,
              names.lookingAt()
                  ? new LogSink.Client(session, names.group(2), names.group(1))
                  : client);
        }
        case "Quit" -> sink.disconnected(session);
        default -> {}
      }
    }
  }
}

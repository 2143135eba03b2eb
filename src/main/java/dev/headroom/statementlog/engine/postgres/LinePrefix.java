package dev.headroom.statementlog.engine.postgres;

import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogEvent.Client;
import dev.headroom.statementlog.Recent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the client in a log_line_prefix whose setting is not known. Not thread-safe. */
final class LinePrefix {
  /** The session id, or else the process id in its usual settings, from the surest to the least. */
  private static final List<Pattern> SESSIONS =
      Stream.of(
              "\\[(\\d++)]",
              "(?<![\\w.])(\\p{XDigit}{8}\\.\\p{XDigit}++)",
              "\\b(?:pid|proc|process)[=:] ?(\\d++)",
              "postgres\\.(\\d++)]",
              "\\[(\\d++)-\\d++]",
              "(?<![^ |,:])(?<!\\d:)(\\d{1,7}+)(?![^ |,:])(?!:\\d)")
          .map(Pattern::compile)
          .toList();

  private static final String NAME = "([\\p{L}\\p{N}_$.-]*+)";
  private static final Pattern USER = Pattern.compile("\\b(?:user(?:name)?|usr)=" + NAME);
  private static final Pattern DATABASE = Pattern.compile("\\b(?:db(?:name)?|database)=" + NAME);
  private static final Pattern BOTH =
      Pattern.compile("(?<![\\w$.-])" + NAME + "@" + NAME + "(?![^ :|,/])");

  /** {@code second} is when the client was read, since a process id comes round again. */
  private record Known(Client client, long second) {}

  private final Map<String, Known> clients = Recent.map(Recent.SESSIONS);
  private Matcher session = SESSIONS.get(0).matcher("");

  /** The session is empty if neither the prefix nor a collector names one. */
  Client client(String prefix, Line.Origin origin, long millis) {
    String id = origin.numbered() || !findSession(prefix) ? origin.process() : session.group(1);
    Known known = clients.get(id);
    if (known == null || known.second() != millis / 1000 || known.client().database().isEmpty()) {
      known = new Known(named(id, prefix), millis / 1000);
      clients.put(id, known);
    }
    return known.client();
  }

  private boolean findSession(String prefix) {
    // Searching from the start of every line would take a fifth of an import's time.
    int from = session.pattern().equals(SESSIONS.get(0)) ? Math.max(0, prefix.indexOf('[')) : 0;
    if (session.reset(prefix).find(from)) {
      return true;
    }
    Optional<Matcher> other =
        SESSIONS.stream().map(form -> form.matcher(prefix)).filter(Matcher::find).findFirst();
    session = other.orElse(session);
    return other.isPresent();
  }

  private static Client named(String session, String prefix) {
    if (prefix.indexOf('=') >= 0
        && (DATABASE.matcher(prefix).find() || USER.matcher(prefix).find())) {
      return new Client(session, first(DATABASE, prefix), first(USER, prefix));
    }
    Matcher both = BOTH.matcher(prefix);
    int at = prefix.indexOf('@');
    return at >= 0 && both.find(prefix.lastIndexOf(' ', at) + 1)
        ? new Client(session, both.group(2), both.group(1))
        : new Client(session, "", "");
  }

  private static String first(Pattern pattern, String prefix) {
    Matcher found = pattern.matcher(prefix);
    return found.find() ? found.group(1) : "";
  }
}

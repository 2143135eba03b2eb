package dev.headroom.statementlog.engine.mysql;

import dev.headroom.statementlog.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of an entry in the general log: a time or an indent, the connection's id, and a
 * command. Tabs or spaces part them. A pattern would take as long as all the rest of an import.
 *
 * @param timeEnd 0 if it has no time
 * @param end where the command's argument starts
 */
record GeneralHeader(Line line, int timeEnd, String session, String command, int end) {
  /** Any other command counts only before a tab, as it could be an alias after a number. */
  private static final List<String> COMMANDS =
      List.of(
          ("Query,Execute,Prepare,Close stmt,Reset stmt,Connect Out,Connect,Quit,Init DB,Change user,"
                  + "Field List,Long Data,Set option,Reset Connection,Reset connection,Bulk_execute,"
                  + "Binlog Dump GTID,Binlog Dump,Register Slave,Register Replica,Statistics,"
                  + "Processlist,Refresh,Shutdown,Ping")
              .split(","));

  private static final int LONGEST_COMMAND = 24;
  private static final int LONGEST_FRACTION = 7;

  static @Nullable GeneralHeader of(Line line) {
    String text = line.text();
    int timeEnd = timeEnd(text);
    int id = skip(text, timeEnd, '\t', ' ');
    int space = skip(text, id, '0', '9');
    if (id == 0 || space == id || !text.startsWith(" ", space)) {
      return null;
    }
    String command = command(text, space + 1, timeEnd > 0 || text.startsWith("\t\t"));
    return command == null
        ? null
        : new GeneralHeader(
            line,
            timeEnd,
            text.substring(id, space),
            command,
            skip(text, space + 1 + command.length(), '\t', ' '));
  }

  private static @Nullable String command(String text, int start, boolean surelyAnEntry) {
    for (String command : COMMANDS) {
      int end = start + command.length();
      if (text.startsWith(command, start) && (end == text.length() || text.charAt(end) <= ' ')) {
        return command;
      }
    }
    int tab = text.indexOf('\t', start);
    return surelyAnEntry
            && tab > start + 2
            && tab < start + LONGEST_COMMAND
            && Character.isUpperCase(text.charAt(start))
            && Character.isLowerCase(text.charAt(start + 1))
        ? text.substring(start, tab)
        : null;
  }

  /** The end of {@code 260304 9:00:00} or {@code 2026-03-04T09:00:00.000000Z}. */
  private static int timeEnd(String text) {
    int date = skip(text, 0, '0', '9');
    int colon = date == 4 || date == 6 ? text.indexOf(':', date) : -1;
    if (colon < 8 || colon > 14 || !text.startsWith(":", colon + 3) || text.length() < colon + 7) {
      return 0;
    }
    int end = colon + 6;
    if (text.startsWith(".", end)) {
      end = Math.min(end + LONGEST_FRACTION, skip(text, end + 1, '0', '9'));
    }
    if (text.startsWith("+", end) || text.startsWith("-", end)) {
      return Math.min(text.length(), end + "+01:00".length());
    }
    return text.startsWith("Z", end) ? end + 1 : end;
  }

  private static int skip(String text, int from, char lowest, char highest) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= lowest && text.charAt(at) <= highest) {
      at++;
    }
    return at;
  }
}

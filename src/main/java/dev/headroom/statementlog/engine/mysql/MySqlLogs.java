package dev.headroom.statementlog.engine.mysql;

import com.google.common.base.CharMatcher;
import dev.headroom.config.model.Isolation;
import dev.headroom.sql.Syntax;
import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.StatisticsColumns;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two logs of MariaDB and MySQL. */
public final class MySqlLogs {
  public static final EngineLogs ALL =
      new EngineLogs(
          List.of(SlowLog.FORMAT, GeneralLog.FORMAT),
          Syntax.MYSQL,
          Pattern.compile(
              "@@|\\b(information_schema|performance_schema|mysql|sys|percona)`?\\.|\\b(version|database|connection_id|current_user|user) ?\\("),
          true,
          Isolation.REPEATABLE_READ,
          "jdbc:mariadb://localhost:3306/",
          "select %s%s limit %d",
          " on duplicate key update %1$s = %1$s",
          "",
          Optional.of(
              new StatisticsColumns(
                  "the digests of performance_schema",
                  "digest_text",
                  "count_star",
                  "schema_name",
                  List.of("sum_rows_sent", "sum_rows_affected"),
                  "",
                  "",
                  "")),
          "On MariaDB and MySQL, set general_log = 1, or slow_query_log = 1 with long_query_time = 0; and log_output = 'FILE'; then have the application reconnect",
          head -> Optional.empty());

  /** A line of the error log or of another program, or what grep puts where it left lines out. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "\\[?\\d{4}[-/]\\d\\d[-/]\\d\\d[T ] ?\\d++:\\d\\d|\\d{6} ++\\d++:\\d\\d:|--$|(?:mysqld|mariadbd): ");

  private MySqlLogs() {}

  /** The lines that a server writes each time it opens a log. */
  static boolean isHeader(String line) {
    return line.endsWith("started with:")
        || line.startsWith("Tcp port: ")
        || line.startsWith("TCP Port: ")
        || (line.startsWith("Time") && line.endsWith("Argument"));
  }

  static boolean isForeign(String line) {
    return !line.isEmpty()
        && "0123456789[-m".indexOf(line.charAt(0)) >= 0
        && FOREIGN.matcher(line).lookingAt();
  }

  /** The database that a statement switches to, or null. */
  static @Nullable String used(String sql) {
    return sql.regionMatches(true, 0, "use ", 0, 4)
        ? CharMatcher.anyOf("`; \n").trimFrom(sql.substring(4))
        : null;
  }
}

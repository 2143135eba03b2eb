package dev.headroom.statementlog.engine.postgres;

import dev.headroom.config.model.Isolation;
import dev.headroom.sql.Syntax;
import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.StatisticsColumns;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** PostgreSQL's three forms of log. */
public final class PostgresLogs {
  public static final EngineLogs ALL =
      new EngineLogs(
          List.of(JsonLog.FORMAT, CsvLog.FORMAT, StderrLog.FORMAT),
          Syntax.POSTGRESQL,
          Pattern.compile(
              "\\b(pg_(?!sleep|(try_)?advisory|notify)\\w+|information_schema|(current_setting|set_config|version) ?\\(|current_(schemas?|database)\\b|rdsadmin|aurora_\\w+)"),
          false,
          Isolation.READ_COMMITTED,
          "jdbc:postgresql://localhost:5432/",
          "select %s%s limit %d",
          " on conflict do nothing",
          "",
          Optional.of(
              new StatisticsColumns(
                  "pg_stat_statements",
                  "query",
                  "calls",
                  "datname",
                  List.of("rows"),
                  "toplevel",
                  "<insufficient privilege>",
                  "a member of pg_read_all_stats")),
          "On PostgreSQL, set log_statement = 'all' and log_parameter_max_length = -1, and have %m and [%p] in log_line_prefix",
          PostgresLogs::mistake);

  private static final Pattern TRANSLATED =
      Pattern.compile(
          "(?:\\p{Lu}: ++|\"message\": ?\"|,00000,\")(?:\\p{L}++ ?: [\\d.,]++ \\S++ ++)?+"
              + "(?!statement|execute|parse|bind|AUDIT)\\p{L}[^:\\n]{0,40}+: "
              + "(?i:select|insert|update|delete|begin)\\b");

  private PostgresLogs() {}

  private static Optional<String> mistake(String head) {
    return TRANSLATED.matcher(head).find()
        ? Optional.of(
            "The server's messages are not in English. Set lc_messages = 'C', and log again")
        : Optional.empty();
  }
}

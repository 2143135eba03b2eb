package dev.headroom.statementlog.engine;

import dev.headroom.statementlog.EngineLogs;
import dev.headroom.statementlog.engine.mysql.MySqlLogs;
import dev.headroom.statementlog.engine.postgres.PostgresLogs;
import dev.headroom.statementlog.engine.sqlserver.ExtendedEvents;
import java.util.List;

/** The list of the engines whose logs can be read. Nothing else names their folders. */
public final class KnownLogs {
  public static final List<EngineLogs> ENGINES =
      List.of(MySqlLogs.ALL, PostgresLogs.ALL, ExtendedEvents.LOGS);

  private KnownLogs() {}
}

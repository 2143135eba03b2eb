package dev.headroom.log.engine;

import dev.headroom.log.EngineLogs;
import dev.headroom.log.engine.mysql.MySqlLogs;
import dev.headroom.log.engine.postgres.PostgresLogs;
import dev.headroom.log.engine.sqlserver.ExtendedEvents;
import java.util.List;

/** The list of the engines whose logs can be read. Nothing else names their folders. */
public final class KnownLogs {
  public static final List<EngineLogs> ENGINES =
      List.of(MySqlLogs.ALL, PostgresLogs.ALL, ExtendedEvents.LOGS);

  private KnownLogs() {}
}

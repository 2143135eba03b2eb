package dev.headroom.db.engine.sqlserver;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Isolation;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.dialect.SessionSetup;
import dev.headroom.db.error.OwnSqlException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Readies SQL Server's sessions. */
final class SqlServerSessions implements SessionSetup, SessionSetup.Setter {
  /** The options that only their bit of {@code @@options} shows. */
  private static final Map<String, Integer> BITS =
      Map.of(
          "cursor_close_on_commit",
          4,
          "arithignore",
          128,
          "nocount",
          512,
          "numeric_roundabort",
          8192,
          "xact_abort",
          16384);

  @Override
  public boolean offers(Isolation isolation) {
    return true;
  }

  @Override
  public void prepareForUsers(
      DbConnection connection, Backend backend, Optional<Duration> idleLimit) throws SQLException {
    // A server's default options can withhold row counts.
    connection.execute("set nocount off");
    if (backend.isolation() == Isolation.SNAPSHOT
        && connection.one(
                "select snapshot_isolation_state from sys.databases where name = db_name()",
                row -> row.getInt(1))
            != 1) {
      throw new OwnSqlException(
          "snapshot isolation is off; run ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON, or choose another level");
    }
  }

  /** Takes only what can be read back: a bit, or a column of the same name such as lock_timeout. */
  @Override
  public String set(DbConnection connection, String name, String value) throws SQLException {
    if (!value.matches("-?\\w+")) {
      throw new OwnSqlException("its value must be one word or number");
    }
    connection.execute("set " + name + " " + value);
    Integer bit = BITS.get(name.toLowerCase(Locale.ROOT));
    if (bit != null) {
      return connection.value("select @@options", row -> (row.getInt(1) & bit) == 0 ? "off" : "on");
    }
    return connection.value(
        "select " + name + " from sys.dm_exec_sessions where session_id = @@spid",
        row -> String.valueOf(row.getString(1)));
  }
}

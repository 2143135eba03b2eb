package dev.headroom.telemetry;

import dev.headroom.db.Server;
import dev.headroom.db.SqlScript;
import dev.headroom.plan.Engine;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The queries that suit one server, from its engine's {@code .sql} file.
 *
 * <p>A counters query gives one row, with a column for each counter and null where the server does
 * not keep it; a column named {@code note} says why. The sessions query gives an activity, the
 * server's own name for it, and how many sessions are at it.
 *
 * @param counters by what they tell of, for the note if one is refused
 * @param right what the account needs if one is refused
 */
record ServerSql(Map<String, String> counters, String sessions, String sizes, String right) {
  /** Empty for an engine that keeps no such figures. */
  static Optional<ServerSql> of(Engine engine, Server server) {
    return switch (engine) {
      case H2, OTHER -> Optional.empty();
      case POSTGRESQL -> Optional.of(postgresql(server.majorVersion()));
      case SQL_SERVER -> Optional.of(sqlServer());
      case MARIADB -> Optional.of(mariaDb(server.product().equals("MariaDB")));
    };
  }

  private static ServerSql postgresql(int version) {
    SqlScript script = SqlScript.read(ServerSql.class, "postgresql.sql");
    return new ServerSql(
        Map.of(
            "data I/O",
                script.get(version >= 18 ? "data-18" : version >= 16 ? "data-16" : "data-14"),
            "log I/O", script.get(version >= 18 ? "log-18" : "log-14"),
            "checkpoints", script.get(version >= 17 ? "checkpoints-17" : "checkpoints-14")),
        script.get("sessions"),
        script.get("sizes"),
        "PostgreSQL 14 or later, and the role pg_monitor");
  }

  private static ServerSql sqlServer() {
    SqlScript script = SqlScript.read(ServerSql.class, "sqlserver.sql");
    return new ServerSql(
        Map.of("file I/O", script.get("files"), "the cache and checkpoints", script.get("buffers")),
        script.get("sessions"),
        script.get("sizes"),
        "VIEW SERVER STATE, or on Azure SQL Database VIEW DATABASE STATE");
  }

  private static ServerSql mariaDb(boolean isMariaDb) {
    SqlScript script = SqlScript.read(ServerSql.class, "mariadb.sql");
    UnaryOperator<String> query =
        name ->
            isMariaDb
                ? script.get(name)
                : script
                    .get(name)
                    .replace(
                        "information_schema.global_status", "performance_schema.global_status");
    return new ServerSql(
        Map.of("I/O", query.apply("status"), "I/O times", script.get("times")),
        query.apply("sessions"),
        script.get("sizes"),
        "SELECT on performance_schema");
  }
}

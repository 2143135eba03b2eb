package dev.headroom.workload.custom.interpreter;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.sql.Statement;
import dev.headroom.stats.StatementId;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the user's statements, or several that are sent and timed together. */
sealed interface UserStatement extends Action permits BoundStatement, PgbenchStatement {
  /** {@code statements} are what the server gets. */
  record Origin(StatementId id, String place, List<Statement> statements) {}

  Origin origin();

  FailureSite part();

  /**
   * Has the server look at it, with examples of the values that are known by now. False if it
   * cannot tell.
   */
  boolean prepare(DbConnection connection, Map<String, @Nullable Object> values)
      throws SQLException;
}

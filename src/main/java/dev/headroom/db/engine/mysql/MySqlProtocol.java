package dev.headroom.db.engine.mysql;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.StatementProtocol;
import dev.headroom.db.error.OwnSqlException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.ServerPreparedStatement;

/** How MariaDB Connector/J is given statements. */
final class MySqlProtocol extends StatementProtocol {
  MySqlProtocol() {
    super(Trait.PARSES_ON_DESCRIBE);
  }

  @Override
  public PreparedStatement prepare(Connection jdbc, String sql, boolean kept, boolean withKeys)
      throws SQLException {
    PreparedStatement statement =
        super.prepare(jdbc, kept ? sql : "/*client prepare*/" + sql, kept, withKeys);
    try {
      // The driver would send the prepare and the first execution together. If the server then has
      // no room for the statement, the two lose step and the connection hangs.
      if (statement.isWrapperFor(ServerPreparedStatement.class)) {
        readingColumns(jdbc, statement::getParameterMetaData);
      }
    } catch (SQLException e) {
      if (!mayStillWork(e, List.of())) {
        statement.close();
        throw e;
      }
    }
    return statement;
  }

  @Override
  public <T> T send(Connection jdbc, String sql, FailableSupplier<T, SQLException> call)
      throws SQLException {
    return readingColumns(jdbc, call);
  }

  @Override
  public Optional<List<Integer>> describe(
      DbConnection connection, String sql, List<@Nullable Object> values) throws SQLException {
    return readingColumns(connection.jdbc(), () -> super.describe(connection, sql, values));
  }

  /**
   * The driver breaks off at a type that it does not know, and leaves the rest of the reply unread.
   */
  private static <T> T readingColumns(Connection jdbc, FailableSupplier<T, SQLException> call)
      throws SQLException {
    try {
      return call.get();
    } catch (NullPointerException e) {
      if (!String.valueOf(e.getMessage()).contains("DataType.getColumnConstructor")) {
        throw e;
      }
      jdbc.abort(Runnable::run);
      throw new OwnSqlException(
          "the driver cannot read a column of MySQL's type VECTOR; select it as cast(COLUMN as binary)",
          "0A000");
    }
  }

  /** The driver runs as text a statement that the server cannot prepare. */
  @Override
  public boolean mayStillWork(SQLException error, List<@Nullable Object> values) {
    return error.getErrorCode() == MySqlErrors.NOT_PREPARABLE;
  }
}

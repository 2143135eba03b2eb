package dev.headroom.db;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;

/** What a server says about itself. */
public record Server(
    String product, String version, int majorVersion, Map<String, String> settings) {
  public static Server describe(DbConnection connection, Dialect dialect) throws SQLException {
    DatabaseMetaData metadata = connection.jdbc().getMetaData();
    return new Server(
        metadata.getDatabaseProductName(),
        metadata.getDatabaseProductVersion(),
        metadata.getDatabaseMajorVersion(),
        dialect.settings(connection));
  }
}

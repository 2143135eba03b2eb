package dev.headroom.db;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;

/** What a server says about itself. */
public record Server(
    String product, String version, int majorVersion, Map<String, String> settings) {
  public static Server describe(Link link, Dialect dialect) throws SQLException {
    DatabaseMetaData metadata = link.connection().getMetaData();
    return new Server(
        metadata.getDatabaseProductName(),
        metadata.getDatabaseProductVersion(),
        metadata.getDatabaseMajorVersion(),
        dialect.settings(link));
  }
}

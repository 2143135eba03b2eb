package dev.headroom.db;

import dev.headroom.plan.Backend;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;

/** H2, which needs no server. It does not sync its commits, so it says nothing about storage. */
final class H2Dialect implements BuiltInDialect {
  @Override
  public Map<String, String> driverProperties(Backend backend) {
    // H2 runs DDL one statement at a time, and by default gives up waiting after two seconds.
    Map<String, String> properties =
        new HashMap<>(Map.of("LOCK_TIMEOUT", Long.toString(Duration.ofDays(1).toMillis())));
    if (isEmbedded(backend) && !backend.url().matches("(?i).*;AUTO_SERVER=.*")) {
      // H2's own exit hook would close the database under a run that is saving itself.
      properties.put("DB_CLOSE_ON_EXIT", "FALSE");
    }
    return properties;
  }

  @Override
  public void prepareSession(Link link, Backend backend) throws SQLException {
    // A wait for a lock ignores cancel, so this is what ends it.
    link.execute("set lock_timeout " + backend.timeout().toMillis());
  }

  @Override
  public Fault classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case ErrorCode.DEADLOCK_1, ErrorCode.CONCURRENT_UPDATE_1, ErrorCode.LOCK_TIMEOUT_1 ->
          Fault.CONFLICT;
      case ErrorCode.CONNECTION_BROKEN_1 -> Fault.UNREACHABLE;
      case ErrorCode.WRONG_USER_OR_PASSWORD -> Fault.LOGIN;
      case ErrorCode.DATABASE_NOT_FOUND_WITH_IF_EXISTS_1, ErrorCode.REMOTE_DATABASE_NOT_FOUND_1 ->
          Fault.NO_DATABASE;
      case ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1 -> Fault.NO_RIGHT;
      case ErrorCode.FUNCTION_NOT_FOUND_1, ErrorCode.SCHEMA_NOT_FOUND_1 -> Fault.BAD_STATEMENT;
      default -> Fault.ofState(error);
    };
  }

  @Override
  public boolean isEmbedded(Backend backend) {
    return !backend.url().matches("jdbc:h2:(tcp|ssl):.*");
  }

  @Override
  public boolean createsOnConnect(Backend backend) {
    Properties properties = Database.properties(backend, this);
    properties.setProperty("IFEXISTS", "TRUE");
    try {
      DriverManager.getConnection(backend.url(), properties).close();
      return false;
    } catch (SQLException e) {
      return isEmbedded(backend) && classify(e) == Fault.NO_DATABASE;
    }
  }

  @Override
  public OptionalInt freeConnections(Link link) {
    return OptionalInt.empty();
  }

  @Override
  public Map<String, String> settings(Link link) throws SQLException {
    return link.pairs(
        """
        select setting_name, setting_value from information_schema.settings
        where setting_name in ('MODE', 'WRITE_DELAY', 'info.CACHE_MAX_SIZE')""");
  }

  @Override
  public Map<String, String> commentsByName(Link link) throws SQLException {
    return link.pairs(
        "select table_name, remarks from information_schema.tables where table_schema = current_schema");
  }

  @Override
  public List<String> tablespaces(Link link) {
    return List.of();
  }

  @Override
  public void createTable(Link link, Table table, Backend backend) throws SQLException {
    link.execute(
        "create table "
            + table.name()
            + " comment '"
            + OWNER_MARK
            + "' ("
            + table.columnDefinitions(Column::standardType)
            + ")");
  }

  @Override
  public long load(Link link, Table table, Rows rows) throws SQLException {
    return BatchedInserts.load(link, table, rows);
  }

  @Override
  public List<String> finishTable(Table table, Backend backend) {
    return Stream.of(
            table.addPrimaryKey(""),
            table.createIndexes(""),
            List.of("analyze table " + table.name()))
        .flatMap(List::stream)
        .toList();
  }
}

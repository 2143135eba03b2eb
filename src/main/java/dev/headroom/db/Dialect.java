package dev.headroom.db;

import dev.headroom.plan.Backend;
import dev.headroom.plan.Engine;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Everything that Headroom knows about one engine, apart from a workload's own SQL. */
public interface Dialect {
  /** The comment on every table that Headroom creates. No table without it is ever changed. */
  String OWNER_MARK = "Created by Headroom, which may drop it";

  static Dialect of(Engine engine) {
    return switch (engine) {
      case H2 -> new H2Dialect();
      case POSTGRESQL -> new PostgresDialect();
      case SQL_SERVER -> new SqlServerDialect();
      case MARIADB -> new MariaDbDialect();
    };
  }

  /** The URL as the driver wants it. */
  default String url(Backend backend) {
    return backend.url();
  }

  /** Driver settings that the workload needs. Those in the URL win. */
  Map<String, String> driverProperties(Backend backend);

  /** Readies a connection that will carry users. */
  default void prepareSession(Link link, Backend backend) throws SQLException {}

  /**
   * Has the server end a transaction whose client is silent for so long. The locks of a machine
   * that vanished would otherwise stand until TCP gave up on it, and look like a slow database.
   */
  default void limitIdleTransactions(Link link, Duration silence) throws SQLException {}

  /** Whether one prepared statement may hold several, which then share a round trip. */
  default boolean joinsStatements() {
    return false;
  }

  /** Whether the last of those may be the commit, with the driver still knowing where it stands. */
  default boolean joinsCommit() {
    return false;
  }

  Fault classify(SQLException error);

  /** What the user can do about an error; empty if there is no general answer. */
  default String remedy(SQLException error) {
    return classify(error).remedy();
  }

  /** Whether the engine runs inside this process. */
  default boolean isEmbedded(Backend backend) {
    return false;
  }

  /** Whether the database is not there, and merely connecting would create it. */
  default boolean createsOnConnect(Backend backend) {
    return false;
  }

  /** How many more connections this account could open now, if the server tells. */
  OptionalInt freeConnections(Link link) throws SQLException;

  /** The settings that bear on speed and durability. */
  Map<String, String> settings(Link link) throws SQLException;

  /** The names that a new table could collide with, each with its comment. */
  Map<String, String> commentsByName(Link link) throws SQLException;

  /** The places that this account may name as a backend's tablespace. */
  List<String> tablespaces(Link link) throws SQLException;

  /** Creates the table and gives it the {@link #OWNER_MARK}, both or neither. */
  void createTable(Link link, Table table, Backend backend) throws SQLException;

  /** Streams the rows in, and tells how many the server took. */
  long load(Link link, Table table, Rows rows) throws SQLException;

  /** Statements that build a loaded table's keys and gather its statistics. */
  List<String> finishTable(Table table, Backend backend);
}

package dev.headroom.db;

import dev.headroom.config.model.Backend;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An engine that Headroom knows well enough to load tables of its own into. */
public interface BuiltInDialect extends Dialect {
  /** The comment on every table that Headroom creates. No table without it is ever changed. */
  String OWNER_MARK = "Created by Headroom, which may drop it";

  List<String> urlPrefixes();

  /**
   * Makes JDBC's form of a URL, and fills in what it leaves out as the engine's own client would,
   * from the environment and the user's files. Empty for another engine's URL.
   */
  default Optional<JdbcUrl> translateUrl(String text, Path home, Map<String, String> environment) {
    return Optional.empty();
  }

  /** Those of its {@link #settings} that decide what a commit promises. */
  List<DurabilitySetting> durabilitySettings();

  /** Whether sessions under this event of its telemetry may be running, and not waiting. */
  default boolean mayBeRunning(String event) {
    return false;
  }

  /** The names that a new table could collide with, each with its comment. */
  Map<String, String> commentsByName(DbConnection connection) throws SQLException;

  /** The places that this account may name as a backend's tablespace. */
  default List<String> tablespaces(DbConnection connection) throws SQLException {
    return List.of();
  }

  /** Creates the table and gives it the {@link #OWNER_MARK}, both or neither. */
  @Override
  void createTable(DbConnection connection, Table table, Backend backend) throws SQLException;

  /** Throws if these tables cannot roll a transaction back; with none, if new ones could not. */
  default void requireTransactions(DbConnection connection, List<Table> present)
      throws SQLException {}

  /** Streams the rows in, and tells how many the server took. */
  long load(DbConnection connection, Table table, Rows rows) throws SQLException;

  /** Runs a DELETE that may be larger than the server allows one transaction to be. */
  default void deleteMany(DbConnection connection, String delete) throws SQLException {
    connection.execute(delete);
  }

  /** Whether one of {@link #finishTable}'s statements failed because it has been run before. */
  boolean meansKeyExists(SQLException error);

  /** Statements that build a loaded table's keys and gather its statistics. */
  List<String> finishTable(Table table, Backend backend);
}

package dev.headroom.db.table;

import dev.headroom.config.model.Backend;
import dev.headroom.db.connection.DbConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** How Headroom creates and fills tables of its own on one engine. */
public interface TableLoader {
  /** The comment on every table that Headroom creates. No table without it is ever changed. */
  String OWNER_MARK = "Created by Headroom, which may drop it";

  /** The mark where there are no comments: a column that stays null. */
  String OWNER_COLUMN = "created_by_headroom";

  /** Creates the table and gives it its mark, both or neither. */
  void createTable(DbConnection connection, Table table, Backend backend) throws SQLException;

  /** Streams the rows in, and tells how many the server took. */
  default long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    return BatchedInserts.load(connection, table, rows, Integer.MAX_VALUE);
  }

  /** By a sum, since the count of some engines overflows at 2^31. */
  default long countRows(DbConnection connection, Table table) throws SQLException {
    return connection.one(
        "select sum(cast(1 as decimal(18))) from " + table.name(), row -> row.getLong(1));
  }

  /** Statements that build a loaded table's keys and gather its statistics. */
  List<String> finishTable(Table table, Backend backend);

  /** The definition of a procedure, with the types that the tables have got on this server. */
  default String fitRoutine(DbConnection connection, String create) throws SQLException {
    return create;
  }

  default boolean loadsInParallel(Backend backend) {
    return true;
  }

  /**
   * Finds the names that a new table could collide with, each with its comment. Empty if the mark
   * is a column.
   */
  Optional<String> commentsQuery();

  /** Finds the places that this account may name as a backend's tablespace, if it may name any. */
  default Optional<String> tablespacesQuery() {
    return Optional.empty();
  }

  default List<String> tablespaces(DbConnection connection) throws SQLException {
    Optional<String> query = tablespacesQuery();
    return query.isEmpty() ? List.of() : connection.query(query.get(), row -> row.getString(1));
  }

  /** Throws if these tables cannot roll a transaction back; with none, if new ones could not. */
  default void requireTransactions(DbConnection connection, List<Table> present)
      throws SQLException {}

  /** Runs a DELETE that may be larger than the server allows one transaction to be. */
  default void deleteMany(DbConnection connection, String delete) throws SQLException {
    connection.execute(delete);
  }

  /** Whether a loaded table needs its space a second time while its primary key is built. */
  default boolean copiesTablesForKeys() {
    return false;
  }
}

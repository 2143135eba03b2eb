package dev.headroom.db.mysql;

import dev.headroom.db.BatchedInserts;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Column;
import dev.headroom.db.DbConnection;
import dev.headroom.db.Rows;
import dev.headroom.db.Table;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Creates and fills Headroom's tables, within what a site's settings allow. */
final class MySqlLoader {
  /** A binary log or a cluster may limit the size of a transaction. This is about 3 MB at most. */
  private static final int ROWS_A_TRANSACTION = 5_000;

  /** No row of Headroom's is as long, even as text. */
  private static final int LONGEST_ROW = 2_000;

  /** From innodb_force_primary_key, and from sql_require_primary_key. */
  private static final Set<Integer> NEEDS_A_KEY = Set.of(1173, 3750);

  private MySqlLoader() {}

  /** An InnoDB table is its primary key: added afterwards, it would copy every row again. */
  static void createTable(DbConnection connection, Table table) throws SQLException {
    try {
      create(
          connection,
          table,
          table.primaryKey().isEmpty()
              ? ""
              : ", primary key (" + String.join(", ", table.primaryKey()) + ")");
    } catch (SQLException e) {
      if (!NEEDS_A_KEY.contains(e.getErrorCode())) {
        throw e;
      }
      // InnoDB gives a table without a key a hidden counter just like this.
      create(connection, table, ", headroom_id bigint auto_increment primary key");
    }
  }

  private static void create(DbConnection connection, Table table, String key) throws SQLException {
    String columns =
        table.columnDefinitions(
            column -> column.type() == Column.Type.TIMESTAMP ? "datetime" : column.standardType());
    connection.execute(
        "create table %s (%s%s) engine = InnoDB character set ascii collate ascii_bin comment '%s'"
            .formatted(table.name(), columns, key, BuiltInDialect.OWNER_MARK));
  }

  /** A server may put another engine in InnoDB's place without an error. */
  static void requireInnodb(DbConnection connection, List<Table> present) throws SQLException {
    Map<String, String> engines =
        present.isEmpty()
            ? connection.pairs("show variables like 'enforce_storage_engine'")
            : connection.pairs(
                "select lower(table_name), engine from information_schema.tables where table_schema = database()");
    if (!present.isEmpty()) {
      engines.keySet().retainAll(present.stream().map(Table::name).toList());
    }
    for (String engine : engines.values()) {
      if (!engine.isEmpty() && !engine.equalsIgnoreCase("InnoDB")) {
        throw new SQLException(
            "this server keeps the tables in %s and not in InnoDB, so their transactions would not work; clear enforce_storage_engine, and use --reload"
                .formatted(engine));
      }
    }
  }

  static long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    org.mariadb.jdbc.Connection own = connection.jdbc().unwrap(org.mariadb.jdbc.Connection.class);
    if (!own.getContext().getConf().allowLocalInfile()
        || !connection.one("select @@local_infile", row -> row.getBoolean(1))) {
      long packet = connection.one("select @@max_allowed_packet", row -> row.getLong(1));
      return BatchedInserts.load(connection, table, rows, (int) Math.max(1, packet / LONGEST_ROW));
    }
    long taken = 0;
    for (long piece = ROWS_A_TRANSACTION; piece == ROWS_A_TRANSACTION; taken += piece) {
      AtomicInteger count = new AtomicInteger();
      piece =
          loadFile(
              connection,
              table,
              sink -> count.getAndIncrement() < ROWS_A_TRANSACTION && rows.next(sink));
    }
    return taken;
  }

  static void deleteMany(DbConnection connection, String delete) throws SQLException {
    int deleted;
    do {
      deleted = connection.update(delete + " limit " + ROWS_A_TRANSACTION);
    } while (deleted == ROWS_A_TRANSACTION);
  }

  private static long loadFile(DbConnection connection, Table table, Rows rows)
      throws SQLException {
    try (Statement statement = connection.jdbc().createStatement()) {
      statement
          .unwrap(org.mariadb.jdbc.Statement.class)
          .setLocalInfileInputStream(new TabSeparatedStream(rows));
      // In hexadecimal, since a server's mode decides what a backslash means.
      long taken =
          statement.executeLargeUpdate(
              "load data local infile 'stream' into table %s character set ascii fields terminated by 0x09 escaped by 0x5c lines terminated by 0x0a (%s)"
                  .formatted(table.name(), table.columnNames()));
      // A local load turns a bad value into a warning.
      SQLWarning warning = statement.getWarnings();
      if (warning != null) {
        throw warning;
      }
      return taken;
    }
  }
}

package dev.headroom.db.mysql;

import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Isolation;
import dev.headroom.config.model.Limit;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.DurabilitySetting;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.JdbcUrl;
import dev.headroom.db.ResultSets;
import dev.headroom.db.Rows;
import dev.headroom.db.Server;
import dev.headroom.db.SessionSetter;
import dev.headroom.db.Sockets;
import dev.headroom.db.SqlScript;
import dev.headroom.db.Table;
import dev.headroom.db.TelemetrySql;
import dev.headroom.sql.Syntax;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.ServerPreparedStatement;

/**
 * MariaDB and MySQL, both through MariaDB Connector/J, whose licence allows it in the jar. They get
 * no tablespace: MariaDB accepts the clause and ignores it, which would measure the wrong storage.
 */
public final class MySqlDialect implements BuiltInDialect {

  @Override
  public String title() {
    return "MariaDB or MySQL";
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:mariadb:", "jdbc:mysql:");
  }

  @Override
  public Optional<JdbcUrl> translateUrl(String text, Path home, Map<String, String> environment) {
    return MySqlUrls.translate(text, environment);
  }

  /** In the default mode, where a backslash escapes and double quotes make a string. */
  @Override
  public Syntax syntax() {
    return Syntax.MYSQL;
  }

  @Override
  public List<String> processNames() {
    return List.of("mariadbd", "mysqld");
  }

  @Override
  public List<DurabilitySetting> durabilitySettings() {
    return MySqlDurability.SETTINGS;
  }

  @Override
  public Optional<TelemetrySql> telemetry(Server server) {
    SqlScript sql = script("telemetry.sql").orElseThrow();
    String schema =
        server.product().equals("MariaDB") ? "information_schema" : "performance_schema";
    UnaryOperator<String> query =
        name ->
            sql.get(name).replace("information_schema.global_status", schema + ".global_status");
    return Optional.of(
        new TelemetrySql(
            Map.of("I/O", query.apply("status"), "I/O times", sql.get("times")),
            query.apply("sessions"),
            sql.get("others"),
            sql.get("sizes"),
            new TelemetrySql.Statements(
                sql.get("statements"),
                "performance_schema=ON and SELECT on it, and on MariaDB `protocol: simple`"),
            "SELECT on performance_schema"));
  }

  @Override
  public long logPosition(String text) {
    return Gtids.count(text);
  }

  @Override
  public String url(Backend backend) {
    return backend.url().reveal().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
  }

  @Override
  public Map<String, String> driverProperties(Backend backend) {
    return Map.of(
        "connectTimeout",
        Long.toString(Database.CONNECT_TIMEOUT.toMillis()),
        "useServerPrepStmts",
        "true",
        "allowLocalInfile",
        "true",
        "socketFactory",
        Sockets.class.getName(),
        // A column that is handed to a later statement must keep its value.
        "tinyInt1isBit",
        "false",
        "yearIsDateType",
        "false");
  }

  /** The engine's clients prefer TLS, and the driver has no such mode. */
  @Override
  public Optional<Map<String, String>> preferredTls(Backend backend) {
    return MySqlTls.isOpen(backend.url().reveal())
        ? Optional.of(Map.of(MySqlTls.MODE, "trust"))
        : Optional.empty();
  }

  @Override
  public boolean meansNoTls(SQLException error) {
    return MySqlErrors.meansNoTls(error);
  }

  /** Each engine takes the other's time limit for a comment. The wait is the longest on Windows. */
  @Override
  public void liftLimits(DbConnection connection) throws SQLException {
    connection.execute(
        """
        set wait_timeout = 2147483, sql_safe_updates = 0, sql_select_limit = 18446744073709551615,
          completion_type = 'NO_CHAIN' /*M! , max_statement_time = 0 */ /*!50708 , max_execution_time = 0 */""");
  }

  /** The server moves a number into its range with only a warning. */
  @Override
  public Optional<SessionSetter> sessionSetter() {
    return Optional.of(
        (connection, name, value) -> {
          Object typed = value.matches("-?\\d+(\\.\\d+)?") ? new BigDecimal(value) : value;
          connection.resultsOnce(
              "set session " + name + " = ?", false, List.of(typed), ResultSets::count);
          boolean moved =
              connection
                  .first(10, "show warnings", row -> row.getInt(2))
                  .contains(MySqlErrors.TRUNCATED);
          String kept =
              connection
                  .first(1, "select @@session." + name, row -> String.valueOf(row.getString(1)))
                  .get(0);
          if (moved) {
            throw SessionSetter.notKept(kept);
          }
          return kept;
        });
  }

  /** The process list shows no program's name, so a lock that is named after the session tells. */
  @Override
  public void identify(DbConnection connection) throws SQLException {
    try {
      connection.execute("do get_lock(concat('headroom.', connection_id()), 0)");
    } catch (SQLException e) {
      // Galera may refuse such locks. Then the account and the database have to do.
      if (!connection.recover()) {
        throw e;
      }
    }
  }

  @Override
  public void requireWritable(DbConnection connection, Backend backend) throws SQLException {
    if (backend.isolation() == Isolation.READ_COMMITTED
        && connection
            .first(
                1,
                "select @@log_bin and @@sql_log_bin and @@binlog_format = 'STATEMENT'",
                row -> row.getBoolean(1))
            .get(0)) {
      throw new SQLException(
          "with binlog_format=STATEMENT, InnoDB refuses to write at read committed",
          "HY000",
          MySqlErrors.STATEMENT_BINLOG);
    }
  }

  /** MySQL has no such setting, and takes this for a comment. */
  @Override
  public void limitIdleTransactions(DbConnection connection, Duration silence) throws SQLException {
    connection.execute(
        "set @headroom = 1 /*M!100300 , idle_transaction_timeout = %s */"
            .formatted(silence.plusMillis(999).toSeconds()));
  }

  @Override
  public boolean prepare(DbConnection connection, String sql, List<@Nullable Object> values)
      throws SQLException {
    try {
      connection.describe(sql, values);
      return true;
    } catch (SQLException e) {
      // The driver runs such a statement as text.
      if (e.getErrorCode() == MySqlErrors.NOT_PREPARABLE) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public PreparedStatement unprepared(Connection connection, String sql) throws SQLException {
    return connection.prepareStatement("/*client prepare*/" + sql);
  }

  /**
   * The driver would send the prepare and the first execution together. If the server then has no
   * room for the statement, the two lose step and the connection hangs.
   */
  @Override
  public void beforeFirstUse(PreparedStatement statement) throws SQLException {
    try {
      if (statement.isWrapperFor(ServerPreparedStatement.class)) {
        statement.getParameterMetaData();
      }
    } catch (SQLException e) {
      if (e.getErrorCode() != MySqlErrors.NOT_PREPARABLE) {
        statement.close();
        throw e;
      }
    }
  }

  @Override
  public boolean mayBeRunning(String event) {
    return event.equals("running, or a wait that InnoDB does not show");
  }

  @Override
  public boolean meansKeyExists(SQLException error) {
    return error.getErrorCode() == MySqlErrors.KEY_EXISTS;
  }

  @Override
  public ErrorKind classify(SQLException error) {
    return MySqlErrors.classify(error);
  }

  @Override
  public boolean isRaisedByRoutine(SQLException error) {
    return MySqlErrors.isSignal(error);
  }

  @Override
  public boolean meansUnknownName(SQLException error) {
    return error.getErrorCode() == MySqlErrors.UNKNOWN_VARIABLE;
  }

  @Override
  public boolean meansBrokenView(SQLException error) {
    return error.getErrorCode() == MySqlErrors.VIEW_INVALID;
  }

  @Override
  public String remedy(SQLException error) {
    return MySqlErrors.remedy(error);
  }

  @Override
  public OptionalInt freeConnections(DbConnection connection) throws SQLException {
    int connected = status(connection, "Threads_connected");
    return OptionalInt.of(
        connection.one(
            """
        select @@max_connections, @@max_user_connections, count(*) from information_schema.processlist
        where user = substring_index(user(), '@', 1)""",
            row ->
                Math.min(
                    row.getInt(1) - connected,
                    row.getInt(2) > 0 ? row.getInt(2) - row.getInt(3) : Integer.MAX_VALUE)));
  }

  @Override
  public Optional<Limit> preparedStatementLimit(DbConnection connection) throws SQLException {
    if (!connection
        .jdbc()
        .unwrap(org.mariadb.jdbc.Connection.class)
        .getContext()
        .getConf()
        .useServerPrepStmts()) {
      return Optional.empty();
    }
    long most =
        connection.first(1, "select @@max_prepared_stmt_count", row -> row.getLong(1)).get(0);
    return Optional.of(
        new Limit(
            Math.max(0, most - status(connection, "Prepared_stmt_count")),
            MySqlErrors.MORE_PREPARED));
  }

  private static int status(DbConnection connection, String name) throws SQLException {
    return connection
        .first(1, "show global status like '" + name + "'", row -> row.getInt(2))
        .get(0);
  }

  @Override
  public Map<String, String> settings(DbConnection connection) throws SQLException {
    return connection.pairs(
        """
        show global variables where variable_name in (
          'innodb_adaptive_hash_index', 'innodb_buffer_pool_size', 'innodb_doublewrite', 'innodb_flush_log_at_trx_commit',
          'innodb_flush_method', 'innodb_flush_neighbors', 'innodb_io_capacity', 'innodb_io_capacity_max',
          'innodb_log_file_size', 'innodb_page_size', 'innodb_read_io_threads', 'innodb_redo_log_capacity',
          'innodb_data_file_buffering', 'innodb_data_file_write_through', 'innodb_log_file_buffering', 'innodb_log_file_write_through',
          'innodb_snapshot_isolation', 'innodb_write_io_threads', 'log_bin', 'max_connections', 'sync_binlog')""");
  }

  @Override
  public Map<String, String> commentsByName(DbConnection connection) throws SQLException {
    return connection.pairs(
        "select table_name, table_comment from information_schema.tables where table_schema = database()");
  }

  @Override
  public void createTable(DbConnection connection, Table table, Backend backend)
      throws SQLException {
    MySqlLoader.createTable(connection, table);
  }

  @Override
  public void requireTransactions(DbConnection connection, List<Table> present)
      throws SQLException {
    MySqlLoader.requireInnodb(connection, present);
  }

  @Override
  public long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    return MySqlLoader.load(connection, table, rows);
  }

  @Override
  public void deleteMany(DbConnection connection, String delete) throws SQLException {
    MySqlLoader.deleteMany(connection, delete);
  }

  @Override
  public List<String> finishTable(Table table, Backend backend) {
    return Stream.concat(
            table.createIndexes("").stream(), Stream.of("analyze table " + table.name()))
        .toList();
  }
}

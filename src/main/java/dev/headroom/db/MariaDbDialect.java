package dev.headroom.db;

import dev.headroom.plan.Backend;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, both through MariaDB Connector/J, whose licence allows it in the jar. */
final class MariaDbDialect implements BuiltInDialect {
  private static final int NOT_PREPARABLE = 1295;
  private static final int VIEW_INVALID = 1356;

  @Override
  public String url(Backend backend) {
    return backend.url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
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
        // A column that is handed to a later statement must keep its value.
        "tinyInt1isBit",
        "false",
        "yearIsDateType",
        "false");
  }

  /** Each engine takes the other's time limit for a comment. The wait is the longest on Windows. */
  @Override
  public void liftLimits(Link link) throws SQLException {
    link.execute(
        """
        set wait_timeout = 2147483, sql_safe_updates = 0, sql_select_limit = 18446744073709551615,
          completion_type = 'NO_CHAIN' /*M! , max_statement_time = 0 */ /*!50708 , max_execution_time = 0 */""");
  }

  /** MySQL has no such setting, and takes this for a comment. */
  @Override
  public void limitIdleTransactions(Link link, Duration silence) throws SQLException {
    link.execute(
        "set @headroom = 1 /*M!100300 , idle_transaction_timeout = "
            + silence.plusMillis(999).toSeconds()
            + " */");
  }

  @Override
  public boolean prepare(Link link, String sql, List<@Nullable Object> values) throws SQLException {
    try {
      link.describe(sql, values);
      return true;
    } catch (SQLException e) {
      // The driver runs such a statement as text.
      if (e.getErrorCode() == NOT_PREPARABLE) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public Fault classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1020, 1205, 1213 -> Fault.CONFLICT;
      case 1045, 1698 -> Fault.LOGIN;
      case 1046, 1049 -> Fault.NO_DATABASE;
      case 1040, 1203, 1226 -> Fault.TOO_MANY_CONNECTIONS;
      case 1044, 1142, 1370 -> Fault.NO_RIGHT;
      default -> Fault.ofState(error);
    };
  }

  @Override
  public boolean meansBrokenView(SQLException error) {
    return error.getErrorCode() == VIEW_INVALID;
  }

  @Override
  public String remedy(SQLException error) {
    // This error is the driver's own, and has no code.
    if (String.valueOf(error.getMessage()).contains("RSA public key")) {
      return "MySQL will not take the password over a plain connection, so add sslMode=verify-full, sslMode=trust or allowPublicKeyRetrieval=true to `url`";
    }
    if (ExceptionUtils.indexOfType(error, CertificateException.class) >= 0
        || String.valueOf(error.getMessage()).contains("Self signed")) {
      return "add serverSslCert=FILE to `url` with the certificate of the server's authority, or use sslMode=trust to encrypt without checking it";
    }
    return switch (error.getErrorCode()) {
      // MariaDB gives this for a missing TLS too.
      case 1045 ->
          Fault.LOGIN.remedy()
              + "; if the server requires TLS, add sslMode=verify-full or sslMode=trust to `url`";
      case 1231 ->
          "the driver cannot connect while the server's sql_mode has EMPTY_STRING_IS_NULL, so remove that if it is there";
      case 3159 -> "add sslMode=verify-full or sslMode=trust to `url`";
      case 1290, 1792 -> "point `url` at a server that is not read-only";
      case 1173, 3750 ->
          "history has no primary key, so turn off innodb_force_primary_key or sql_require_primary_key";
      default -> BuiltInDialect.super.remedy(error);
    };
  }

  @Override
  public OptionalInt freeConnections(Link link) throws SQLException {
    int connected =
        link.first(1, "show global status like 'Threads_connected'", row -> row.getInt(2)).get(0);
    return OptionalInt.of(
        link.one(
            """
        select @@max_connections, @@max_user_connections, count(*) from information_schema.processlist
        where user = substring_index(user(), '@', 1)""",
            row ->
                Math.min(
                    row.getInt(1) - connected,
                    row.getInt(2) > 0 ? row.getInt(2) - row.getInt(3) : Integer.MAX_VALUE)));
  }

  @Override
  public Map<String, String> settings(Link link) throws SQLException {
    return link.pairs(
        """
        show global variables where variable_name in (
          'innodb_adaptive_hash_index', 'innodb_buffer_pool_size', 'innodb_doublewrite', 'innodb_flush_log_at_trx_commit',
          'innodb_flush_method', 'innodb_flush_neighbors', 'innodb_io_capacity', 'innodb_io_capacity_max',
          'innodb_log_file_size', 'innodb_page_size', 'innodb_read_io_threads', 'innodb_redo_log_capacity',
          'innodb_snapshot_isolation', 'innodb_write_io_threads', 'log_bin', 'max_connections', 'sync_binlog')""");
  }

  @Override
  public Map<String, String> commentsByName(Link link) throws SQLException {
    return link.pairs(
        "select table_name, table_comment from information_schema.tables where table_schema = database()");
  }

  @Override
  public List<String> tablespaces(Link link) {
    return List.of();
  }

  /** An InnoDB table is its primary key: added afterwards, it would copy every row again. */
  @Override
  public void createTable(Link link, Table table, Backend backend) throws SQLException {
    String columns =
        table.columnDefinitions(
            column -> column.type() == Column.Type.TIMESTAMP ? "datetime" : column.standardType());
    String key =
        table.primaryKey().isEmpty()
            ? ""
            : ", primary key (" + String.join(", ", table.primaryKey()) + ")";
    link.execute(
        "create table "
            + table.name()
            + " ("
            + columns
            + key
            + ") engine = InnoDB character set ascii collate ascii_bin comment '"
            + OWNER_MARK
            + "'");
  }

  @Override
  public long load(Link link, Table table, Rows rows) throws SQLException {
    boolean allowed =
        link.connection()
                .unwrap(org.mariadb.jdbc.Connection.class)
                .getContext()
                .getConf()
                .allowLocalInfile()
            && link.one("select @@local_infile", row -> row.getBoolean(1));
    if (!allowed) {
      return BatchedInserts.load(link, table, rows);
    }
    try (Statement statement = link.connection().createStatement()) {
      statement
          .unwrap(org.mariadb.jdbc.Statement.class)
          .setLocalInfileInputStream(new TabSeparatedStream(rows));
      // In hexadecimal, since a server's mode decides what a backslash means.
      long taken =
          statement.executeLargeUpdate(
              "load data local infile 'stream' into table "
                  + table.name()
                  + " character set ascii fields terminated by 0x09 escaped by 0x5c lines terminated by 0x0a ("
                  + table.columnNames()
                  + ")");
      // A local load turns a bad value into a warning.
      SQLWarning warning = statement.getWarnings();
      if (warning != null) {
        throw warning;
      }
      return taken;
    }
  }

  @Override
  public List<String> finishTable(Table table, Backend backend) {
    return Stream.concat(
            table.createIndexes("").stream(), Stream.of("analyze table " + table.name()))
        .toList();
  }
}

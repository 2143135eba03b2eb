package dev.headroom.db.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerConnection;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Isolation;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Column;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.DurabilitySetting;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.Rows;
import dev.headroom.db.Server;
import dev.headroom.db.SessionSetter;
import dev.headroom.db.SqlScript;
import dev.headroom.db.Table;
import dev.headroom.db.TelemetrySql;
import dev.headroom.sql.Syntax;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * SQL Server, through mssql-jdbc. Names are in lower case throughout and errors are told by their
 * number, so neither the collation nor the language of the server matters.
 */
public final class SqlServerDialect implements BuiltInDialect {
  private static final String REPLICAS = "synchronous_replicas";
  private static final Set<String> DATABASE_OPTIONS =
      Set.of(
          "compatibility_level",
          "delayed_durability_desc",
          "is_accelerated_database_recovery_on",
          "is_auto_create_stats_on",
          "is_auto_update_stats_async_on",
          "is_auto_update_stats_on",
          "is_encrypted",
          "is_read_committed_snapshot_on",
          "page_verify_option_desc",
          "recovery_model_desc",
          "snapshot_isolation_state_desc",
          "target_recovery_time_in_seconds");

  @Override
  public String title() {
    return "SQL Server";
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:sqlserver:");
  }

  @Override
  public Syntax syntax() {
    return Syntax.SQL_SERVER;
  }

  @Override
  public boolean hasTablespaces() {
    return true;
  }

  @Override
  public OptionalInt isolationLevel(Isolation isolation) {
    return isolation == Isolation.SNAPSHOT
        ? OptionalInt.of(ISQLServerConnection.TRANSACTION_SNAPSHOT)
        : BuiltInDialect.super.isolationLevel(isolation);
  }

  @Override
  public List<String> processNames() {
    return List.of("sqlservr");
  }

  @Override
  public List<DurabilitySetting> durabilitySettings() {
    return List.of(
        DurabilitySetting.unsafeAt("delayed_durability_desc", "forced"),
        DurabilitySetting.of("recovery_model_desc"),
        DurabilitySetting.of(REPLICAS, "0"));
  }

  @Override
  public Optional<TelemetrySql> telemetry(Server server) {
    SqlScript sql = script("telemetry.sql").orElseThrow();
    return Optional.of(
        new TelemetrySql(
            Map.of("file I/O", sql.get("files"), "the cache and checkpoints", sql.get("buffers")),
            sql.get("sessions"),
            sql.get("others"),
            sql.get("sizes"),
            new TelemetrySql.Statements(sql.get("statements"), "VIEW SERVER STATE"),
            "VIEW SERVER STATE, or on Azure SQL Database VIEW DATABASE STATE"));
  }

  @Override
  public Map<String, String> driverProperties(Backend backend) {
    return Map.of(
        "applicationName", "headroom",
        "loginTimeout", Long.toString(Database.CONNECT_TIMEOUT.toSeconds()),
        // A Unicode parameter would have the column converted, and its index scanned.
        "sendStringParametersAsUnicode", "false",
        "disableStatementPooling", "false",
        "statementPoolingCacheSize", "64",
        // A silent reconnect would hide a failure, and drop the session's settings.
        "connectRetryCount", "0");
  }

  @Override
  public void prepareSession(DbConnection connection, Backend backend) throws SQLException {
    // A server's default options can withhold row counts, and let a transaction outlive an error.
    connection.execute("set nocount off; set xact_abort on");
    if (backend.isolation() == Isolation.SNAPSHOT
        && connection.one(
                "select snapshot_isolation_state from sys.databases where name = db_name()",
                row -> row.getInt(1))
            != 1) {
      throw new SQLException(
          "snapshot isolation is off; run ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON, or choose another level");
    }
  }

  /** Only for those that the server lists under the same name, such as lock_timeout. */
  @Override
  public Optional<SessionSetter> sessionSetter() {
    return Optional.of(
        (connection, name, value) -> {
          if (!value.matches("-?\\w+")) {
            throw new SQLException("its value must be one word or number");
          }
          connection.execute("set " + name + " " + value);
          return connection
              .first(
                  1,
                  "select " + name + " from sys.dm_exec_sessions where session_id = @@spid",
                  row -> String.valueOf(row.getString(1)))
              .get(0);
        });
  }

  @Override
  public boolean joinsStatements() {
    return true;
  }

  /** Its driver prepares a statement only by running it. */
  @Override
  public boolean prepare(DbConnection connection, String sql, List<@Nullable Object> values) {
    return false;
  }

  /** The driver's own retry would also reconnect in the middle of a run. */
  @Override
  public boolean meansTryAgain(SQLException error) {
    return Set.of(10929, 40197, 40501, 40613).contains(error.getErrorCode());
  }

  /**
   * Its driver would send SET ROWCOUNT, which also limits what the other statements of a batch do.
   */
  @Override
  public boolean limitsOnlyResults() {
    return false;
  }

  @Override
  public boolean copiesTablesForKeys() {
    return true;
  }

  @Override
  public boolean meansKeyExists(SQLException error) {
    return Set.of(1779, 1913).contains(error.getErrorCode());
  }

  @Override
  public ErrorKind classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1205, 1222, 3960 -> ErrorKind.CONFLICT;
      case 1101, 1105, 1132, 9002, 40544 -> ErrorKind.NO_SPACE;
      case 652, 3906 -> ErrorKind.READ_ONLY;
      case 18452, 18456 -> ErrorKind.LOGIN;
      case 911, 4060 -> ErrorKind.NO_DATABASE;
      case 40197, 40613 -> ErrorKind.UNREACHABLE;
      case 40501 -> ErrorKind.THROTTLED;
      case 10928, 10929, 10936, 17809 -> ErrorKind.TOO_MANY_CONNECTIONS;
      case 229, 262, 297, 300, 2760 -> ErrorKind.NO_RIGHT;
      case 102, 105, 137, 156, 195, 201, 207, 208, 209, 213, 2812, 4104, 8144 ->
          ErrorKind.BAD_STATEMENT;
      // Babelfish has one number for all errors that it does not translate.
      case 33557097 ->
          String.valueOf(error.getMessage()).endsWith("does not exist")
              ? ErrorKind.BAD_STATEMENT
              : ErrorKind.OTHER;
      default -> ErrorKind.ofState(error);
    };
  }

  /** Numbers from 50000 are the users' own. Babelfish has much higher ones. */
  @Override
  public boolean isRaisedByRoutine(SQLException error) {
    return error.getErrorCode() >= 50_000 && error.getErrorCode() / 1000 != 33_557;
  }

  @Override
  public String remedy(SQLException error) {
    if (ExceptionUtils.indexOfType(error, CertificateException.class) >= 0) {
      return "Java does not trust the server's certificate, so if it is self-signed add "
          + ";trustServerCertificate=true to `url`, or name a store that has it, with ;trustStore=FILE;trustStorePassword=...";
    }
    if (ExceptionUtils.indexOfType(error, UnsatisfiedLinkError.class) >= 0) {
      return "a Windows login needs mssql-jdbc_auth's DLL on java.library.path; or add ;authenticationScheme=JavaKerberos to `url`";
    }
    return switch (error.getErrorCode()) {
      case 1101, 1105 ->
          "the filegroup is full, so add a file, let its files grow, or free some space";
      case 9002 ->
          "the log is full, so look at log_reuse_wait_desc in sys.databases, and back the log up or let it grow";
      case 4060 ->
          "create the database or correct its name in `url`, and see that the login has a user in it";
      case 10928, 10929, 10936 -> "lower `connections`, or choose a larger service objective";
      case 40197, 40501, 40613 ->
          "Azure is moving or throttling the database, so try again in a minute";
      default -> BuiltInDialect.super.remedy(error);
    };
  }

  @Override
  public OptionalInt freeConnections(DbConnection connection) throws SQLException {
    return OptionalInt.of(
        connection.one(
            "select @@max_connections - count(*) from sys.dm_exec_sessions where is_user_process = 1",
            row -> row.getInt(1)));
  }

  @Override
  public Map<String, String> settings(DbConnection connection) throws SQLException {
    Map<String, String> settings = serverOptions(connection);
    // Every column, since versions differ in which they have.
    Map<String, String> options =
        connection.one(
            "select * from sys.databases where name = db_name()", DbConnection::labelled);
    options.keySet().retainAll(DATABASE_OPTIONS);
    settings.putAll(options);
    settings.putAll(edition(connection));
    return settings;
  }

  private Map<String, String> edition(DbConnection connection) throws SQLException {
    Map<String, String> edition =
        connection.one(
            """
        select cast(serverproperty('Edition') as nvarchar(128)) as edition,
          cast(databasepropertyex(db_name(), 'ServiceObjective') as nvarchar(128)) as service_objective""",
            DbConnection::labelled);
    edition.values().removeIf("null"::equals);
    try {
      // Azure does not list the replicas that come with a service objective.
      if (!edition.containsKey("service_objective")) {
        edition.put(
            REPLICAS,
            connection.one(
                "select count(*) from sys.dm_hadr_database_replica_states where database_id = db_id() and is_local = 0 and is_commit_participant = 1",
                row -> row.getString(1)));
      }
    } catch (SQLException e) {
      // It needs VIEW SERVER STATE.
      if (!connection.recover()) {
        throw e;
      }
    }
    return edition;
  }

  private Map<String, String> serverOptions(DbConnection connection) throws SQLException {
    try {
      return connection.pairs(
          """
          select name, cast(value_in_use as varchar(40)) from sys.configurations where name in (
            'cost threshold for parallelism', 'max degree of parallelism', 'max server memory (MB)', 'max worker threads',
            'min server memory (MB)', 'recovery interval (min)')""");
    } catch (SQLException e) {
      if (classify(e) != ErrorKind.NO_RIGHT) {
        throw e;
      }
      return new TreeMap<>(Map.of("server options", "not shown to this account"));
    }
  }

  @Override
  public Map<String, String> commentsByName(DbConnection connection) throws SQLException {
    return connection.pairs(
        """
        select o.name, cast(p.value as nvarchar(200))
        from sys.objects o
        left join sys.extended_properties p
          on p.class = 1 and p.major_id = o.object_id and p.minor_id = 0 and p.name = 'headroom'
        where o.schema_id = schema_id()""");
  }

  @Override
  public List<String> tablespaces(DbConnection connection) throws SQLException {
    return connection.query(
        "select name from sys.filegroups where type = 'FG' order by name", row -> row.getString(1));
  }

  @Override
  public void createTable(DbConnection connection, Table table, Backend backend)
      throws SQLException {
    String columns =
        table.columnDefinitions(
            column ->
                column.type() == Column.Type.TIMESTAMP
                    ? "datetime2(3)"
                    : column.standardType()
                        + (column.isText() ? " collate Latin1_General_BIN2" : ""));
    connection.inTransaction(
        () -> {
          connection.execute(
              "create table "
                  + table.name()
                  + " ("
                  + columns
                  + ")"
                  + on(backend.tablespaces().tables()));
          connection.execute(
              "declare @schema sysname = schema_name(); exec sys.sp_addextendedproperty 'headroom', '%s', 'SCHEMA', @schema, 'TABLE', '%s'"
                  .formatted(OWNER_MARK, table.name()));
        });
  }

  @Override
  public long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    return BulkRows.load(connection, table, rows);
  }

  /** Building an index gathers its statistics; the server adds others in the first warm-up. */
  @Override
  public List<String> finishTable(Table table, Backend backend) {
    // A primary key is clustered by default, and so is the table itself.
    return Stream.concat(
            table.addPrimaryKey(on(backend.tablespaces().tables())).stream(),
            table.createIndexes(on(backend.tablespaces().indexes())).stream())
        .toList();
  }

  private static String on(@Nullable String filegroup) {
    return filegroup == null ? "" : " on [" + filegroup.replace("]", "]]") + "]";
  }
}

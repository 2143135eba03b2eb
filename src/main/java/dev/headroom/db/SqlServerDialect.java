package dev.headroom.db;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.headroom.plan.Backend;
import dev.headroom.plan.Isolation;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * SQL Server, through mssql-jdbc. Names are in lower case throughout and errors are told by their
 * number, so neither the collation nor the language of the server matters.
 */
final class SqlServerDialect implements BuiltInDialect {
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
  public void prepareSession(Link link, Backend backend) throws SQLException {
    // A server's default options can withhold row counts, and let a transaction outlive an error.
    link.execute("set nocount off; set xact_abort on");
    if (backend.isolation() == Isolation.SNAPSHOT
        && link.one(
                "select snapshot_isolation_state from sys.databases where database_id = db_id()",
                row -> row.getInt(1))
            != 1) {
      throw new SQLException(
          "snapshot isolation is off; run ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON, or choose another level");
    }
  }

  @Override
  public boolean joinsStatements() {
    return true;
  }

  /** Its driver prepares a statement only by running it. */
  @Override
  public boolean prepare(Link link, String sql, List<@Nullable Object> values) {
    return false;
  }

  @Override
  public Fault classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1205, 1222, 3960 -> Fault.CONFLICT;
      case 18452, 18456 -> Fault.LOGIN;
      case 911, 4060 -> Fault.NO_DATABASE;
      case 17809 -> Fault.TOO_MANY_CONNECTIONS;
      case 229, 262, 297, 300, 2760 -> Fault.NO_RIGHT;
      case 102, 105, 137, 156, 195, 201, 207, 208, 209, 213, 2812, 4104, 8144 ->
          Fault.BAD_STATEMENT;
      default -> Fault.ofState(error);
    };
  }

  @Override
  public String remedy(SQLException error) {
    if (ExceptionUtils.indexOfType(error, CertificateException.class) >= 0) {
      return "Java does not trust the server's certificate, so if it is self-signed add "
          + ";trustServerCertificate=true to `url`, or ;serverCertificate=FILE to trust that one alone";
    }
    return BuiltInDialect.super.remedy(error);
  }

  @Override
  public OptionalInt freeConnections(Link link) throws SQLException {
    return OptionalInt.of(
        link.one(
            "select @@max_connections - count(*) from sys.dm_exec_sessions where is_user_process = 1",
            row -> row.getInt(1)));
  }

  @Override
  public Map<String, String> settings(Link link) throws SQLException {
    Map<String, String> settings = serverOptions(link);
    // Every column, since versions differ in which they have.
    settings.putAll(
        link.one(
            "select * from sys.databases where database_id = db_id()",
            row -> {
              Map<String, String> options = Link.labelled(row);
              options
                  .keySet()
                  .retainAll(
                      List.of(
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
                          "target_recovery_time_in_seconds"));
              return options;
            }));
    return settings;
  }

  private Map<String, String> serverOptions(Link link) throws SQLException {
    try {
      return link.pairs(
          """
          select name, cast(value_in_use as varchar(40)) from sys.configurations where name in (
            'cost threshold for parallelism', 'max degree of parallelism', 'max server memory (MB)', 'max worker threads',
            'min server memory (MB)', 'recovery interval (min)')""");
    } catch (SQLException e) {
      if (classify(e) != Fault.NO_RIGHT) {
        throw e;
      }
      return new TreeMap<>(Map.of("server options", "not shown to this account"));
    }
  }

  @Override
  public Map<String, String> commentsByName(Link link) throws SQLException {
    return link.pairs(
        """
        select o.name, cast(p.value as nvarchar(200))
        from sys.objects o
        left join sys.extended_properties p
          on p.class = 1 and p.major_id = o.object_id and p.minor_id = 0 and p.name = 'headroom'
        where o.schema_id = schema_id()""");
  }

  @Override
  public List<String> tablespaces(Link link) throws SQLException {
    return link.query(
        "select name from sys.filegroups where type = 'FG' order by name", row -> row.getString(1));
  }

  @Override
  public void createTable(Link link, Table table, Backend backend) throws SQLException {
    String columns =
        table.columnDefinitions(
            column ->
                column.type() == Column.Type.TIMESTAMP
                    ? "datetime2(3)"
                    : column.standardType()
                        + (column.isText() ? " collate Latin1_General_BIN2" : ""));
    link.inTransaction(
        () -> {
          link.execute(
              "create table " + table.name() + " (" + columns + ")" + on(backend.tablespace()));
          link.execute(
              "declare @schema sysname = schema_name(); exec sys.sp_addextendedproperty 'headroom', '"
                  + OWNER_MARK
                  + "', 'SCHEMA', @schema, 'TABLE', '"
                  + table.name()
                  + "'");
        });
  }

  @Override
  public long load(Link link, Table table, Rows rows) throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    options.setBulkCopyTimeout(0);
    options.setKeepNulls(true);
    // On a table without keys this lock is shared among bulk loads, and allows minimal logging.
    options.setTableLock(true);
    BulkRows source = new BulkRows(table, rows);
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(link.connection())) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(table.name());
      copy.writeToServer(source);
    }
    return source.count();
  }

  /**
   * Building an index gathers its statistics from every row; the server adds others in the first
   * warm-up.
   */
  @Override
  public List<String> finishTable(Table table, Backend backend) {
    // A primary key is clustered by default, and so is the table itself.
    return Stream.concat(
            table.addPrimaryKey(on(backend.tablespace())).stream(),
            table.createIndexes(on(backend.indexTablespace())).stream())
        .toList();
  }

  private static String on(@Nullable String filegroup) {
    return filegroup == null ? "" : " on [" + filegroup.replace("]", "]]") + "]";
  }
}

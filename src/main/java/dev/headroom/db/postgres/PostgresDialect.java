package dev.headroom.db.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Backend;
import dev.headroom.db.BuiltInDialect;
import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.DurabilitySetting;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.JdbcUrl;
import dev.headroom.db.Rows;
import dev.headroom.db.Server;
import dev.headroom.db.SessionSetter;
import dev.headroom.db.SqlScript;
import dev.headroom.db.Table;
import dev.headroom.db.TelemetrySql;
import dev.headroom.sql.Syntax;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.postgresql.jdbc.PreferQueryMode;
import org.postgresql.util.PSQLException;

/** PostgreSQL, through pgjdbc. */
public final class PostgresDialect implements BuiltInDialect {
  /** Errors that may come only of a parameter whose type is not known yet. */
  private static final Set<String> OF_TYPES = Set.of("42P18", "42P08", "42725", "42804", "42883");

  @Override
  public String title() {
    return "PostgreSQL";
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:postgresql:");
  }

  @Override
  public Optional<JdbcUrl> translateUrl(String text, Path home, Map<String, String> environment) {
    return PostgresUrls.translate(text, environment);
  }

  @Override
  public Syntax syntax() {
    return Syntax.POSTGRESQL;
  }

  @Override
  public boolean hasTablespaces() {
    return true;
  }

  @Override
  public List<String> processNames() {
    return List.of("postgres", "postmaster");
  }

  @Override
  public List<DurabilitySetting> durabilitySettings() {
    return PostgresDurability.SETTINGS;
  }

  @Override
  public Optional<TelemetrySql> telemetry(Server server) {
    int version = server.majorVersion();
    SqlScript sql = script("telemetry.sql").orElseThrow();
    return Optional.of(
        new TelemetrySql(
            Map.of(
                "data I/O",
                sql.get(version >= 18 ? "data-18" : version >= 16 ? "data-16" : "data-14"),
                "log I/O",
                sql.get(version >= 18 ? "log-18" : "log-14"),
                "checkpoints",
                sql.get(version >= 17 ? "checkpoints-17" : "checkpoints-14")),
            sql.get("sessions"),
            sql.get("others"),
            sql.get("sizes"),
            new TelemetrySql.Statements(sql.get("statements"), "the extension pg_stat_statements"),
            "PostgreSQL 14 or later, and the role pg_monitor"));
  }

  @Override
  public Map<String, String> driverProperties(Backend backend) {
    return Map.of(
        "ApplicationName",
        "headroom",
        "socketFactory",
        BlockingSockets.class.getName(),
        "loginTimeout",
        Long.toString(Database.CONNECT_TIMEOUT.toSeconds()),

        // The driver would take a host for a standby for ten seconds after it was promoted.
        "hostRecheckSeconds",
        "0",

        // A cancelled statement waits for its cancel request, which a frozen server never answers.
        "cancelSignalTimeout",
        "1");
  }

  /** A pooler makes up the process id that it greets with, since it takes the cancel requests. */
  @Override
  public boolean seesPooler(DbConnection connection) throws SQLException {
    return connection.first(1, "select pg_backend_pid()", row -> row.getInt(1)).get(0)
        != connection.jdbc().unwrap(PGConnection.class).getBackendPID();
  }

  @Override
  public void suitPooler(DbConnection connection, Backend backend) throws SQLException {
    if (!Database.setsOption(backend, "prepareThreshold")) {
      connection.jdbc().unwrap(PGConnection.class).setPrepareThreshold(0);
    }
    String wanted = backend.isolation().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    String given =
        connection.first(1, "show default_transaction_isolation", row -> row.getString(1)).get(0);
    if (!given.equals(wanted)) {
      throw new SQLException(
          "through a pooler, transactions run at the account's default isolation, which is %s; run ALTER ROLE ... SET default_transaction_isolation = '%s' and have the pooler reconnect, or change `isolation`"
              .formatted(given, wanted));
    }
  }

  /** Those that the URL asks for stand. */
  @Override
  public void liftLimits(DbConnection connection) throws SQLException {
    connection.execute(
        """
        select set_config(name, '0', false) from pg_settings
        where name in ('statement_timeout', 'lock_timeout', 'transaction_timeout', 'idle_session_timeout')
          and source <> 'client'""");
  }

  @Override
  public void requireRightToCreate(DbConnection connection) throws SQLException {
    Map<String, String> schema =
        connection.one(
            """
            select current_schema() as name, has_schema_privilege(current_schema(), 'create')::text as allowed""",
            DbConnection::labelled);
    if ("null".equals(schema.get("allowed"))) {
      throw new SQLException("the search path has no schema that this account may use", "3F000");
    }
    if ("false".equals(schema.get("allowed"))) {
      throw new SQLException(
          "this account may not create tables in the schema " + schema.get("name"), "42501");
    }
    requireWritable(connection);
  }

  @Override
  public void requireWritable(DbConnection connection, Backend backend) throws SQLException {
    requireWritable(connection);
  }

  private static void requireWritable(DbConnection connection) throws SQLException {
    if (connection.one(
        "select current_setting('transaction_read_only')::bool", row -> row.getBoolean(1))) {
      throw new SQLException("its transactions are read-only", "25006");
    }
  }

  @Override
  public String remedy(SQLException error) {
    return PostgresRemedies.of(error).orElse(classify(error).remedy());
  }

  @Override
  public Optional<SessionSetter> sessionSetter() {
    return Optional.of(
        (connection, name, value) -> {
          String taken =
              connection.one(
                  "select set_config(?, ?, false)", row -> row.getString(1), name, value);
          String kept = connection.one("select current_setting(?)", row -> row.getString(1), name);
          if (!kept.equals(taken)) {
            throw SessionSetter.notKept(kept);
          }
          return kept;
        });
  }

  @Override
  public void limitIdleTransactions(DbConnection connection, Duration silence) throws SQLException {
    connection.execute("set idle_in_transaction_session_timeout = " + silence.toMillis());
  }

  @Override
  public PreparedStatement unprepared(Connection connection, String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.unwrap(PGStatement.class).setPrepareThreshold(0);
    return statement;
  }

  @Override
  public boolean abortsAtOnce() {
    return true;
  }

  @Override
  public boolean joinsStatements() {
    return true;
  }

  @Override
  public boolean joinsCommit() {
    return true;
  }

  @Override
  public int untypedText() {
    return Types.OTHER;
  }

  @Override
  public boolean prepare(DbConnection connection, String sql, List<@Nullable Object> values)
      throws SQLException {
    // The simple protocol has no way to ask, and the driver would run the statement.
    if (connection.jdbc().unwrap(PGConnection.class).getPreferQueryMode()
        == PreferQueryMode.SIMPLE) {
      return false;
    }
    try {
      connection.describe(sql, values);
      return true;
    } catch (SQLException e) {
      if (values.stream().anyMatch(Objects::isNull)
          && OF_TYPES.contains(String.valueOf(e.getSQLState()))) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public boolean tellsParameterTypes() {
    return true;
  }

  @Override
  public boolean meansKeyExists(SQLException error) {
    return Set.of("42P16", "42P07").contains(String.valueOf(error.getSQLState()));
  }

  @Override
  public ErrorKind classify(SQLException error) {
    return switch (requireNonNullElse(error.getSQLState(), "")) {
      case "40001", "40P01", "55P03" -> ErrorKind.CONFLICT;
      case "57014" -> ErrorKind.TIME_LIMIT;
      case "53100" -> ErrorKind.NO_SPACE;
      case "57P03" -> ErrorKind.UNREACHABLE;
      case "08004", "28000", "28P01" -> ErrorKind.LOGIN;
      case "3D000" -> ErrorKind.NO_DATABASE;
      case "53300" -> ErrorKind.TOO_MANY_CONNECTIONS;
      case "3F000", "42501" -> ErrorKind.NO_RIGHT;
      default -> ErrorKind.ofState(error);
    };
  }

  /** RAISE may give its error any state. */
  @Override
  public boolean isRaisedByRoutine(SQLException error) {
    return String.valueOf(error.getSQLState()).matches("(P0|38)...")
        || (error instanceof PSQLException own
            && own.getServerErrorMessage() != null
            && Set.of("exec_stmt_raise", "PLy_elog_impl", "PLy_output")
                .contains(String.valueOf(own.getServerErrorMessage().getRoutine())));
  }

  @Override
  public boolean meansUnknownName(SQLException error) {
    return "42704".equals(error.getSQLState());
  }

  @Override
  public void copyIn(DbConnection connection, String sql, Iterator<String> rows)
      throws SQLException {
    PostgresLoader.copyIn(connection, sql, rows);
  }

  @Override
  public OptionalInt freeConnections(DbConnection connection) throws SQLException {
    if (seesPooler(connection)) {
      return OptionalInt.empty();
    }
    // Other accounts' sessions hide their type, but only clients have both a database and a user.
    return OptionalInt.of(
        connection.one(
            """
        select least(
            current_setting('max_connections')::int - (select count(*) from pg_stat_activity where datid is not null and usesysid is not null)
              - case when r.rolsuper then 0 else current_setting('superuser_reserved_connections')::int end
                - case when r.rolsuper or pg_has_role(r.oid, to_regrole('pg_use_reserved_connections'), 'usage') then 0
                  else coalesce(current_setting('reserved_connections', true)::int, 0) end,
            case when not r.rolsuper and r.rolconnlimit >= 0
              then r.rolconnlimit - (select count(*) from pg_stat_activity where usesysid = r.oid) end,
            case when not r.rolsuper and d.datconnlimit >= 0
              then d.datconnlimit - (select count(*) from pg_stat_activity where datid = d.oid and usesysid is not null) end)
        from pg_roles r, pg_database d
        where r.rolname = session_user and d.datname = current_database()""",
            row -> row.getInt(1)));
  }

  @Override
  public Map<String, String> settings(DbConnection connection) throws SQLException {
    return connection.pairs(
        """
        select name, current_setting(name) from pg_settings where name in (
          'autovacuum', 'checkpoint_completion_target', 'checkpoint_timeout', 'commit_delay', 'data_checksums',
          'effective_cache_size', 'effective_io_concurrency', 'fsync', 'full_page_writes', 'huge_pages', 'io_method',
          'jit', 'max_connections', 'max_wal_size', 'random_page_cost', 'shared_buffers', 'synchronous_commit',
          'synchronous_standby_names', 'wal_buffers', 'wal_compression', 'wal_level', 'wal_sync_method', 'work_mem')""");
  }

  @Override
  public Optional<Duration> checkpointInterval(DbConnection connection) throws SQLException {
    return Optional.of(
        connection.one(
            "select setting from pg_settings where name = 'checkpoint_timeout'",
            row -> Duration.ofSeconds(row.getLong(1))));
  }

  @Override
  public Map<String, String> commentsByName(DbConnection connection) throws SQLException {
    return connection.pairs(
        """
        select c.relname, obj_description(c.oid, 'pg_class')
        from pg_class c join pg_namespace n on n.oid = c.relnamespace where n.nspname = current_schema()""");
  }

  @Override
  public List<String> tablespaces(DbConnection connection) throws SQLException {
    return connection.query(
        """
        select spcname from pg_tablespace
        where spcname <> 'pg_global' and (has_tablespace_privilege(oid, 'create')
          or oid = (select dattablespace from pg_database where datname = current_database()))
        order by 1""",
        row -> row.getString(1));
  }

  @Override
  public void createTable(DbConnection connection, Table table, Backend backend)
      throws SQLException {
    PostgresLoader.createTable(connection, table, backend);
  }

  @Override
  public long load(DbConnection connection, Table table, Rows rows) throws SQLException {
    return PostgresLoader.load(connection, table, rows);
  }

  @Override
  public List<String> finishTable(Table table, Backend backend) {
    return PostgresLoader.finishTable(table, backend);
  }
}

package dev.headroom.telemetry;

import com.google.common.collect.Maps;
import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.ResultSets;
import dev.headroom.db.dialect.Server;
import dev.headroom.db.dialect.TelemetrySql;
import dev.headroom.result.Run;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A server's counters and what its sessions are doing, over the one spare connection. */
public final class ServerSource implements Source {
  /** The prefix of a gauge of sessions. Its activity, a slash and its event follow. */
  static final String SESSIONS = "sessions/";

  /** The gauge of the busy sessions that are not the pool's. */
  static final String OTHERS = "others";

  /** The subject of the figures for each statement. A server that refuses it is not asked again. */
  private static final String STATEMENTS = "each statement";

  private static final Duration SILENCE = Duration.ofSeconds(10);

  private final Database database;
  private final TelemetrySql sql;
  private final StatementStatistics statements;

  /** After so many refusals in a row a query is dropped, or it would fill the server's log. */
  private static final int MAX_REFUSALS = 5;

  /** The row of one of {@link TelemetrySql#counters}, without what the server does not keep. */
  public record Counters(Map<String, Double> values, Optional<String> note) {
    public static Counters read(ResultSet row) throws SQLException {
      Map<String, String> known = ResultSets.labelled(row);
      known.values().removeIf("null"::equals);
      Optional<String> note = Optional.ofNullable(known.remove("note"));
      return new Counters(Map.copyOf(Maps.transformValues(known, Double::valueOf)), note);
    }
  }

  private record Refusals(int count, String note) {}

  private final Map<String, Refusals> refused = new TreeMap<>();

  private @Nullable DbConnection connection;

  /** Takes over the connection, and replaces it if it breaks. Empty with nothing to read. */
  public static Optional<Source> of(
      Database database, DbConnection connection, StatementStatistics statements)
      throws SQLException {
    return queries(database, connection)
        .map(sql -> new ServerSource(database, connection, sql, statements));
  }

  /** The size of the schema's data and of the server's own cache, if it tells them. */
  public static Run.@Nullable Sizes sizes(Database database, DbConnection connection) {
    try {
      TelemetrySql sql = queries(database, connection).orElse(null);
      return sql == null
          ? null
          : connection.one(
              sql.get("sizes"),
              row -> new Run.Sizes(row.getLong("data_bytes"), row.getLong("cache_bytes")));
    } catch (SQLException e) {
      // The right that it lacks is named in the notes of every step.
      return null;
    }
  }

  private static Optional<TelemetrySql> queries(Database database, DbConnection connection)
      throws SQLException {
    return database.dialect().server().telemetry(Server.identify(connection));
  }

  ServerSource(
      Database database,
      DbConnection connection,
      TelemetrySql sql,
      StatementStatistics statements) {
    this.statements = statements;
    this.database = database;
    this.connection = connection;
    this.sql = sql;
  }

  @Override
  public Reading read() {
    try {
      if (connection == null) {
        connection = database.connect(SILENCE);
      }
      return read(connection);
    } catch (SQLException e) {
      close();
      return Reading.failed(
          "the server did not always answer for its statistics (" + database.describe(e) + ")");
    }
  }

  private Reading read(DbConnection open) throws SQLException {
    Map<String, Double> counters = new HashMap<>();
    Map<String, Double> gauges = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, String> query : new TreeMap<>(sql.counters()).entrySet()) {
      for (Counters row : ask(open, query.getKey(), sql.get(query.getValue()), Counters::read)) {
        row.note().ifPresent(notes::add);
        counters.putAll(row.values());
      }
    }
    ask(open, "waits", sql.get("sessions"), ServerSource::sessions)
        .forEach(sessions -> gauges.merge(sessions.getKey(), sessions.getValue(), Double::sum));
    if (gauges.isEmpty() && !refused.containsKey("waits")) {
      notes.add("the server did not always show the pool's sessions; that may need " + sql.right());
    }
    ask(open, "other sessions", sql.get("others"), row -> row.getDouble(1))
        .forEach(count -> gauges.put(OTHERS, count));
    if (!refused.containsKey(STATEMENTS) && statements.isDue()) {
      int before = counters.size();
      ask(open, STATEMENTS, sql.get("statements"), ResultSets::labelled)
          .forEach(row -> statements.add(row, counters));
      if (counters.size() == before && !refused.containsKey(STATEMENTS)) {
        notes.add(
            "the server had no figures for the workload's statements; they need "
                + sql.statementsNeed());
      }
    }
    refused.values().forEach(refusals -> notes.add(refusals.note()));
    return new Reading(counters, gauges, notes);
  }

  private static Map.Entry<String, Double> sessions(ResultSet row) throws SQLException {
    return Map.entry(SESSIONS + row.getString(1) + "/" + row.getString(2), row.getDouble(3));
  }

  private <T> List<T> ask(
      DbConnection open, String subject, String query, DbConnection.RowReader<T> reader)
      throws SQLException {
    int refusals = refused.containsKey(subject) ? refused.get(subject).count() : 0;
    String needs = subject.equals(STATEMENTS) ? sql.statementsNeed() : sql.right();
    List<T> rows = new ArrayList<>();
    if (refusals < MAX_REFUSALS) {
      open.attempt(() -> rows.addAll(open.query(query, reader)))
          .map(database::describe)
          .map(why -> "no figures on %s (%s); they need %s".formatted(subject, why, needs))
          .ifPresentOrElse(
              note -> refused.put(subject, new Refusals(refusals + 1, note)),
              () -> refused.remove(subject));
    }
    return rows;
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}

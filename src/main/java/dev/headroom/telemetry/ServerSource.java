package dev.headroom.telemetry;

import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.db.Server;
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
  /**
   * Starts the gauge of a kind of session, which goes on with its activity, a slash and its event.
   */
  static final String SESSIONS = "sessions/";

  private static final Duration SILENCE = Duration.ofSeconds(10);
  private static final String NOTE = "note";

  private final Database database;
  private final ServerSql sql;

  /**
   * After so many refusals in a row a query is not sent again, which would fill the server's log.
   */
  private static final int MAX_REFUSALS = 5;

  private record Refusals(int count, String note) {}

  private final Map<String, Refusals> refused = new TreeMap<>();

  private @Nullable Link link;

  /**
   * Takes over the link, and replaces it if it breaks. Empty for an engine with nothing to read.
   */
  public static Optional<Source> of(Database database, Link link) throws SQLException {
    return queries(database, link).map(sql -> new ServerSource(database, link, sql));
  }

  /**
   * The size of the data in the connection's schema, and of the server's own cache, if it tells.
   */
  public static Run.@Nullable Sizes sizes(Database database, Link link) {
    try {
      ServerSql sql = queries(database, link).orElse(null);
      return sql == null
          ? null
          : link.one(
              sql.sizes(),
              row -> new Run.Sizes(row.getLong("data_bytes"), row.getLong("cache_bytes")));
    } catch (SQLException e) {
      // The right that it lacks is named in the notes of every step.
      return null;
    }
  }

  private static Optional<ServerSql> queries(Database database, Link link) throws SQLException {
    return ServerSql.of(database.backend().engine(), Server.describe(link, database.dialect()));
  }

  ServerSource(Database database, Link link, ServerSql sql) {
    this.database = database;
    this.link = link;
    this.sql = sql;
  }

  @Override
  public Reading read() {
    try {
      if (link == null) {
        link = database.connect(SILENCE);
      }
      return read(link);
    } catch (SQLException e) {
      close();
      return Reading.failed(
          "the server did not always answer for its statistics (" + database.describe(e) + ")");
    }
  }

  private Reading read(Link open) throws SQLException {
    Map<String, Double> counters = new HashMap<>();
    Map<String, Double> gauges = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, String> query : new TreeMap<>(sql.counters()).entrySet()) {
      for (Map<String, String> row :
          ask(open, query.getKey(), query.getValue(), ServerSource::known)) {
        Optional.ofNullable(row.remove(NOTE)).ifPresent(notes::add);
        row.forEach((name, value) -> counters.put(name, Double.valueOf(value)));
      }
    }
    ask(
            open,
            "waits",
            sql.sessions(),
            row ->
                Map.entry(SESSIONS + row.getString(1) + "/" + row.getString(2), row.getDouble(3)))
        .forEach(sessions -> gauges.merge(sessions.getKey(), sessions.getValue(), Double::sum));
    if (gauges.isEmpty() && !refused.containsKey("waits")) {
      notes.add("the server did not always show the pool's sessions; that may need " + sql.right());
    }
    refused.values().forEach(refusals -> notes.add(refusals.note()));
    return new Reading(counters, gauges, notes);
  }

  private <T> List<T> ask(Link open, String subject, String query, Link.RowReader<T> reader)
      throws SQLException {
    int refusals = refused.containsKey(subject) ? refused.get(subject).count() : 0;
    if (refusals == MAX_REFUSALS) {
      return List.of();
    }
    try {
      List<T> rows = open.query(query, reader);
      refused.remove(subject);
      return rows;
    } catch (SQLException e) {
      if (!open.recover()) {
        throw e;
      }
      refused.put(
          subject,
          new Refusals(
              refusals + 1,
              "no figures on "
                  + subject
                  + " ("
                  + database.describe(e)
                  + "); they need "
                  + sql.right()));
      return List.of();
    }
  }

  private static Map<String, String> known(ResultSet row) throws SQLException {
    Map<String, String> values = Link.labelled(row);
    values.values().removeIf("null"::equals);
    return values;
  }

  @Override
  public void close() {
    if (link != null) {
      link.close();
      link = null;
    }
  }
}

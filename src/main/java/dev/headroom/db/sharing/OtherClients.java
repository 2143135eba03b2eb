package dev.headroom.db.sharing;

import dev.headroom.db.Database;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.ResultSets;
import dev.headroom.db.dialect.SqlScript;
import dev.headroom.db.engine.Engines;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Watches a database for a few seconds, to tell whether other clients are working in it. To be
 * connected is not to work: an idle pool and a monitor touch none of the application's tables.
 *
 * <p>The queries are in the engine's {@code clients.sql}. A query that the account may not run is
 * left out.
 *
 * <ul>
 *   <li>{@code prepare} runs first.
 *   <li>{@code connected} gives the account of each other session.
 *   <li>{@code working-…} gives a row for a session that is at work on the tables at this moment.
 *   <li>{@code counters-…} gives one row, all of whose columns keep changing while clients work.
 * </ul>
 *
 * <p>Each parameter is the list of the tables to watch, as in {@code ,a,b,}, or empty for all. A
 * query without one cannot tell tables apart, and is left out if only some are watched.
 */
public final class OtherClients {
  private static final Duration POLL = Duration.ofMillis(100);

  /** An application may connect for each request, so nobody being connected proves nothing. */
  private static final Duration WATCH = Duration.ofSeconds(10);

  private static final Duration WATCH_OF_SOME_TABLES = Duration.ofSeconds(3);
  private static final Duration AFTER_A_CHANGE = Duration.ofSeconds(30);

  private final DbConnection connection;
  private final SqlScript sql;
  private final String tables;
  private final Set<String> refused = new HashSet<>();
  private final Set<String> accounts = new TreeSet<>();
  private final Map<String, CounterChanges> counters = new HashMap<>();

  private OtherClients(DbConnection connection, SqlScript sql, List<String> tables) {
    this.tables =
        tables.isEmpty() ? "" : "," + String.join(",", tables).toLowerCase(Locale.ROOT) + ",";
    this.connection = connection;
    this.sql = sql;
  }

  /**
   * If clients are working, the accounts that were seen connected, which may be none.
   *
   * @param tables none for the whole database
   * @param besideARun whether another Headroom is running there, whose work the counters include
   */
  public static Optional<Set<String>> atWork(
      Database database, DbConnection connection, List<String> tables, boolean besideARun)
      throws SQLException {
    SqlScript sql = database.dialect().script("clients.sql");
    if (sql.isEmpty() || Engines.isEmbedded(database.backend())) {
      return Optional.empty();
    }
    OtherClients clients = new OtherClients(connection, sql, tables);
    return clients.watch(besideARun) ? Optional.of(clients.accounts) : Optional.empty();
  }

  private boolean watch(boolean besideARun) throws SQLException {
    for (String statement : sql.startingWith("prepare")) {
      rows(statement);
    }
    long start = System.nanoTime();
    for (Duration now = Duration.ZERO;
        now.compareTo(patience()) < 0;
        now = Duration.ofNanos(System.nanoTime() - start)) {
      List<List<@Nullable String>> connected = rows(sql.get("connected"));
      connected.forEach(row -> accounts.add(String.valueOf(row.get(0))));
      // Every reload asks about its own tables, so that must cost nothing where nobody else is.
      if (connected.isEmpty() && !tables.isEmpty()) {
        return false;
      }
      for (String query : queries("working")) {
        if (!rows(query).isEmpty()) {
          return true;
        }
      }
      for (String query : besideARun ? List.<String>of() : queries("counters")) {
        for (List<@Nullable String> row : rows(query)) {
          counters.computeIfAbsent(query, any -> new CounterChanges()).add(now, row);
        }
      }
      if (counters.values().stream().anyMatch(CounterChanges::keepChanging)) {
        return true;
      }
      connection.pause(POLL.toNanos());
    }
    return false;
  }

  private List<String> queries(String kind) {
    return sql.startingWith(kind).stream()
        .filter(query -> tables.isEmpty() || query.contains("?"))
        .toList();
  }

  private Duration patience() {
    return counters.values().stream().anyMatch(CounterChanges::haveChanged)
        ? AFTER_A_CHANGE
        : tables.isEmpty() ? WATCH : WATCH_OF_SOME_TABLES;
  }

  private List<List<@Nullable String>> rows(String query) throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    Object[] parameters =
        Collections.nCopies(StringUtils.countMatches(query, '?'), tables).toArray();
    DbConnection.RowReader<List<@Nullable String>> texts =
        row -> ResultSets.values(row, ResultSet::getString);
    if (!refused.contains(query)) {
      connection
          .attempt(() -> rows.addAll(connection.query(query, texts, parameters)))
          .ifPresent(refusal -> refused.add(query));
    }
    return rows;
  }
}

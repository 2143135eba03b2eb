package dev.headroom.workload;

import dev.headroom.db.Database;
import dev.headroom.db.Pool;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.CodeWords;
import dev.headroom.jvm.Threads;
import dev.headroom.sql.Statement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A backend's filled pool as sessions, and the watchdog that holds them to the time-out. */
public final class Sessions implements AutoCloseable {
  private static final long WATCH_NANOS = Duration.ofMillis(50).toNanos();

  private final Pool pool;
  private final List<DatabaseSession> sessions = new ArrayList<>();
  private volatile boolean closed;

  /** Opens the connections one at a time. {@code afterEach} may throw to stop that. */
  public Sessions(Database database, Script script, Runnable afterEach) {
    int wanted = database.backend().connections();
    pool = new Pool(database, script.autoCommit());
    try {
      DbConnection first = pool.take();
      CodeWords code = codeOf(script, database, first);
      while (sessions.size() < wanted) {
        DbConnection connection = sessions.isEmpty() ? first : pool.take();
        sessions.add(new DatabaseSession(database, pool, connection, script, code));
        afterEach.run();
      }
    } catch (SQLException e) {
      pool.close();
      throw database.failure("open connection " + (sessions.size() + 1) + " of " + wanted, e);
    } catch (RuntimeException | Error e) {
      pool.close();
      throw e;
    }
    Threads.start("watchdog", this::watch);
  }

  /** The script's words, and those of the routines and triggers that the account may read. */
  private static CodeWords codeOf(Script script, Database database, DbConnection connection) {
    List<String> routines = new ArrayList<>();
    try {
      for (String query : database.dialect().script("routines.sql").startingWith("bodies")) {
        routines.addAll(connection.first(Short.MAX_VALUE, query, row -> row.getString(1)));
      }
    } catch (SQLException e) {
      // Their messages are then masked whole.
    }
    connection.recover();
    Stream<Statement> sql = script.sources().stream().flatMap(source -> source.sql().stream());
    return CodeWords.of(sql.map(Statement::text).toList(), routines);
  }

  /** See {@link Pool#followPrimary}. */
  public void followPrimary() throws SQLException {
    pool.followPrimary();
  }

  public List<Session> all() {
    return List.copyOf(sessions);
  }

  private void watch() {
    while (!closed) {
      cancelDueBefore(System.nanoTime());
      LockSupport.parkNanos(WATCH_NANOS);
    }
  }

  private void cancelDueBefore(long time) {
    sessions.forEach(session -> session.claimIfOverdue(time).ifPresent(pool::cancel));
  }

  @Override
  public void close() {
    closed = true;
    cancelDueBefore(Long.MAX_VALUE);
    pool.close();
  }
}

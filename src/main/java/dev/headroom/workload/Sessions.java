package dev.headroom.workload;

import dev.headroom.db.Database;
import dev.headroom.db.Pool;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.CodeWords;
import dev.headroom.jvm.Threads;
import dev.headroom.sql.Statement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** A backend's filled pool as sessions, and the watchdog that holds them to the time-out. */
public final class Sessions implements AutoCloseable {
  private static final long WATCH_NANOS = Duration.ofMillis(50).toNanos();

  private record Cancelled(DbConnection connection, long nanos) {}

  private final Pool pool;
  private final List<DatabaseSession> sessions;
  private final Thread watchdog = Threads.daemon("watchdog", this::watch);
  private volatile boolean closed;

  private Sessions(Pool pool, List<DatabaseSession> sessions) {
    this.pool = pool;
    this.sessions = sessions;
  }

  /** Opens the connections one at a time, and gives the count to a listener that may throw. */
  public static Sessions open(Database database, Script script, IntConsumer opened) {
    int wanted = database.backend().connections();
    Pool pool = new Pool(database, script.autoCommit());
    List<DatabaseSession> sessions = new ArrayList<>();
    boolean whole = false;
    try {
      DbConnection first = pool.take();
      CodeWords code = codeOf(script, database, first);
      while (sessions.size() < wanted) {
        DbConnection connection = sessions.isEmpty() ? first : pool.take();
        sessions.add(new DatabaseSession(database, pool, connection, script, code));
        opened.accept(sessions.size());
      }
      whole = true;
    } catch (SQLException e) {
      throw database.failure("open connection " + (sessions.size() + 1) + " of " + wanted, e);
    } finally {
      if (!whole) {
        pool.close();
      }
    }
    Sessions all = new Sessions(pool, sessions);
    all.watchdog.start();
    return all;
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
    Deque<Cancelled> cancelled = new ArrayDeque<>();
    while (!closed) {
      long now = System.nanoTime();
      cancelDueBefore(now).forEach(connection -> cancelled.add(new Cancelled(connection, now)));
      while (!cancelled.isEmpty()
          && now - cancelled.getFirst().nanos > Pool.CANCEL_GRACE.toNanos()) {
        pool.giveUp(cancelled.removeFirst().connection);
      }
      LockSupport.parkNanos(WATCH_NANOS);
    }
  }

  // Each cancel is on a thread of its own, since cancelling blocks for as long as the server is
  // frozen.
  private List<DbConnection> cancelDueBefore(long time) {
    List<DbConnection> overdue = new ArrayList<>();
    for (DatabaseSession session : sessions) {
      session.claimIfOverdue(time).ifPresent(overdue::add);
    }
    overdue.forEach(connection -> Threads.start("cancel", connection::cancel));
    return overdue;
  }

  @Override
  public void close() {
    closed = true;
    cancelDueBefore(Long.MAX_VALUE);
    pool.close();
  }
}

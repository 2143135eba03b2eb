package dev.headroom.db;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.headroom.config.model.Backend;
import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.connection.StatementProtocol;
import dev.headroom.db.dialect.Logins;
import dev.headroom.db.dialect.SessionSetup;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.db.replication.Hosts;
import dev.headroom.db.replication.PrimaryWatch;
import dev.headroom.jvm.Threads;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The connections that carry users. A worker keeps its own until it breaks. Thread-safe. */
public final class Pool implements AutoCloseable {
  /** How long a cancelled statement has to end before its socket is given up. */
  private static final Duration CANCEL_GRACE = Duration.ofSeconds(1);

  /** While logins fail, the whole pool starts one so often, to spare a recovering server. */
  private static final Duration BACK_OFF = Duration.ofMillis(100);

  private static final Duration CLOSE_WAIT = Duration.ofSeconds(2);

  private final Database database;
  private final boolean autoCommit;
  private final boolean abortsAtOnce;
  private final Set<DbConnection> taken = ConcurrentHashMap.newKeySet();
  private final AtomicLong lastTry = new AtomicLong(System.nanoTime());

  /** The error of the latest login, if that failed. */
  private volatile @Nullable SQLException failure;

  private volatile @Nullable PrimaryWatch watch;
  private volatile boolean closed;

  public Pool(Database database, boolean autoCommit) {
    this.database = database;
    this.autoCommit = autoCommit;
    this.abortsAtOnce = database.dialect().protocol().has(StatementProtocol.Trait.ABORTS_AT_ONCE);
  }

  /** Has the pool drop its connections to a former primary, and open none while there is none. */
  public void followPrimary() throws SQLException {
    watch = new PrimaryWatch(database.hosts, () -> taken.forEach(DbConnection::drop));
  }

  /** A new connection, ready for transactions. It keeps trying a server that is out of reach. */
  public DbConnection take() throws SQLException {
    long deadline = System.nanoTime() + Logins.TIMEOUT.toNanos();
    while (true) {
      SQLException known = failure;
      long now = System.nanoTime();
      long last = lastTry.get();
      PrimaryWatch following = watch;
      boolean searching = following != null && following.isSearching();
      if ((known != null || searching) && (closed || now > deadline)) {
        throw known == null ? Hosts.noPrimary() : known;
      }
      if (!searching
          && (known == null
              || (now - last > BACK_OFF.toNanos() && lastTry.compareAndSet(last, now)))) {
        Optional<DbConnection> connection = login();
        if (connection.isPresent()) {
          return ready(connection.get());
        }
      }
      LockSupport.parkNanos(BACK_OFF.toNanos() / 5);
    }
  }

  private Optional<DbConnection> login() {
    try {
      DbConnection connection = database.hosts.login(taken::remove);
      failure = null;
      return Optional.of(connection);
    } catch (SQLException e) {
      failure = e;
      return Optional.empty();
    }
  }

  private DbConnection ready(DbConnection connection) throws SQLException {
    Backend backend = database.backend();
    SessionSetup sessions = database.dialect().sessions();
    Duration silence = backend.timeout().plus(CANCEL_GRACE);
    taken.add(connection);
    try {
      if (closed) {
        throw new OwnSqlException("the run has ended");
      }
      // The users of a program's DataSource meet its time-outs, as the application does.
      boolean keepsTimeouts = backend.driver().source() != null;
      boolean timesReplies =
          keepsTimeouts
              && Borrowed.networkTimeout(connection)
                  .filter(own -> own.compareTo(silence) < 0)
                  .isPresent();
      if (!timesReplies) {
        connection.giveUpAfter(silence);
      }
      if (database.startSession(connection, keepsTimeouts)) {
        sessions.prepareForUsers(
            connection,
            backend,
            autoCommit || keepsTimeouts ? Optional.empty() : Optional.of(silence));
        int level = database.dialect().server().isolation(connection, backend.isolation()).level;
        connection.jdbc().setTransactionIsolation(level);
        database.applySession(connection);
      }
      connection.autoCommit(autoCommit);
      if (abortsAtOnce && !timesReplies) {
        // `cancel` takes its place, and each reply is spared a poll and a read.
        connection.giveUpAfter(Duration.ZERO);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** Cancels without waiting, and drops the connection if that does not free it in time. */
  public void cancel(DbConnection connection) {
    // Cancelling blocks for as long as the server is frozen.
    Threads.start("cancel", connection::cancel);
    if (abortsAtOnce) {
      CompletableFuture.delayedExecutor(CANCEL_GRACE.toNanos(), NANOSECONDS, Threads.each("drop"))
          .execute(connection::drop);
    }
  }

  /** Does not wait long, since closing takes its time when the server is frozen or gone. */
  @Override
  public void close() {
    closed = true;
    Optional.ofNullable(watch).ifPresent(PrimaryWatch::close);
    Threads.await(
        taken.stream().map(connection -> Threads.start("close", connection::close)).toList(),
        CLOSE_WAIT);
  }
}

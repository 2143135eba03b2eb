package dev.headroom.workload;

import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.db.ErrorKind;
import dev.headroom.db.Pool;
import dev.headroom.stats.Outcome;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions on one pooled connection: retries conflicts, gives up at the time-out, and
 * reconnects. Its worker calls {@link #execute}; the watchdog calls {@link #claimIfOverdue}.
 */
final class DatabaseSession implements Session {
  static final int MAX_RETRIES = 50;

  private static final long IDLE = Long.MAX_VALUE;
  private static final long CLAIMED = Long.MIN_VALUE;

  private final Database database;
  private final Pool pool;
  private final Script script;
  private final long timeoutNanos;
  private final AtomicLong deadline = new AtomicLong(IDLE);
  private volatile @Nullable DbConnection connection;

  DatabaseSession(Database database, Pool pool, Script script) throws SQLException {
    this.database = database;
    this.pool = pool;
    this.script = script;
    this.timeoutNanos = database.backend().timeout().toNanos();
    this.connection = pool.take();
  }

  @Override
  public Reply execute(Submission submission) {
    Script.Transaction transaction = script.draw(submission);
    long expiry = System.nanoTime() + timeoutNanos;
    deadline.set(expiry);
    try {
      return attempt(transaction, expiry);
    } finally {
      // A cancel request may still be on its way, and must not meet the next transaction.
      if (deadline.getAndSet(IDLE) == CLAIMED) {
        disconnect();
      }
    }
  }

  private Reply attempt(Script.Transaction transaction, long expiry) {
    for (int retries = 0; ; retries++) {
      DbConnection current = connection;
      try {
        if (current == null) {
          current = pool.take();
          connection = current;
        }
        return new Reply(transaction.run(current), retries, null, false, transaction.remote());
      } catch (SQLException e) {
        // If the connection broke, the commit may have been made.
        boolean inDoubt = current != null && !current.recover();
        if (inDoubt) {
          disconnect();
        }
        if (System.nanoTime() >= expiry) {
          return new Reply(
              Outcome.TIMED_OUT,
              retries,
              "timed out in the database",
              inDoubt,
              transaction.remote());
        }
        ErrorKind fault = database.dialect().classify(e);
        if (inDoubt || retries == MAX_RETRIES || fault != ErrorKind.CONFLICT) {
          String error = database.describe(e);
          // A lost connection says nothing about the statement that met it.
          Optional<String> hopeless =
              transaction.hopelessPart(
                  inDoubt && fault == ErrorKind.OTHER ? ErrorKind.UNREACHABLE : fault);
          return new Reply(
              Outcome.FAILED,
              retries,
              hopeless.map(part -> part + " cannot work: " + error).orElse(error),
              inDoubt,
              transaction.remote(),
              hopeless.isPresent());
        }
      }
    }
  }

  /** The connection to cancel, if its transaction should have ended by now; only once. */
  Optional<DbConnection> claimIfOverdue(long now) {
    long expiry = deadline.get();
    DbConnection current = connection;
    boolean claimed =
        current != null
            && expiry != CLAIMED
            && expiry < now
            && deadline.compareAndSet(expiry, CLAIMED);
    return claimed ? Optional.ofNullable(current) : Optional.empty();
  }

  private void disconnect() {
    DbConnection old = connection;
    connection = null;
    if (old != null) {
      old.close();
    }
  }
}

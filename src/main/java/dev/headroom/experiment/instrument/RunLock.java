package dev.headroom.experiment.instrument;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.sharing.SessionLocks;
import dev.headroom.experiment.backend.ConnectedBackend;
import dev.headroom.experiment.backend.DataLocks;
import dev.headroom.experiment.output.ResultRecorder.RunRecorder;
import dev.headroom.jvm.Threads;
import dev.headroom.result.RunFinding;
import dev.headroom.stats.SecondStats;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Tells other Headroom processes that a run is using the data, and watches for theirs. It has a
 * connection and a thread of its own, and takes its lock again after a restart of the server.
 */
public final class RunLock implements Instrument {
  private static final Duration BEAT = Duration.ofMillis(500);
  private static final Duration SILENCE = Duration.ofSeconds(10);
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(2);

  private final ConnectedBackend connected;
  private final RunRecorder recorder;
  private final Thread watcher = Threads.daemon("run-lock", this::watch);

  /** A lost session may keep its lock for a while, and is no other run. */
  private final List<Integer> taken = new ArrayList<>();

  private @Nullable SessionLocks locks;
  private volatile boolean sawAnother;
  private volatile boolean closed;

  public RunLock(ConnectedBackend connected, RunRecorder recorder) {
    this.connected = connected;
    this.recorder = recorder;
  }

  /** Takes no lock where the pool needs all the connections that the server has left. */
  @Override
  public void afterLoad() throws SQLException {
    sawAnother = connected.locks().inUse();
    if (connected.locks().available()
        && connected.freeConnections() > connected.backend().connections()) {
      look();
      watcher.start();
    }
  }

  @Override
  public void second(SecondStats stats) {
    RunFinding another = new RunFinding.AnotherRun();
    if (sawAnother && !recorder.run().findings().contains(another)) {
      connected.warn(another.message());
      recorder.update(run -> run.withFindings(List.of(another)));
    }
  }

  private void watch() {
    while (!closed) {
      LockSupport.parkNanos(BEAT.toNanos());
      look();
    }
    try {
      if (locks != null && !taken.isEmpty()) {
        // Closing frees it only after a moment, in which the next repeat could see it.
        locks.release(taken.get(taken.size() - 1));
      }
    } catch (SQLException e) {
      // The lock has gone with its session.
    }
    disconnect();
  }

  private void look() {
    try {
      if (locks == null) {
        locks = connect();
      }
      if (locks.usedNearby()
          || locks.heldByOthers().stream()
              .anyMatch(number -> number != DataLocks.CHANGING && !taken.contains(number))) {
        sawAnother = true;
      }
    } catch (SQLException e) {
      // The users find out too, and the next look connects again.
      disconnect();
    }
  }

  private SessionLocks connect() throws SQLException {
    DbConnection connection = connected.database().connect(SILENCE);
    try {
      SessionLocks fresh =
          SessionLocks.on(connected.database(), connection).orElseThrow(SQLException::new);
      fresh.dedicate();
      for (int number = DataLocks.CHANGING + 1; number < SessionLocks.COUNT; number++) {
        if (fresh.take(number)) {
          taken.add(number);
          break;
        }
      }
      return fresh;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private void disconnect() {
    if (locks != null) {
      locks.connection().close();
      locks = null;
    }
  }

  /** Waits only briefly for the lock to be released, as the server may be frozen. */
  @Override
  public void close() {
    closed = true;
    if (watcher.isAlive()) {
      LockSupport.unpark(watcher);
      Threads.await(List.of(watcher), CLOSE_WAIT);
    }
  }
}

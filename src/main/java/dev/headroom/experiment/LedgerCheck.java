package dev.headroom.experiment;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.Database;
import dev.headroom.db.DbConnection;
import dev.headroom.experiment.ResultRecorder.RunId;
import dev.headroom.result.Ledger;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Tally;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;

/** Opens a run's ledger, if it has one, saves it, and checks it against the database. */
final class LedgerCheck {
  private static final Duration RETRY = Duration.ofMillis(500);

  private final ConnectedBackend connected;
  private final Workload workload;
  private final ResultRecorder recorder;
  private final RunId runId;
  private final Cancellation cancellation;
  private final OptionalInt type;
  private final Tally counted = new Tally();
  private boolean lostAnAgent;

  LedgerCheck(
      ConnectedBackend connected,
      Workload workload,
      ResultRecorder recorder,
      RunId runId,
      Cancellation cancellation) {
    this.connected = connected;
    this.workload = workload;
    this.recorder = recorder;
    this.runId = runId;
    this.cancellation = cancellation;
    this.type =
        workload.ledgerType().stream().mapToInt(workload.mix().names()::indexOf).findFirst();
  }

  /** Checks what a run that was cut short left open, before anything replaces the data. */
  void closeEarlier() throws SQLException {
    Ledger.Open earlier = recorder.run(runId).openLedger();
    if (earlier != null && connected.dataset().inspect().state() == Dataset.State.COMPLETE) {
      Ledger closed = earlier.closeLate(connected.dataset().ledgerCount());
      recorder.update(runId, run -> run.withClosedLedger(closed));
    }
  }

  void open() throws SQLException {
    if (type.isPresent()) {
      Ledger.Open open =
          new Ledger.Open(
              workload.ledgerType().orElseThrow(), connected.dataset().ledgerCount(), 0, 0);
      recorder.update(runId, run -> run.withOpenLedger(open));
    }
  }

  /** Every second counts, measured or not. */
  void count(SecondStats stats) {
    type.ifPresent(index -> counted.add(stats.totals().type(index)));
    lostAnAgent |= stats.incomplete();
  }

  void save() {
    if (type.isPresent()) {
      recorder.update(
          runId, run -> run.withOpenLedger(requireNonNull(run.openLedger()).with(counted)));
    }
  }

  void close() {
    if (type.isPresent()) {
      long held = recount("check that it kept every commit");
      Ledger.Open open = requireNonNull(recorder.run(runId).openLedger()).with(counted);
      recorder.update(
          runId,
          run -> run.withClosedLedger(lostAnAgent ? open.closeLate(held) : open.close(held)));
    }
  }

  /** Throws unless it answers within the backend's time-out. */
  void awaitServer(String purpose) {
    recount(purpose);
  }

  /** On a new connection, with retries: the server may be recovering from a crash. */
  private long recount(String purpose) {
    Database database = connected.database();
    Duration patience = database.backend().timeout();
    for (long deadline = System.nanoTime() + patience.toNanos();
        ;
        LockSupport.parkNanos(RETRY.toNanos())) {
      cancellation.throwIfRequested();
      try (DbConnection connection = database.connect(patience)) {
        return type.isPresent() ? workload.on(database, connection).ledgerCount() : 0;
      } catch (SQLException e) {
        if (System.nanoTime() > deadline) {
          throw database.failure(purpose, e);
        }
      }
    }
  }
}

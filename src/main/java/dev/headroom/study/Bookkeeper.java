package dev.headroom.study;

import static java.util.Objects.requireNonNull;

import dev.headroom.db.Database;
import dev.headroom.db.Link;
import dev.headroom.result.Ledger;
import dev.headroom.stats.Interval;
import dev.headroom.stats.Tally;
import dev.headroom.workload.Dataset;
import dev.headroom.workload.Workload;
import java.sql.SQLException;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps one turn's ledger, if its workload has one: opens it, saves it as it grows, and holds it
 * against the database.
 */
final class Bookkeeper {
  private static final Duration RETRY = Duration.ofMillis(500);

  private final Site site;
  private final Workload workload;
  private final Journal journal;
  private final Journal.Turn turn;
  private final Cancellation cancellation;
  private final OptionalInt type;
  private final Tally counted = new Tally();
  private boolean lostAnAgent;

  Bookkeeper(
      Site site, Workload workload, Journal journal, Journal.Turn turn, Cancellation cancellation) {
    this.site = site;
    this.workload = workload;
    this.journal = journal;
    this.turn = turn;
    this.cancellation = cancellation;
    this.type =
        workload.ledgerType().stream().mapToInt(workload.mix().names()::indexOf).findFirst();
  }

  /** Checks what a run that was cut short left open, before anything replaces the data. */
  void closeEarlier() throws SQLException {
    Ledger.Open earlier = journal.run(turn).openLedger();
    if (earlier != null && site.dataset().inspect().state() == Dataset.State.COMPLETE) {
      Ledger closed = earlier.closeLate(site.dataset().ledgerCount());
      journal.update(turn, run -> run.withClosedLedger(closed));
    }
  }

  void open() throws SQLException {
    if (type.isPresent()) {
      Ledger.Open open =
          new Ledger.Open(workload.ledgerType().orElseThrow(), site.dataset().ledgerCount(), 0, 0);
      journal.update(turn, run -> run.withOpenLedger(open));
    }
  }

  /** Every second counts, measured or not. */
  void count(Interval interval) {
    type.ifPresent(index -> counted.add(interval.totals().type(index)));
    lostAnAgent |= interval.incomplete();
  }

  void save() {
    if (type.isPresent()) {
      journal.update(
          turn, run -> run.withOpenLedger(requireNonNull(run.openLedger()).with(counted)));
    }
  }

  void close() {
    if (type.isPresent()) {
      long held = recount("check that it kept every commit");
      Ledger.Open open = requireNonNull(journal.run(turn).openLedger()).with(counted);
      journal.update(
          turn, run -> run.withClosedLedger(lostAnAgent ? open.closeLate(held) : open.close(held)));
    }
  }

  /** Throws unless it answers within the backend's time-out. */
  void awaitServer(String purpose) {
    recount(purpose);
  }

  /**
   * On a new connection, and patiently: the server may be recovering from the crash in question.
   */
  private long recount(String purpose) {
    Database database = site.database();
    Duration patience = database.backend().timeout();
    for (long deadline = System.nanoTime() + patience.toNanos();
        ;
        LockSupport.parkNanos(RETRY.toNanos())) {
      cancellation.throwIfRequested();
      try (Link link = database.connect(patience)) {
        return type.isPresent() ? workload.on(database, link).ledgerCount() : 0;
      } catch (SQLException e) {
        if (System.nanoTime() > deadline) {
          throw database.failure(purpose, e);
        }
      }
    }
  }
}

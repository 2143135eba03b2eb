package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.step.Verdict;
import dev.headroom.text.Figures;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server that drops connections, restarts, freezes or crashes in the middle of a run. */
class FaultsIT extends JarOnPostgres {
  @Test
  void killedConnectionsAreFailuresAndUsersReconnect() throws Exception {
    try (Jar run = startAndAwaitMeasuring()) {
      server.number(
          "select count(pg_terminate_backend(pid)) from pg_stat_activity where application_name = 'headroom'");
      assertFailedAndRecovered(run);
    }
  }

  @Test
  void aRestartIsFailuresAndUsersReconnect() throws Exception {
    try (Jar run = startAndAwaitMeasuring()) {
      server.control("restart");
      assertFailedAndRecovered(run);
    }
  }

  @Test
  void aFrozenServerIsOverAndNothingHangs() throws Exception {
    try (Jar run = startAndAwaitMeasuring()) {
      server.signalAll("STOP");
      try {
        run.await(() -> run.output().contains("step 1,"));
      } finally {
        server.signalAll("CONT");
      }
      assertFailedAndRecovered(run);
    }
    assertThat(steps().get(0).responseMs().max())
        .as("time-outs count at their full length")
        .isGreaterThanOrEqualTo(3_000);
  }

  @Test
  void aCrashWithSynchronousCommitOffLosesCommitsAndTheRunSaysSo() throws Exception {
    String output = crash("off", 1);

    assertThat(ledger().lost()).isPositive();
    assertThat(output).contains("LOST COMMITS: at least " + Figures.count(ledger().lost()) + " of");
  }

  @Test
  void aCrashWithSynchronousCommitOnLosesNone() throws Exception {
    String output = crash("on", 0);

    assertThat(ledger().found())
        .isPositive()
        .isBetween(ledger().acknowledged(), ledger().acknowledged() + ledger().inDoubt());
    assertThat(steps()).anyMatch(step -> step.counts().failed() > 0);
    assertThat(output).doesNotContain("LOST");
  }

  /**
   * Holds the log writer still while orders are acknowledged, then kills it, which resets the
   * server.
   */
  private String crash(String synchronousCommit, int exit) throws Exception {
    try (Jar run =
        startAndAwaitMeasuring(
            "--set",
            "ramp.measure=8s",
            "--set",
            "backends.db.timeout=20s",
            "--set",
            "cutoff.limit=19s",
            "--set",
            "backends.db.url="
                + server.url()
                + "&options=-c%20synchronous_commit="
                + synchronousCommit)) {
      long writer =
          server.number("select pid from pg_stat_activity where backend_type = 'walwriter'");
      String orders = "select sum(d_next_o_id) from district";
      // While it holds no lock, or it would stall the server and not merely leave the log
      // unwritten.
      do {
        PrivatePostgres.signal("CONT", writer);
        PrivatePostgres.signal("STOP", writer);
      } while (server.number(
              "select count(*) from pg_stat_activity where backend_type = 'walwriter' and wait_event = 'WalWriterMain'")
          == 0);
      long before = server.number(orders);
      run.await(() -> server.number(orders) > before + 20);
      PrivatePostgres.signal("KILL", writer);
      return run.expectExit(exit);
    }
  }

  private void assertFailedAndRecovered(Jar run) throws Exception {
    run.expectExit(0);
    assertThat(steps())
        .anyMatch(
            step ->
                step.verdict() == Verdict.OVER
                    && step.counts().failed() + step.counts().unfinished() > 0);
    List<String[]> rows = rows();
    assertThat(rows.subList(rows.size() - 3, rows.size()))
        .as("commits in the last seconds")
        .anyMatch(row -> Long.parseLong(row[8]) > 0);
    assertThat(ledger().balances()).isTrue();
  }

  private Jar startAndAwaitMeasuring(String... options) throws Exception {
    Jar run = start(options);
    run.await(
        () ->
            Files.exists(out.resolve("intervals.csv"))
                && Files.readString(out.resolve("intervals.csv")).contains(",measure,"));
    return run;
  }
}

package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.result.Ledger;
import dev.headroom.result.Result;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.store.ResultFolder;
import dev.headroom.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built jar on a real PostgreSQL while something goes wrong. Tests wait for events, not times.
 */
@Timeout(180)
class FaultsIT {
  private static PrivatePostgres server;

  @TempDir Path directory;
  private Path out;
  private Path workload;

  @BeforeEach
  void writeWorkload() throws Exception {
    PrivatePostgres.assumeAvailable();
    if (server == null) {
      server = new PrivatePostgres();
    }
    out = directory.resolve("out");
    // The limit is far from anything that a busy machine does to a healthy server.
    workload =
        Files.writeString(
            directory.resolve("w.yaml"),
            """
        tpcc: {warehouses: 1, pacing: 0.02}
        ramp: {users: [50, 51], warmup: 0s, measure: 6s, stop-after: never, resolution: none}
        cutoff: {limit: 2500ms, max-errors: 0%%}
        backends: [{name: db, url: '%s', connections: 4, timeout: 3s}]
        """
                .formatted(server.url()));
  }

  @AfterAll
  static void stopServer() throws IOException {
    if (server != null) {
      server.close();
    }
  }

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
    assertThat(steps()).anyMatch(step -> step.failed() > 0);
    assertThat(output).doesNotContain("LOST");
  }

  @Test
  void anInterruptSavesWhatThereIsEvenWhileTheServerIsFrozen() throws Exception {
    try (Jar run =
        start(
            "--set",
            "backends.db.timeout=1h",
            "--set",
            "ramp.measure=2s",
            "--set",
            "ramp.users=[50, 51, 52, 53, 54, 55]")) {
      run.await(() -> run.output().contains("step 1,"));
      server.signalAll("STOP");
      try {
        run.process.destroy();
        assertThat(run.expectExit(130)).contains("Steps of db");
      } finally {
        server.signalAll("CONT");
      }
    }
    assertThat(ResultFolder.read(out).status()).isEqualTo(Result.Status.INTERRUPTED);
    assertThat(out.resolve("summary.md")).content().contains("not complete (interrupted)");
  }

  @Test
  void afterAKillTheResultIsWholeAndResumesOnlyWithTheSameWorkload() throws Exception {
    try (Jar run = start()) {
      run.await(() -> run.output().contains("step 1,"));
      // Or on a slow machine it would finish meanwhile.
      assertThat(
              new ProcessBuilder("sh", "-c", "kill -STOP " + run.process.pid()).start().waitFor())
          .isZero();
      assertThat(Cli.run("run", workload, "--resume", out).expect(2).err())
          .contains("another run is writing");
    }
    List<Step> before = steps();
    Files.writeString(out.resolve("intervals.csv"), "db,1,half a li", StandardOpenOption.APPEND);

    assertThat(Cli.run("run", workload, "--out", out).expect(2).err())
        .contains("already exists", "--resume");
    assertThat(
            Cli.run("run", workload, "--resume", out, "--set", "tpcc.pacing=0.03").expect(2).err())
        .contains("tpcc.pacing was 0.02 and is now 0.03");
    assertThat(Cli.run("run", workload, "--resume", out).expect(0).err())
        .contains("continuing after step 1");

    assertThat(steps()).startsWith(before.get(0)).extracting(Step::users).containsExactly(50, 51);
    assertThat(ledger().acknowledged())
        .as("of both parts")
        .isGreaterThanOrEqualTo(
            steps().stream()
                .mapToLong(step -> step.transactions().get("new-order").committed())
                .sum());
    assertThat(rows())
        .allMatch(row -> row.length == 20)
        .extracting(row -> row[3])
        .doesNotHaveDuplicates();
    assertThat(Cli.run("run", workload, "--resume", out).expect(0).err())
        .contains("nothing to resume");
  }

  @Test
  void aServerThatStaysDownEndsTheRunAndResumingStillFindsWhatItLost() throws Exception {
    String[] options = {
      "--set",
      "ramp={users: [50, 51, 52, 53, 54], warmup: 0s, measure: 2s, stop-after: never, resolution: none}"
    };
    Object[] resume =
        Stream.concat(Stream.of("run", workload, "--resume", out), Arrays.stream(options))
            .toArray();
    try (Jar run = start(options)) {
      run.await(() -> run.output().contains("step 1,"));
      server.control("stop");
      try {
        assertThat(run.expectExit(1))
            .contains("no transaction succeeded and the server does not answer");
      } finally {
        server.control("start");
      }
    }
    assertThat(steps()).allMatch(step -> step.committed() > 0);
    // As a restore from an old backup would.
    server.number(
        "with undone as (update district set d_next_o_id = d_next_o_id - 100000 where d_id = 1 returning 1) select count(*) from undone");
    try {
      assertThat(Cli.run(resume).expect(1).out()).contains("LOST COMMITS");
    } finally {
      Cli.run("drop", workload).expect(0);
    }
  }

  @Test
  void anInterruptEndsALoadOnAFrozenServer() throws Exception {
    try (Jar load =
        new Jar(
            directory, "load", workload, "--reload", "--set", "backends.db.after=touch cleaned")) {
      load.await(() -> server.number("select count(*) from pg_stat_progress_copy") > 0);
      server.signalAll("STOP");
      try {
        load.process.destroy();
        load.expectExit(130);
      } finally {
        server.signalAll("CONT");
      }
    }
    assertThat(directory.resolve("cleaned")).exists();
  }

  @Test
  void aFullDiskIsAClearErrorThatKeepsEarlierSteps() throws Exception {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.exists(full), "needs /dev/full");
    try (Jar run = start("--set", "backends.db.after=touch cleaned")) {
      run.await(() -> run.output().contains("step 1,"));
      Files.createSymbolicLink(out.resolve("result.json.tmp"), full);
      assertThat(run.expectExit(1))
          .contains("error: cannot write", "No space left on device", "--resume")
          .doesNotContain("\tat ");
    }
    assertThat(steps().get(0).users()).isEqualTo(50);
    assertThat(directory.resolve("cleaned")).exists();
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
        .anyMatch(step -> step.verdict() == Verdict.OVER && step.failed() + step.unfinished() > 0);
    List<String[]> rows = rows();
    assertThat(rows.subList(rows.size() - 3, rows.size()))
        .as("commits in the last seconds")
        .anyMatch(row -> Long.parseLong(row[8]) > 0);
    assertThat(ledger().balances()).isTrue();
  }

  private Jar start(String... options) throws IOException {
    return new Jar(
        directory,
        Stream.concat(Stream.of("run", workload, "--out", out), Arrays.stream(options)).toArray());
  }

  private Jar startAndAwaitMeasuring(String... options) throws Exception {
    Jar run = start(options);
    run.await(
        () ->
            Files.exists(out.resolve("intervals.csv"))
                && Files.readString(out.resolve("intervals.csv")).contains(",measure,"));
    return run;
  }

  private List<String[]> rows() throws IOException {
    return Files.readAllLines(out.resolve("intervals.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .toList();
  }

  private List<Step> steps() {
    return ResultFolder.read(out).backends().get(0).steps();
  }

  private Ledger ledger() {
    return ResultFolder.read(out).backends().get(0).run(1).ledger();
  }
}

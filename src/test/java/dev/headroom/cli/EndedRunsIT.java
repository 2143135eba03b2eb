package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Step;
import dev.headroom.store.ResultFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A run or a load that ends early keeps what it has, and can go on. */
class EndedRunsIT extends JarOnPostgres {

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

    assertThat(steps())
        .startsWith(before.get(0))
        .extracting(Samples::users)
        .containsExactly(50, 51);
    assertThat(ledger().acknowledged())
        .as("of both parts")
        .isGreaterThanOrEqualTo(
            steps().stream()
                .mapToLong(step -> step.transactions().get("new-order").counts().committed())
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
    assertThat(steps()).allMatch(step -> step.counts().committed() > 0);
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
    assertThat(Samples.users(steps().get(0))).isEqualTo(50);
    assertThat(directory.resolve("cleaned")).exists();
  }
}

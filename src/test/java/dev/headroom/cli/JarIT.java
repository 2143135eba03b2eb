package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.db.Link;
import dev.headroom.db.TestServer;
import dev.headroom.probe.RealFio;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process can show: signals, and the jar's own contents. */
@Timeout(180)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs signals and sh")
class JarIT {
  @TempDir Path directory;

  @Test
  void theJarAloneCanWriteAndPlanTheQuickstart() throws Exception {
    try (Jar init = new Jar(directory, "init")) {
      init.expectExit(0);
    }
    try (Jar plan = new Jar(directory, "plan", "quickstart.yaml")) {
      assertThat(plan.expectExit(0)).contains("h2-disk", "does not measure storage");
    }
    assertThat(directory.resolve("results")).as("plan changes nothing").doesNotExist();
  }

  @Test
  void aLoadThatWasKilledIsRepairedByTheNext() throws Exception {
    Path workload =
        Files.writeString(
            directory.resolve("w.yaml"),
            TestServer.POSTGRESQL.workload().replace("warehouses: 1", "warehouses: 2"));
    try (Link link = TestServer.POSTGRESQL.connect();
        Jar load = new Jar(directory, "load", workload)) {
      load.await(
          () ->
              link.one(
                      "select count(*) from pg_stat_progress_copy where tuples_processed > 0",
                      row -> row.getInt(1))
                  > 0);
    }

    assertThat(Cli.run("check", workload).expect(1).err()).contains("an unfinished load");
    assertThat(Cli.run("load", workload).expect(0).err())
        .contains("in place of an unfinished load");
    Cli.run("check", workload).expect(0);
    Cli.run("drop", workload).expect(0);
  }

  @Test
  void anInterruptedProbeEndsFioAndRemovesItsFile() throws Exception {
    RealFio.assume();
    Path volume = Files.createDirectory(directory.resolve("volume"));
    try (Jar probe = new Jar(directory, "probe", volume, "--size", "16MB", "--time", "1h")) {
      probe.await(
          () -> probe.output().contains("Wrote ") && probe.process.descendants().count() > 0);
      List<ProcessHandle> fio = probe.process.descendants().toList();
      assertThat(volume).isNotEmptyDirectory();

      probe.process.destroy();

      probe.expectExit(130);
      assertThat(fio).noneMatch(ProcessHandle::isAlive);
      assertThat(volume).isEmptyDirectory();
    }
  }

  @Test
  void aMissingFioIsNamedWithTheWayToInstallIt() throws Exception {
    try (Jar probe =
        new Jar(List.of("env", "PATH=" + directory), directory, "probe", ".", "--size", "16MB")) {
      assertThat(probe.expectExit(1)).contains("not on the PATH", "install fio");
    }
  }

  @Test
  void anInterruptedRunSavesItsStepsAndRunsAfter() throws Exception {
    Path workload = Files.writeString(directory.resolve("w.yaml"), TestServer.H2.workload());
    try (Jar run =
        new Jar(
            directory,
            "run",
            workload,
            "--out",
            "out",
            "--set",
            "backends.db.after=touch cleaned",
            "--set",
            "ramp={from: 200, to: 1000, step: 1, warmup: 0s, measure: 1s, stop-after: never}")) {
      run.await(() -> run.output().contains("step 1,"));
      // SIGTERM takes the path of Ctrl-C, which a background build may have told its children to
      // ignore.
      run.process.destroy();
      assertThat(run.expectExit(130)).contains("Steps of db", "the search did not finish");
    }

    JsonNode result = new ObjectMapper().readTree(directory.resolve("out/result.json").toFile());
    assertThat(result.get("status").asText()).isEqualTo("interrupted");
    assertThat(result.at("/backends/0/steps/0/users").asInt()).isEqualTo(200);
    assertThat(directory.resolve("cleaned")).exists();
  }
}

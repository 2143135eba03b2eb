package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.probe.RealFio;
import dev.headroom.result.Probe;
import dev.headroom.store.ProbeFile;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real fio, on small files. How fast the disk is decides nothing here. */
@Timeout(120)
class ProbeIT {
  @TempDir Path directory;

  @BeforeAll
  static void needsFio() {
    RealFio.assume();
  }

  private Cli probe(Object volume, String size, String pattern) {
    return Cli.run(
        "probe",
        volume,
        "--size",
        size,
        "--time",
        "1s",
        "--pattern",
        pattern,
        "--out",
        directory.resolve("out"));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "has no such names")
  void anOddNameIsJustANameAndOnlyTheProbesOwnFileIsTouched() throws IOException {
    Path volume = Files.createDirectory(directory.resolve("a:b c\n--rw=trim <b>$(x)"));
    Path precious = Files.writeString(volume.resolve("probe"), "precious");

    probe(volume, "16MB", "{name: mixed, block: 8KiB, read: 70%, depth: 4, jobs: 2}").expect(0);

    assertThat(volume.toFile().list()).containsExactly("probe");
    assertThat(precious).hasContent("precious");
    assertThat(directory.toFile().list()).hasSize(2);
    Probe probe = ProbeFile.read(directory.resolve("out")).probe();
    Probe.Rates rates = probe.measurements().get(0).total();
    assertThat(probe.complete()).isTrue();
    for (Probe.Side side : List.of(rates.read(), rates.write())) {
      assertThat(side.bytesPerSecond() / side.iops()).isCloseTo(8192, withinPercentage(1));
      assertThat(side.meanMs()).isPositive();
      assertThat(side.p99Ms()).isPositive();
    }
    assertThat(directory.resolve("out/report.html"))
        .content()
        .contains("&lt;b&gt;$(x)")
        .doesNotContain("<b>$(x)");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void memoryIsNotPassedOffAsStorage() {
    assertThat(probe("/dev/shm", "16MB", "commit-log").expect(0).out())
        .contains("direct I/O was not available");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void whatIsNoDirectoryOrHasNoRoomIsRefused() throws IOException {
    Path file = Files.writeString(directory.resolve("data"), "precious");

    assertThat(probe("/dev/null", "16MB", "scan").expect(1).err()).contains("is a device");
    assertThat(probe(file, "16MB", "scan").expect(1).err()).contains("is a file");
    assertThat(probe(directory.resolve("none"), "16MB", "scan").expect(1).err())
        .contains("there is no directory");
    assertThat(probe(directory, "9000TB", "scan").expect(1).err()).contains("lower the size");
    assertThat(directory.toFile().list()).containsExactly("data");
    assertThat(file).hasContent("precious");
  }

  @Test
  void aRunProbesBeforeItsRampAndPlanEstimatesTheCache() throws IOException {
    Path volume = Files.createDirectory(directory.resolve("volume"));
    Path workload = Files.writeString(directory.resolve("w.yaml"), ShortRun.PING);
    String storage =
        "backends.db.storage={directory: volume, size: 16MB, time: 1s, patterns: [commit-log],"
            + " cache: {size: 2TiB, hits: 2, disk-iops: 244, block: 8KiB, disks: 8}}";

    assertThat(Cli.run("plan", workload, "--set", storage).expect(0).out())
        .contains("76.4 hours", "first-warmup: 77h");
    assertThat(
            Cli.run("plan", workload, "--set", storage, "--set", "backends.db.first-warmup=77h")
                .expect(0)
                .out())
        .contains("76.4 hours")
        .doesNotContain("still cold");
    Cli run =
        Cli.run(
            "run",
            workload,
            "--out",
            directory.resolve("out"),
            "--set",
            storage,
            "--set",
            "ramp={users: [1], warmup: 0s, measure: 1s, max-measure: 1s, resolution: none}");

    assertThat(run.err()).containsSubsequence("commit-log at depth 1", "step 1,");
    assertThat(
            ResultFolder.read(directory.resolve("out"))
                .backends()
                .get(0)
                .probe()
                .orElseThrow()
                .complete())
        .isTrue();
    assertThat(directory.resolve("out/summary.md")).content().contains("Raw storage");
    assertThat(volume).isEmptyDirectory();
  }
}

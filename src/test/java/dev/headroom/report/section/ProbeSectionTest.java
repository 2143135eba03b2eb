package dev.headroom.report.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.report.Document;
import dev.headroom.report.ProbeReport;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Probe;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedProbe;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ProbeFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeSectionTest {
  @TempDir Path directory;

  /**
   * Random reads of 8 KiB, at depths 1 and 16; and a scan with more IOPS, which is not like a
   * database's.
   */
  private static Probe probe(long sizeBytes, boolean direct, double mostIops) {
    return new Probe(
        "/data",
        true,
        sizeBytes,
        30,
        List.of(new Probe.Host("local", "fio-3.33", "libaio", "xfs", 100_000_000_000L, direct)),
        null,
        List.of(
            reads("data-read", 8192, 1, 500),
            reads("data-read", 8192, 16, mostIops),
            reads("scan", 1 << 20, 8, 99_000)));
  }

  private static Probe.Measurement reads(String name, int block, int depth, double iops) {
    Probe.Rates rates = new Probe.Rates(new Probe.Side(iops, iops * block, 2, 5), null, false);
    return new Probe.Measurement(name, block, 100, depth, 1, true, false, rates, List.of(rates));
  }

  /** Its highest step that passed has 9,900 users, who read 1,000 and write 500 pages a second. */
  private static Document report(Probe probe, Integer targetUsers) {
    BackendResult backend = Samples.backend("ssd", "10000");
    return Document.of(
        List.of(SavedResult.of(Samples.result(backend.withRun(backend.run(1).withProbe(probe))))),
        List.of(),
        targetUsers);
  }

  private static SavedProbe saved(String name, Probe probe) {
    return new SavedProbe(name, "test", Instant.EPOCH, probe);
  }

  @Test
  void theDatabaseIsHeldAgainstTheBestPatternOfItsKind() {
    Document report = report(probe(1 << 30, true, 4000), null);

    assertThat(report.markdown())
        .contains("| ssd | 9,900 | Data reads | 1,000 | 4,000 | 25% |")
        .doesNotContain("An estimate");
    assertThat(report.html())
        .contains(
            "IOPS of data-read against queue depth", "Latency of data-read against queue depth");
  }

  @Test
  void thePageCacheIsNoMeasureOfWhatIsLeft() {
    assertThat(report(probe(1 << 30, false, 4000), null).markdown())
        .contains("the figures of the page cache")
        .doesNotContain("The database against the probe");
  }

  @Test
  void theIopsForOtherUsersAreRoughAndMarkedAsAnEstimate() {
    assertThat(report(probe(1 << 30, true, 4000), 30_000).markdown())
        .contains(
            "| ssd | 30,000 | 9,900 | about 3,000 | about 1,500 | about 300 |", "was not measured");
  }

  @Test
  void probesStandSideBySideAndSayWhenTheyAreUnlike() {
    SavedProbe first = saved("hdd", probe(1 << 30, true, 600));
    ProbeFile.save(first, directory);

    assertThat(ProbeFile.read(directory)).isEqualTo(first);
    assertThat(new ProbeReport(List.of(first, saved("ssd", probe(1 << 30, true, 4000)))).markdown())
        .containsSubsequence(
            "| 1 | hdd | 500 |",
            "| 1 | ssd | 500 |",
            "| 16 | hdd | 600 |",
            "| 16 | ssd | 4,000 |",
            "| 40.0 |")
        .doesNotContain("The probes differ");
    assertThat(new ProbeReport(List.of(first, saved("ssd", probe(1 << 28, true, 4000)))).markdown())
        .contains("The probes differ");
  }
}

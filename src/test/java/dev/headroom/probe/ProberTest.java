package dev.headroom.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.ProbePlan;
import dev.headroom.config.section.StorageSettings;
import dev.headroom.result.Probe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On volumes that answer at once, with the figures that the test gives them. */
class ProberTest {
  private static final long MIB = 1 << 20;

  private final List<String> events = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private final class Scripted implements Volume {
    final List<FioJob> passes = new ArrayList<>();
    private final String name;
    private final long nanos;
    private final Deque<Integer> iops;

    /** Each timed pass takes the next rate, and the last one stays. */
    Scripted(String name, long nanos, Integer... iops) {
      this.name = name;
      this.nanos = nanos;
      this.iops = new ArrayDeque<>(List.of(iops));
    }

    @Override
    public void inspect(String directory, long neededBytes) {
      events.add(name + " has room for " + neededBytes / MIB);
    }

    @Override
    public Probe.Host create(String directory, long sizeBytes, Runnable whileWaiting) {
      return new Probe.Host(name, "fio-3.33", "libaio", "xfs", 1000 * MIB, true);
    }

    @Override
    public void start(FioJob pass) {
      events.add(name + " starts");
      passes.add(pass);
    }

    @Override
    public Sample await(Runnable whileWaiting) {
      events.add(name + " ends");
      boolean timed = passes.get(passes.size() - 1) instanceof FioJob.Timed;
      long rate = timed && iops.size() > 1 ? iops.remove() : iops.element();
      return new Sample(
          new Sample.Flow(0, 0, 0, 0, 0, Map.of()),
          new Sample.Flow(
              rate,
              rate * 4096,
              (double) rate,
              rate * 4096.0,
              (double) (rate * nanos),
              Map.of(nanos, rate)),
          false);
    }

    @Override
    public void close() {}
  }

  private Probe probe(String size, String preconditionLimit, Volume... volumes) {
    ProbePlan plan =
        StorageSettings.ofOptions(
            "/data", size, "10s", List.of("data-write"), false, preconditionLimit);
    List<Probe> saved = new ArrayList<>();
    Probe whole =
        new Prober(plan, List.of(volumes), notes::add, (stage, done) -> {}).run(saved::add);
    assertThat(saved).filteredOn(Probe::complete).containsExactly(whole);
    return whole;
  }

  @Test
  void hostsRunEachPassTogetherAndTheirCountsAreAdded() {
    Probe probe =
        probe(
            "100MiB",
            null,
            new Scripted("a", 1_000_000, 9_950),
            new Scripted("b", 201_000_000, 50));

    assertThat(events)
        .startsWith("a has room for 200", "b has room for 200")
        .endsWith("a starts", "b starts", "a ends", "b ends");
    Probe.Measurement measured = probe.measurements().get(0);
    assertThat(measured.byHost()).extracting(Probe.Rates::iops).containsExactly(9_950.0, 50.0);
    // An average of the two hosts' figures would give 101 ms for both.
    assertThat(measured.total())
        .isEqualTo(new Probe.Rates(null, new Probe.Side(10_000, 40_960_000, 2, 1), false));
  }

  @Test
  void everyByteOfTheFileIsWrittenBeforeAnyIsMeasured() {
    Scripted volume = new Scripted("a", 1000, 1000);

    probe("600MiB", null, volume);

    assertThat(volume.passes)
        .startsWith(
            new FioJob.Fill(0, 256 * MIB),
            new FioJob.Fill(256 * MIB, 256 * MIB),
            new FioJob.Fill(512 * MIB, 88 * MIB))
        .hasSize(4);
  }

  @Test
  void aControllersFirstBurstIsNotTakenForTheDevice() {
    Probe probe =
        probe(
            "100MiB",
            "10m",
            new Scripted("a", 1000, 100_000, 100_000, 100_000, 2_000, 2_000, 40_000));

    assertThat(probe.preconditioning().settled()).isTrue();
    assertThat(probe.preconditioning().writeIops())
        .hasSize(10)
        .startsWith(100_000.0)
        .endsWith(40_000.0);
    assertThat(probe.measurements().get(0).total().iops()).isEqualTo(40_000);
    assertThat(notes.get(0)).contains("105 MB", "twice", "up to 10m");
  }

  @Test
  void aSteadyDeclineHasNotSettledWhenTheLimitPasses() {
    Probe probe =
        probe("100MiB", "1m", new Scripted("a", 1000, 1000, 970, 940, 910, 880, 850, 820));

    assertThat(probe.preconditioning().settled()).isFalse();
    assertThat(probe.preconditioning().writeIops()).hasSize(6);
  }

  @Test
  void aPassThatCompletesNothingGivesNoFigure() {
    assertThatThrownBy(() -> probe("100MiB", null, new Scripted("a", 1000, 0)))
        .hasMessageContaining("completed nothing of data-write");
  }

  @Test
  void eachSystemGetsItsOwnAsynchronousIo() {
    assertThat(Stream.of("Linux", "Windows 11", "Mac OS X").map(Fio::engineOn))
        .containsExactly("libaio", "windowsaio", "posixaio");
  }
}

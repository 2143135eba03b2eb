package dev.headroom.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.analysis.finding.StepFinding;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.result.Finding;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The open loop in simulated time, against queueing theory. */
class ArrivalsTest {
  private static final double SERVICE = 0.01;

  /** Erlang's C formula, halved for a constant service time (Pollaczek and Khinchine). */
  private static double waitMs(int servers, double rate, boolean constant) {
    double offered = rate * SERVICE;
    double blocked = 1;
    for (int n = 1; n <= servers; n++) {
      blocked = offered * blocked / (n + offered * blocked);
    }
    double waiting = blocked / (1 - offered / servers * (1 - blocked));
    return 1e3 * waiting * SERVICE / (servers - offered) / (constant ? 2 : 1);
  }

  @ParameterizedTest
  @CsvSource({"1, 50, false", "1, 80, false", "8, 640, false", "1, 80, true"})
  void theIntervalsHoldTheMeanOfTheory(int servers, double rate, boolean constant) {
    double truth = waitMs(servers, rate, constant) + 1e3 * SERVICE;
    Random random = new Random(servers);
    Simulation simulation =
        Simulation.of(
            SimulatedAgent.Service.taking(
                () -> constant ? SERVICE : -SERVICE * Math.log(1 - random.nextDouble())),
            "ramp.by=rate",
            "backends.a.connections=" + servers);

    List<Step> steps = Stream.generate(() -> simulation.run(rate)).limit(20).toList();

    assertThat(steps)
        .filteredOn(
            step ->
                step.intervals().meanMs().low() <= truth
                    && truth <= step.intervals().meanMs().high())
        .hasSizeGreaterThanOrEqualTo(17);
    assertThat(
            steps.stream()
                .mapToDouble(step -> step.partsMs().connectionWait())
                .average()
                .orElseThrow())
        .isCloseTo(waitMs(servers, rate, constant), withinPercentage(6));
    assertThat(
            steps.stream().mapToDouble(step -> step.audit().impliedLoad()).average().orElseThrow())
        .isCloseTo(rate, withinPercentage(1));
    assertThat(steps)
        .allSatisfy(
            step ->
                assertThat(Finding.messages(StepFinding.inAudit(step)))
                    .noneMatch(text -> text.contains("arrived")));
  }

  private static Simulation ofCapacity100(String... more) {
    return Simulation.of(
        SimulatedAgent.Service.taking(() -> SERVICE),
        Stream.concat(Stream.of("ramp.by=rate", "backends.a.connections=1"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void aHopelessStepEndsEarlyAndCountsWhatWasShed() {
    Simulation simulation = ofCapacity100();

    Step over = simulation.run(1000);
    Step next = simulation.run(50);

    assertThat(over.verdict()).isEqualTo(Verdict.OVER);
    assertThat(over.period().elapsedSeconds()).isLessThan(30);
    assertThat(over.tps()).isCloseTo(100, withinPercentage(1));
    assertThat(over.counts().started() / over.seconds()).isCloseTo(1000, withinPercentage(4));
    assertThat(over.counts().unfinished())
        .isCloseTo(over.counts().started() * 9 / 10, withinPercentage(2));
    assertThat(over.counts().failed()).isZero();
    assertThat(next.responseMs().mean()).as("no backlog is left").isLessThan(20);
  }

  @Test
  void aGrowingQueueIsNotUnderTheLimitThatItHasYetToReach() {
    Step step =
        ofCapacity100(
                "ramp={by: rate, warmup: 0s, measure: 20s, max-measure: 20s}", "cutoff.limit=20s")
            .run(125);

    assertThat(step.limits().get(0).interval().high()).isLessThan(20_000);
    assertThat(step.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(step.ruling().why()).contains("still growing");
  }

  @Test
  void aRateMayBeAFractionAndEachArrivalHasAConnectionsNumber() {
    Set<Integer> numbers = new TreeSet<>();
    Step step =
        Simulation.of(
                (second, submission) -> {
                  numbers.add(submission.user());
                  return SimulatedAgent.Served.after(SERVICE);
                },
                "ramp={by: rate, measure: 1h}",
                "backends.a.connections=3")
            .run(0.25);

    assertThat(step.counts().started()).isCloseTo(900, within(90L));
    assertThat(numbers).containsExactly(0, 1, 2);
  }
}

package dev.headroom.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.load.SimulatedAgent.Service;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How long a step warms up and measures, and what its error bars are worth. */
class SettlingTest {
  @Test
  void aSteadyServerTakesTheLeastTime() {
    Step step = Simulation.of(Service.taking(() -> 0.01)).run(2_000);

    assertThat(step)
        .extracting(
            each -> each.period().settled(), each -> each.period().warmupSeconds(), Step::seconds)
        .containsExactly(true, 60L, 120.0);
  }

  @Test
  void aWarmingCacheIsWaitedFor() {
    Step step =
        Simulation.of((second, submission) -> Served.after(0.01 + 0.2 * Math.exp(-second / 12)))
            .run(2_000);

    assertThat(step.period().settled()).isTrue();
    assertThat(step.period().warmupSeconds()).isBetween(100L, 179L);
    assertThat(step.responseMs().mean()).isCloseTo(10, withinPercentage(1));
  }

  @Test
  void aServerThatNeverSettlesIsMarked() {
    Step step =
        Simulation.of((second, submission) -> Served.after(0.01 + second / 2_000)).run(2_000);

    assertThat(step)
        .extracting(each -> each.period().settled(), each -> each.period().warmupSeconds())
        .containsExactly(false, 180L);
  }

  @Test
  void aCacheThatFillsAfterTheWarmUpDoesNotPassOnItsFirstWindow() {
    Step step =
        Simulation.of(
                (second, submission) -> Served.after(0.3 + Math.max(0, second - 70) / 300),
                "backends.a.connections=500")
            .run(2_000);

    assertThat(step.seconds()).isEqualTo(480);
    assertThat(step.verdict()).isNotEqualTo(Verdict.UNDER);
  }

  @Test
  void aPercentileDoesNotPassOnTooFewSamples() {
    Simulation simulation = Simulation.of(Service.taking(() -> 0.01), "cutoff.metric=p99.9");

    assertThat(simulation.run(100).verdict())
        .as("about 2,300 samples at most")
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(simulation.run(200))
        .extracting(Step::verdict, Step::seconds)
        .containsExactly(Verdict.UNDER, 360.0);
  }

  @Test
  void aWarmUpTooShortToTestClaimsNothing() {
    assertThat(
            Simulation.of(Service.taking(() -> 0.01), "ramp.warmup=0s")
                .run(2_000)
                .period()
                .settled())
        .isNull();
  }

  @Test
  void aStepOnTheLimitIsMeasuredLongerAndThenCannotTell() {
    Step step = Simulation.of(Service.taking(() -> 0.1)).run(10_995);

    assertThat(step)
        .extracting(Step::verdict, Step::seconds)
        .containsExactly(Verdict.INCONCLUSIVE, 480.0);
    assertThat(1_000.0)
        .isBetween(step.limits().get(0).interval().low(), step.limits().get(0).interval().high());
  }

  /** At the knee, where responses are the most correlated; the truth is from queueing theory. */
  @Test
  void errorBarsHoldTheTruthAtTheKnee() {
    int users = 1_100;
    double service = 0.02;
    double queue = 0;
    double response = 0;
    // Mean value analysis, which is exact for one exponential server whatever the pauses' shape.
    for (int n = 1; n <= users; n++) {
      response = service * (1 + queue);
      queue = n * response / (20.99 + response);
    }
    List<Step> steps =
        IntStream.range(0, 300)
            .parallel()
            .mapToObj(
                seed -> {
                  Random random = new Random(seed * 7919L);
                  return Simulation.of(
                          Service.taking(() -> -service * Math.log(1 - random.nextDouble())),
                          "seed=" + seed,
                          "backends.a.connections=1",
                          "ramp.max-measure=2m")
                      .run(users);
                })
            .toList();

    double mean = coverage(steps, step -> step.intervals().meanMs(), 1_000 * response);
    double tps = coverage(steps, step -> step.intervals().tps(), users / (20.99 + response));
    System.out.printf(
        Locale.ROOT,
        "At the knee, the interval holds the true mean in %.0f%% of steps and the true TPS in %.0f%%%n",
        100 * mean,
        100 * tps);
    assertThat(mean).isGreaterThan(0.88);
    assertThat(tps).isGreaterThan(0.92);
  }

  private static double coverage(
      List<Step> steps, Function<Step, Step.Range> interval, double truth) {
    return (double)
            steps.stream()
                .map(interval)
                .filter(range -> range.low() <= truth && truth <= range.high())
                .count()
        / steps.size();
  }
}

package dev.headroom.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.load.SimulatedAgent.Service;
import dev.headroom.random.Rng;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepRunnerTest {
  /** With the default 50 connections, a capacity of 500 a second. */
  private static final Service TENTH = Service.taking(() -> 0.1);

  private final Rng random = Rng.of(1, "test", 0);

  @Test
  void belowTheKneeThroughputFollowsTheUsers() {
    Step step = Simulation.of(TENTH).run(5_000);

    assertThat(step.verdict()).isEqualTo(Verdict.UNDER);
    assertThat(step.tps()).isCloseTo(5_000 / 21.09, withinPercentage(1));
    assertThat(step.newOrderTps()).isCloseTo(0.45 * step.tps(), withinPercentage(2));
    assertThat(step.responseMs().mean()).isCloseTo(100, within(0.1));
    assertThat(
            step.transactions().values().stream()
                .mapToLong(type -> type.counts().committed())
                .sum())
        .isEqualTo(step.counts().committed());
  }

  @Test
  void pastTheKneeTheWaitForAConnectionIsPartOfTheResponse() {
    Step step = Simulation.of(TENTH).run(12_000);

    assertThat(step.verdict()).isEqualTo(Verdict.OVER);
    assertThat(step.responseMs().mean())
        .isCloseTo(1000 * (12_000 / 500.0 - 20.99), withinPercentage(5));
    assertThat(step.partsMs().database()).isCloseTo(100, within(0.01));
  }

  @Test
  void theWarmUpIsInNoFigure() {
    Step step =
        Simulation.of(
                (second, submission) ->
                    second < 20 ? new Served(0.01, Outcome.FAILED) : Served.after(0.01))
            .run(1_000);

    assertThat(step.counts().failed()).isZero();
    assertThat((double) step.counts().committed())
        .isCloseTo(step.tps() * step.seconds(), within(5.0));
  }

  @Test
  void aBacklogIsNotBlamedOnTheNextSmallerStep() {
    Simulation runner = Simulation.of(TENTH, "ramp.warmup=0s", "ramp.measure=20s");
    runner.run(20_000);

    assertThat(runner.run(9_000).responseMs().mean()).isLessThan(150);
  }

  @Test
  void fastFailuresAreNeitherThroughputNorResponseTimes() {
    Step step =
        Simulation.of(
                (second, submission) ->
                    random.percent(10) ? new Served(0.001, Outcome.FAILED) : Served.after(0.1))
            .run(2_000);

    assertThat(step.verdict()).isEqualTo(Verdict.OVER);
    assertThat(step.ruling().why()).contains("simulated error");
    assertThat(step.responseMs().mean()).isCloseTo(100, within(0.1));
    assertThat(step.tps()).isCloseTo(0.9 * 2_000 / 21.08, withinPercentage(2));
  }

  @Test
  void intendedRollbacksAreSuccesses() {
    Step step =
        Simulation.of((second, submission) -> new Served(0.1, Outcome.ROLLED_BACK)).run(2_000);

    assertThat(step.verdict()).isEqualTo(Verdict.UNDER);
    assertThat(step.tps()).isCloseTo(2_000 / 21.09, withinPercentage(2));
  }

  @Test
  void aDatabaseThatStallsIsOver() {
    Step step =
        Simulation.of((second, submission) -> Served.after(second < 30 ? 0.01 : 1e6)).run(500);

    assertThat(step.verdict()).isEqualTo(Verdict.OVER);
    assertThat(step.responseMs().mean()).isGreaterThanOrEqualTo(30_000);
    assertThat(step.tps()).isZero();
  }

  @Test
  void aStallThatBeganBeforeTheWindowIsNoEmptyPass() {
    Step step =
        Simulation.of(
                Service.taking(() -> 1e6), "tpcc.pacing=0", "ramp.warmup=1s", "ramp.measure=2s")
            .run(10);

    assertThat(step.verdict()).isEqualTo(Verdict.OVER);
    assertThat(step.ruling().why()).contains("stalled");
    assertThat(step.responseMs()).isNull();
  }

  @Test
  void aWindowWithNothingDueCannotTell() {
    assertThat(Simulation.of(TENTH, "tpcc.pacing=1000", "ramp.measure=1s").run(1).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @ParameterizedTest
  @CsvSource({"50, UNDER", "1500, INVALID"})
  void aLateGeneratorSaysNothingAboutTheDatabase(int lagMs, Verdict verdict) {
    Plan plan = Plans.with();

    Step step =
        new Simulation(plan, new SimulatedAgent(plan, TENTH).lagging(0, Duration.ofMillis(lagMs)))
            .run(500);

    assertThat(step.verdict()).isEqualTo(verdict);
    assertThat(step.partsMs().generatorLag()).isCloseTo(lagMs, within(1.0));
  }

  @ParameterizedTest
  @CsvSource({
    "mean, all, UNDER",
    "p95, all, UNDER",
    "p99, all, OVER",
    "mean, delivery, OVER",
    "p99.9, payment, UNDER"
  })
  void judgesTheChosenMetricOfTheChosenType(String metric, String transaction, Verdict verdict) {
    Service slowDelivery = (second, submission) -> Served.after(submission.type() == 3 ? 2 : 0.01);

    assertThat(
            Simulation.of(
                    slowDelivery, "cutoff.metric=" + metric, "cutoff.transaction=" + transaction)
                .run(2_000)
                .verdict())
        .isEqualTo(verdict);
  }
}

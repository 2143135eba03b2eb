package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.load.SimulatedAgent.Served;
import dev.headroom.load.SimulatedAgent.Service;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.random.Rng;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.Finding;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Outcome;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search by steps alone. */
class CutoffSearchTest {
  /** With 50 connections, a capacity of 500 a second, so the cutoff is 500 × (20.99 + 1) users. */
  private static final Service TENTH = Service.taking(() -> 0.1);

  private static final int TRUTH = 10_995;

  private final Rng random = Rng.of(1, "test", 0);
  private List<Step> steps;

  @Test
  void bracketsAKnownCutoffWithNoRangeAndConfirmsBothEnds() {
    Cutoff cutoff = search(TENTH);

    assertThat(Samples.users(cutoff)).isCloseTo(TRUTH, withinPercentage(0.5));
    assertThat((double) TRUTH).isBetween(cutoff.low(), cutoff.high());
    assertThat(cutoff.high() - cutoff.low()).isLessThanOrEqualTo(TRUTH / 50.0);
    assertThat(Finding.messages(Samples.findings(cutoff))).isEmpty();
    assertThat(steps)
        .extracting(Samples::users)
        .hasSizeLessThanOrEqualTo(10)
        .endsWith(cutoff.low().intValue(), cutoff.high().intValue())
        .containsOnlyOnce(100);
  }

  @Test
  void findsACutoffBelowItsFirstStep() {
    // One connection and no pauses: each user adds 0.06 s.
    Cutoff cutoff = search(Service.taking(() -> 0.06), "tpcc.pacing=0", "backends.a.connections=1");

    assertThat(List.of(cutoff.low(), cutoff.high())).containsExactly(16.0, 17.0);
  }

  @Test
  void findsTheCutoffOfAPercentile() {
    Cutoff cutoff = search(TENTH, "cutoff.metric=p95", "cutoff.transaction=new-order");

    assertThat(Samples.users(cutoff)).isBetween(TRUTH * 97 / 100, TRUTH);
  }

  @Test
  void findsACutoffThatErrorsMake() {
    Cutoff cutoff =
        search(
            (second, submission) ->
                submission.users() > 5_000 && random.percent(5)
                    ? new Served(0.01, Outcome.FAILED)
                    : Served.after(0.01));

    assertThat(cutoff.load()).isEqualTo(cutoff.low()).isBetween(4_900.0, 5_000.0);
    assertThat(cutoff.high()).isBetween(5_001.0, 5_100.0);
  }

  @Test
  void findsACutoffBeyondWhichThroughputCollapses() {
    Cutoff cutoff =
        search((second, submission) -> Served.after(submission.users() > 5_000 ? 2 : 0.01));

    assertThat(5_000.0).isBetween(cutoff.low(), cutoff.high());
    assertThat(cutoff.high() - cutoff.low()).isLessThanOrEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 25, 45})
  void aLoneSpikeDoesNotEndTheSearch(int seconds) {
    // It falls in the window of the second step, at 320 users.
    Cutoff cutoff =
        search(
            (second, submission) ->
                Served.after(
                    second > 280 && second < 280 + seconds ? 280.1 + seconds - second : 0.1));

    assertThat(steps.get(1).responseMs().max()).isGreaterThan(5_000);
    assertThat(
            Finding.messages(Samples.findings(cutoff)).stream()
                .anyMatch(note -> note.contains("contradicted each other")))
        .isEqualTo(steps.get(1).verdict() == Verdict.OVER);
    assertThat(Samples.users(cutoff)).isCloseTo(TRUTH, withinPercentage(1));
  }

  @Test
  void aCurveThatIsNotMonotonicIsReported() {
    Cutoff cutoff =
        search(
            (second, submission) -> Served.after(submission.users() == 500 ? 1.5 : 0.1),
            "ramp={users: [100, 500, 1000, 15000]}");

    assertThat(Samples.users(cutoff)).isCloseTo(TRUTH, withinPercentage(1));
    assertThat(Finding.messages(Samples.findings(cutoff)))
        .anyMatch(
            note -> note.startsWith("the curve is not monotonic: over the limit at 500 users"));
  }

  @Test
  void aCapacityThatChangesDuringTheSearchIsFollowed() {
    Cutoff cutoff = search((second, submission) -> Served.after(second < 1_400 ? 0.1 : 0.125));

    assertThat(Samples.users(cutoff)).isCloseTo(TRUTH * 4 / 5, withinPercentage(1));
  }

  @Test
  void takesListedStepsUntilEnoughInARowAreOver() {
    Cutoff cutoff = search(TENTH, "ramp={to: 20000, step: 4000, resolution: none}");

    assertThat(steps).extracting(Samples::users).containsExactly(4_000, 8_000, 12_000, 16_000);
    assertThat(List.of(cutoff.low(), cutoff.high())).containsExactly(8_000.0, 12_000.0);
    assertThat(Samples.users(cutoff))
        .as("no figure is made up across so wide a gap")
        .isEqualTo(8_000);
  }

  @Test
  void drawsTheWholeCurveAndThenNarrows() {
    Cutoff cutoff = search(TENTH, "ramp={to: 20000, step: 4000, stop-after: never}");

    assertThat(steps).extracting(Samples::users).startsWith(4_000, 8_000, 12_000, 16_000, 20_000);
    assertThat(cutoff.high() - cutoff.low()).isLessThanOrEqualTo(TRUTH / 50.0);
  }

  @Test
  void theEdgesAreOutcomesNotNumbers() {
    assertThat(
            List.of(
                search(TENTH, "ramp.to=3000"),
                search(TENTH, "ramp.users=[15000, 16000, 17000]"),
                search(TENTH, "ramp.from=15000"),
                search(Service.taking(() -> 2))))
        .map(cutoff -> cutoff.with(Cutoff.Basis.NONE))
        .containsExactly(
            Cutoff.atLeast(ClosedLoop.USERS, 3_000),
            Cutoff.below(ClosedLoop.USERS, 15_000),
            Cutoff.below(ClosedLoop.USERS, 15_000),
            Cutoff.below(ClosedLoop.USERS, 1));
  }

  @Test
  void stepsThatCannotTellGiveNoNumber() {
    Cutoff cutoff =
        search(
            (second, submission) ->
                Served.after(submission.users() == 1_000 ? 0.1 : 2 * random.fraction()),
            "ramp.users=[1000, 1001]",
            "backends.a.connections=500");

    assertThat(cutoff)
        .extracting(Cutoff::outcome, Samples::users, Cutoff::low)
        .containsExactly(Cutoff.Outcome.INCONCLUSIVE, null, 1_000.0);
    assertThat(Samples.reason(cutoff)).contains("straddles the limit");
  }

  @Test
  void aGeneratorThatGivesOutFirstGivesNoNumber() {
    Plan plan = Plans.with("ramp.hold=none");
    Simulation simulation =
        new Simulation(plan, new SimulatedAgent(plan, TENTH).lagging(3_000, Duration.ofSeconds(2)));

    Cutoff cutoff = simulation.search();

    assertThat(cutoff.outcome()).isEqualTo(Cutoff.Outcome.INCONCLUSIVE);
    assertThat(cutoff.low()).isBetween(2_400.0, 3_000.0);
    assertThat(Samples.reason(cutoff)).contains("the generator fell behind");
  }

  @ParameterizedTest
  @CsvSource({"10, INCONCLUSIVE", "24, FOUND"})
  void theBudgetBoundsTheTimeAndIsOwnedUpTo(int minutes, Cutoff.Outcome outcome) {
    Cutoff cutoff = search(TENTH, "ramp.budget=" + minutes + "m");

    assertThat(steps.stream().mapToLong(each -> each.period().elapsedSeconds()).sum())
        .isLessThanOrEqualTo(minutes * 60 + 2);
    assertThat(cutoff.outcome()).isEqualTo(outcome);
    assertThat(
            cutoff instanceof Cutoff.Unknown unknown
                ? List.of(((CutoffReason.Ended) unknown.reason()).cause())
                : Samples.findings(cutoff))
        .hasAtLeastOneElementOfType(CutoffFinding.OutOfBudget.class);
  }

  private Cutoff search(Service service, String... overrides) {
    Simulation simulation =
        Simulation.of(
            service,
            Stream.concat(
                    Arrays.stream(overrides),
                    Stream.of("ramp.hold=none", "ramp.resolution=2%")
                        .filter(
                            usual ->
                                !String.join("", overrides)
                                    .contains(
                                        usual.substring("ramp.".length(), usual.indexOf('=')))))
                .toArray(String[]::new));
    steps = simulation.steps;
    return simulation.search();
  }
}

package dev.headroom.search.steps;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.headroom.result.CutoffFinding.ServerFailing.Sign;
import dev.headroom.result.Samples;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Failure.Cause;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.ProcessUsage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FailureCheckTest {
  private static final String LISTED = "ramp={users: [500, 1000, 2000], resolution: none}";
  private static final Served FINE = Served.after(0.01);

  /** Its weight makes it 0.2% of all. */
  private static final String RARE_PAYMENTS = "tpcc.mix={new-order: 998, payment: 2}";

  private final Rng random = Rng.of(1, "test", 0);
  private Simulation simulation;

  @Test
  void anErrorThatLoadNeverCausesEndsTheSearchAtOnce() {
    assertFailing(search(from(200, Cause.SERVER), LISTED), Sign.KIND_OF_ERROR);
    assertThat(simulation.steps).extracting(Samples::users).containsExactly(500, 1000);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNKNOWN", "LOAD"})
  void anyErrorEndsItIfALoadThatPassedNowFails(Cause cause) {
    assertFailing(search(from(200, cause), LISTED), Sign.PASSED_BEFORE);
    assertThat(simulation.steps).extracting(Samples::users).endsWith(500);
  }

  @Test
  void soDoesAServerThatHangs() {
    assertFailing(
        search(
            (second, submission) -> second < 200 ? FINE : new Served(30, Outcome.TIMED_OUT),
            LISTED),
        Sign.PASSED_BEFORE);
  }

  @ParameterizedTest
  @CsvSource({
    "UNKNOWN, '" + LISTED + "'",
    "LOAD, '" + LISTED + "'",
    "UNKNOWN, ramp.hold=auto",
    "LOAD, ramp.hold=auto"
  })
  void aServerOnWhichNothingWorksIsNotBelowTheRange(Cause cause, String ramp) {
    assertFailing(search(from(0, cause), ramp), Sign.NO_LOAD_PASSED);
  }

  @ParameterizedTest
  @CsvSource({"UNKNOWN, '500 1000 500 1000 2000'", "LOAD, '500 1000 2000 500'"})
  void errorsThatComeAndGoWithTheLoadSetTheCutoff(Cause cause, String steps) {
    Cutoff cutoff =
        search(
            (second, submission) ->
                submission.users() > 700 && random.percent(9) ? Served.failing(cause) : FINE,
            LISTED);

    assertThat(List.of(cutoff.low(), cutoff.high())).containsExactly(500.0, 1000.0);
    assertThat(Samples.findings(cutoff))
        .contains(new CutoffFinding.LimitedByErrors(ClosedLoop.USERS.of(1000)));
    assertThat(simulation.steps)
        .map(step -> "" + Samples.users(step))
        .containsExactly(steps.split(" "));
  }

  @Test
  void timeOutsOfAnOverloadedServerSetTheCutoff() {
    Cutoff cutoff =
        search(
            Service.taking(() -> 0.1),
            "ramp={users: [100, 2000], resolution: none}",
            "backends.a.connections=1");

    assertThat(simulation.steps.get(1).ruling().overBy()).isEqualTo(Ruling.OverBy.TIMEOUTS);
    assertThat(List.of(cutoff.low(), cutoff.high())).containsExactly(100.0, 2000.0);
  }

  @Test
  void anOutageIsNoCutoff() {
    Cutoff cutoff =
        search(
            (second, submission) ->
                second > 300 && second < 320 ? Served.failing(Cause.UNKNOWN) : FINE,
            "ramp={users: [500, 1000], resolution: none}");

    assertThat(cutoff.outcome()).isEqualTo(Cutoff.Outcome.ABOVE_RANGE);
    assertThat(Samples.findings(cutoff))
        .containsExactly(new CutoffFinding.Outage(ClosedLoop.USERS.of(1000), "simulated error"));
  }

  @Test
  void errorsAtEveryLoadAreNoCutoffThoughALightStepIsSpared() {
    Cutoff cutoff =
        search(
            (second, submission) ->
                submission.users() > 3 && random.percent(3) ? Served.failing(Cause.UNKNOWN) : FINE,
            "ramp={users: [3, 2000], resolution: none}");

    assertFailing(cutoff, Sign.NOT_TIED_TO_LOAD);
  }

  @ParameterizedTest
  @CsvSource({"SERVER, KIND_OF_ERROR, 45", "UNKNOWN, PASSED_BEFORE, 65"})
  void aHoldEndsSoonAfterItsServerBreaks(Cause cause, Sign sign, int minutes) {
    assertFailing(
        search(
            (second, submission) -> second > 2_400 ? Served.failing(cause) : Served.after(0.1),
            "backends.a.connections=10",
            "ramp.hold=4h"),
        sign);
    assertThat(simulation.hold).isNotEmpty();
    assertThat(simulation.minutes()).isLessThan(minutes);
  }

  @Test
  void aRareTypeThatAlwaysFailsPutsItsStepOver() {
    Cutoff cutoff =
        search(
            (second, submission) -> submission.type() == 1 ? Served.failing(Cause.UNKNOWN) : FINE,
            RARE_PAYMENTS,
            "ramp={users: [2000], resolution: none}");

    assertThat(simulation.steps.get(0).ruling().why())
        .isEqualTo("100% of payment failed, mostly: simulated error");
    assertThat(Samples.reason(cutoff))
        .startsWith("payment failed at 2,000 users (simulated error)");
  }

  @Test
  void soDoesOneThatIsTooRareForAStepToTell() {
    Cutoff cutoff =
        search(
            (second, submission) -> submission.type() == 1 ? Served.failing(Cause.LOAD) : FINE,
            RARE_PAYMENTS,
            "ramp={users: [50, 60, 70, 80], resolution: none}");

    assertThat(cutoff.answered()).isFalse();
    assertThat(Samples.findings(cutoff))
        .singleElement()
        .isInstanceOf(CutoffFinding.FailingTransaction.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNKNOWN", "LOAD"})
  void aRareTypeThatBreaksLaterIsNotMissedByALightControl(Cause cause) {
    Cutoff cutoff =
        search(
            (second, submission) ->
                second > 400 && submission.type() == 1 ? Served.failing(cause) : FINE,
            RARE_PAYMENTS,
            "ramp={users: [10, 3000, 4000], resolution: none}");

    assertFailing(cutoff, Sign.PASSED_BEFORE);
  }

  @Test
  void oneThatBreaksAtTheEndOfTheHoldLeavesNoCutoff() {
    assertFailing(
        search(
            (second, submission) ->
                second > 2_250 && submission.type() == 1 ? Served.failing(Cause.UNKNOWN) : FINE,
            RARE_PAYMENTS,
            "ramp={users: [4000], hold: 36m}"),
        Sign.PASSED_BEFORE);
  }

  @Test
  void aRareTypeThatFailsNowAndThenIsNoNews() {
    Cutoff cutoff =
        search(
            (second, submission) -> random.fraction() < 0.005 ? Served.failing(Cause.LOAD) : FINE,
            RARE_PAYMENTS,
            "ramp={from: 1000, to: 9000, step: 1000, resolution: none}");

    assertThat(cutoff.outcome()).isEqualTo(Cutoff.Outcome.ABOVE_RANGE);
    assertThat(Samples.findings(cutoff)).isEmpty();
  }

  @Test
  void headroomsOwnLackOfMemorySaysNothingOfTheServer() {
    assertThat(Samples.reason(search(from(200, Cause.HEADROOM), LISTED)))
        .contains("ran out of memory", "-Xmx");
    assertThat(simulation.steps.get(1).verdict()).isEqualTo(Verdict.INVALID);
  }

  @Test
  void norDoesAHeapThatIsNearlyFull() {
    Plan plan = Plans.with();
    SimulatedAgent agent =
        new SimulatedAgent(plan, Service.taking(() -> 0.1)).faring(new ProcessUsage(0, 30_000, 0));

    assertThat(new Simulation(plan, agent).run(12_000).ruling().why())
        .contains("30% of the time freeing memory", "-Xmx");
  }

  @ParameterizedTest
  @CsvSource({"false, 12000, INVALID", "true, 12000, OVER", "true, 30000, INVALID"})
  void anEmbeddedEngineMaySpendMoreOnItsOwnGarbage(
      boolean embedded, long collectingMicros, Verdict verdict) {
    Plan plan = Plans.with();
    SimulatedAgent agent =
        new SimulatedAgent(plan, Service.taking(() -> 0.1))
            .faring(new ProcessUsage(0, collectingMicros, 0));
    Simulation run = embedded ? Simulation.embedded(plan, agent) : new Simulation(plan, agent);

    assertThat(run.run(12_000).verdict()).isEqualTo(verdict);
  }

  private static Service from(int brokenAt, Cause cause) {
    return (second, submission) -> second < brokenAt ? FINE : Served.failing(cause);
  }

  private static void assertFailing(Cutoff cutoff, Sign sign) {
    assertThat(cutoff)
        .extracting(Cutoff::outcome, Cutoff::low, Cutoff::high)
        .containsExactly(Cutoff.Outcome.INCONCLUSIVE, null, null);
    assertThat(Samples.findings(cutoff)).singleElement().extracting("sign").isEqualTo(sign);
  }

  private Cutoff search(Service service, String... overrides) {
    simulation = Simulation.of(service, overrides);
    return simulation.search();
  }
}

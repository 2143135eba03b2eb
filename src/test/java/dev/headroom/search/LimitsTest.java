package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.Judged;
import dev.headroom.analysis.gate.Gate;
import dev.headroom.analysis.gate.Gates;
import dev.headroom.config.model.Backend;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Metric;
import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.Finding;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several limits, on a server where Payment takes 50 ms and all else 10 ms. */
class LimitsTest {
  private static final String LIMITS =
      "cutoff.limits=[{metric: mean, limit: 2s}, {transaction: payment, metric: p95, limit: %s}, {transaction: [delivery, stock-level], metric: %s, limit: 5s}]";

  private static Simulation simulation(String payment, String rare, String ramp) {
    return Simulation.of(
        (second, submission) -> SimulatedAgent.Served.after(submission.type() == 1 ? 0.05 : 0.01),
        "backends.a.connections=4",
        LIMITS.formatted(payment, rare),
        "ramp=" + ramp);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{by: rate}", "{by: rate, hold: none}", "{by: users}"})
  void theFirstLimitToBreakIsNamedAndTheOthersBreakNoEarlier(String ramp) {
    Cutoff cutoff = simulation("100ms", "p50", ramp).search();

    assertThat(cutoff.hasPointEstimate()).isTrue();
    assertThat(cutoff.binding()).isEqualTo(new Limit(Metric.P95, List.of("payment"), 100));
    assertThat(cutoff.basis().limits())
        .hasSize(3)
        .allSatisfy(each -> assertThat(each.cutoff().low()).isGreaterThanOrEqualTo(cutoff.low()));
    assertThat(cutoff.basis().limits().get(1).cutoff().load()).isEqualTo(cutoff.load());
    assertThat(cutoff.has(CutoffFinding.TooRare.class)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{rates: [20, 40]}", "{rates: [20, 40], hold: none}"})
  void itIsNamedBelowTheRangeToo(String ramp) {
    Cutoff cutoff = simulation("40ms", "p50", ramp).search();

    assertThat(cutoff.outcome()).isEqualTo(Cutoff.Outcome.BELOW_RANGE);
    assertThat(cutoff.binding().transaction()).isEqualTo("payment");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{rates: [20, 40], hold: 5m}", "{rates: [20, 40], hold: none}"})
  void aTypeThatIsTooRareIsSaidToBeSoAndMeetsNoGate(String ramp) {
    Simulation simulation = simulation("1s", "p99.9", ramp);

    Cutoff cutoff = simulation.search();

    assertThat(cutoff.outcome()).isEqualTo(Cutoff.Outcome.ABOVE_RANGE);
    assertThat(Finding.messages(Samples.findings(cutoff)))
        .anyMatch(note -> note.matches(".*delivery\\+stock-level.* too rare to judge.*"));
    Result result =
        Samples.result(
            Samples.with(
                simulation.backend(),
                new Backend.Facts(null, null, null, null, null, OpenLoop.RATE.of(10.0), null)));
    assertThat(Judged.doubts(Gates.of(result).expecting(Gate.Proof.USUAL)))
        .containsExactly("too-rare");
  }
}

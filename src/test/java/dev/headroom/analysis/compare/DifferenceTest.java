package dev.headroom.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.analysis.gate.Gate;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.Samples;
import dev.headroom.stats.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferenceTest {
  private static Change change(TrackedFigure.Kind kind, Difference difference) {
    TrackedFigure figure =
        new TrackedFigure(kind, ClosedLoop.USERS.of(10), Samples.result().limits().get(0));
    return new Change("a", figure, Change.Basis.ONE_RUN, difference);
  }

  private static Estimate around(double value, double logMargin) {
    return new Estimate(value, value / Math.exp(logMargin), value * Math.exp(logMargin));
  }

  @Test
  void theErrorsOfTheLogarithmsAddInSquares() {
    Difference found = Difference.compare(around(100, 0.03), around(110, 0.04));

    assertThat(found.ratio()).isCloseTo(1.1, within(1e-12));
    assertThat(found.low()).isCloseTo(1.1 / Math.exp(0.05), within(1e-12));
    assertThat(found.high()).isCloseTo(1.1 * Math.exp(0.05), within(1e-12));
    assertThat(found.higher()).isTrue();
    assertThat(Difference.compare(around(100, 0.03), around(105, 0.04)).differs()).isFalse();
  }

  @Test
  void boundsDifferOnlyIfTheyAreApartAndGiveTheLeastChange() {
    Estimate base = Estimate.between(1000.0, 2000.0);
    Difference apart = new Difference(base, Estimate.between(3000.0, null), null);

    assertThat(List.of(apart.higher(), apart.exact())).containsExactly(true, false);
    assertThat(apart.percent()).isEqualTo(50);
    assertThat(new Difference(base, Estimate.between(1999.0, null), null).differs()).isFalse();
  }

  @Test
  void aRiseIsALossOnlyForAResponseTime() {
    Difference rise = Difference.compare(around(100, 0.01), around(125, 0.01));

    assertThat(change(TrackedFigure.Kind.RESPONSE, rise).estimated().most()).isEqualTo(0.25);
    assertThat(change(TrackedFigure.Kind.RESPONSE, rise).isWorse()).isTrue();
    assertThat(change(TrackedFigure.Kind.THROUGHPUT, rise).estimated().most()).isEqualTo(-0.25);
    assertThat(change(TrackedFigure.Kind.THROUGHPUT, rise).isWorse()).isFalse();
  }

  @Test
  void aThroughputThatFallsToZeroMissesItsGate() {
    Change stop =
        change(
            TrackedFigure.Kind.THROUGHPUT,
            Difference.compare(around(100, 0.01), new Estimate(0, 0, 0)));

    assertThat(stop.difference().percent()).isEqualTo(100);
    assertThat(Gate.maxDrop(stop, 0.5, Gate.Proof.USUAL).state()).isEqualTo(Gate.State.MISSED);
  }
}

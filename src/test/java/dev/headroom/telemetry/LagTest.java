package dev.headroom.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.step.Telemetry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class LagTest {
  private static final long SECOND = 1_000_000_000;

  /** Two minutes of a primary that writes 1,000 units a second. */
  private static Telemetry.Lag of(DoubleUnaryOperator replayedUpTo) {
    LagMeter meter = new LagMeter();
    List<ReadingWindow.Timed> readings = new ArrayList<>();
    for (int tick = -40; tick <= 240; tick++) {
      meter.written(tick * SECOND / 2, 500L * tick);
      double lag = meter.lag(Math.round(1000 * replayedUpTo.applyAsDouble(tick / 2.0)));
      if (tick >= 0) {
        readings.add(
            new ReadingWindow.Timed(
                tick * SECOND / 2, new Reading(Map.of(), Map.of(LagSource.LAG, lag), List.of())));
      }
    }
    return TelemetrySummary.lag(new ReadingWindow(readings, 120 * SECOND));
  }

  @Test
  void aConstantDelayIsMeasuredAndIsNotGrowth() {
    assertThat(of(now -> now - 3.2)).isEqualTo(new Telemetry.Lag(3.2, 3.2, 0, false));
    assertThat(of(now -> now).maxSeconds()).isZero();
  }

  @Test
  void aReplayThatIsTooSlowKeepsFallingBehind() {
    assertThat(of(now -> Math.min(now, 0.95 * now))).isEqualTo(new Telemetry.Lag(3, 6, 0.05, true));
  }

  @Test
  void pausesThatItMakesUpForAreNotGrowth() {
    assertThat(of(now -> now % 30 > 20 ? now - now % 30 + 20 : now).growing()).isFalse();
    assertThat(of(now -> now > 70 ? Math.max(70, now - 5) : now).growing()).isFalse();
  }

  @Test
  void anIdleTimeBeforeAWriteIsNoLag() {
    LagMeter meter = new LagMeter();
    for (int second = 0; second <= 60; second++) {
      meter.written(second * SECOND, second < 60 ? 7 : 8);
    }
    assertThat(meter.lag(7)).isEqualTo(1);
  }
}

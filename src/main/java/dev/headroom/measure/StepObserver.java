package dev.headroom.measure;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.step.Phase;
import dev.headroom.result.step.Telemetry;
import dev.headroom.stats.SecondStats;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Is told about every second of a backend's run. Either method may throw to abandon the step. */
public interface StepObserver {
  /**
   * Where a step stands.
   *
   * @param soFar the seconds of the current phase
   * @param left the least time that the step still needs
   */
  record Position(Load load, Phase phase, SecondsWindow soFar, Duration left) {}

  void closed(SecondStats stats, Position position);

  /** A second that closed only as the load was stopped. */
  default void drained(SecondStats stats, Position position) {
    closed(stats, position);
  }

  /** Called a few times a second while no second closes. */
  void waiting();

  /** How far the slowest replica is behind now. */
  default Duration replicationLag() {
    return Duration.ZERO;
  }

  /** What else is known about the seconds of a window that has just closed. */
  default @Nullable Telemetry telemetry(long firstSecond, int seconds) {
    return null;
  }
}

package dev.headroom.search.steps;

import dev.headroom.result.Cutoff;
import java.time.Duration;

/** What to do after the measurements so far. */
public sealed interface Decision {
  /** More load is needed. */
  sealed interface MoreLoad extends Decision {
    double load();
  }

  /** One step. {@code allowance} is what is left of the time for steps. */
  record Measure(double load, Duration allowance) implements MoreLoad {}

  /**
   * One window of the hold.
   *
   * @param left the least time that the hold needs after it
   * @param standing what the hold shows so far
   */
  record HoldAt(double load, Duration length, Duration left, Cutoff standing) implements MoreLoad {}

  record Conclude(Cutoff cutoff) implements Decision {}
}

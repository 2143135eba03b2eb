package dev.headroom.search.steps;

import dev.headroom.result.Cutoff;
import java.time.Duration;

/** What to do after the measurements so far. */
public sealed interface Decision {
  /** What is known of the cutoff now. */
  Cutoff standing();

  /** More load is needed. */
  sealed interface MoreLoad extends Decision {
    double load();
  }

  /** A step with the ramp's times. {@code allowance} is what is left of the time for steps. */
  record Measure(double load, Duration allowance, Cutoff standing) implements MoreLoad {}

  /** A step of exactly so long. Unless it {@code drains}, it inherits the server's backlog. */
  record Brief(double load, Duration warmup, Duration length, boolean drains, Cutoff standing)
      implements MoreLoad {}

  /**
   * One window of the hold.
   *
   * @param left the least time that the hold needs after it
   * @param drains whether a backlog is served first
   */
  record HoldAt(double load, Duration length, Duration left, boolean drains, Cutoff standing)
      implements MoreLoad {}

  record Conclude(Cutoff standing) implements Decision {}
}

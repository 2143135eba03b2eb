package dev.headroom.api;

import java.time.Duration;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The load that a backend serves within its limits, in users or in transactions per second. */
public final class Cutoff {
  /** Which of its figures it has. */
  public enum Outcome {
    /** It has all three. */
    FOUND,
    /** It has only {@link #low}. */
    ABOVE_RANGE,
    /** It has only {@link #high}. */
    BELOW_RANGE,
    /** The run cannot tell. */
    INCONCLUSIVE
  }

  private final dev.headroom.result.Cutoff cutoff;

  private final Duration held;

  Cutoff(dev.headroom.result.BackendResult backend) {
    this.cutoff = backend.cutoff();
    this.held = Duration.ofSeconds(backend.heldSeconds());
  }

  /** Which of its figures it has. */
  public Outcome outcome() {
    return Outcome.valueOf(cutoff.outcome().name());
  }

  /** Whether its figures are transactions per second, and not users. */
  public boolean isRate() {
    return !cutoff.by().hasUsers();
  }

  /** The estimate. */
  public OptionalDouble load() {
    return optional(cutoff.load());
  }

  /** The lower end of its interval. */
  public OptionalDouble low() {
    return optional(cutoff.low());
  }

  /** The upper end of the interval. */
  public OptionalDouble high() {
    return optional(cutoff.high());
  }

  /**
   * How long the load was held without a break; zero without a hold. A slowdown that comes later,
   * as when burst credits run out, is not in the figures.
   */
  public Duration held() {
    return held;
  }

  private static OptionalDouble optional(@Nullable Double figure) {
    return figure == null ? OptionalDouble.empty() : OptionalDouble.of(figure);
  }
}

package dev.headroom.search.hold;

import dev.headroom.config.model.Ramp;
import java.time.Duration;
import java.util.Optional;

/** How long the hold lasts, and how the budget is shared between it and the steps. */
public record HoldDuration(Ramp ramp) {
  /** A server may be slow only once in so long, and nothing shorter would show it. */
  static final Duration LEAST = Duration.ofMinutes(30);

  static final int CYCLES_TO_SEE = 2;

  private static final Duration MOST = Duration.ofHours(2);
  private static final int LEAST_CYCLES = 4;
  private static final int MOST_CYCLES = 6;
  private static final int MEASURES_BEYOND_THE_RANGE = 15;
  private static final int STEPS_PART_OF_BUDGET = 3;
  private static final Duration NO_BUDGET = Duration.ofDays(100_000);

  /** A kill loses one window at most. */
  public static final Duration LONGEST_WINDOW = Duration.ofMinutes(5);

  private static final Duration LONGEST_FIRST_WINDOW = Duration.ofMinutes(2);
  private static final int WINDOWS = 16;
  private static final int FEWEST_WINDOWS = 8;

  /** The time before which the hold does not end, however narrow its interval is. */
  public Duration least(Optional<Duration> cycle) {
    return fixed().orElse(cycles(cycle, LEAST_CYCLES, LEAST));
  }

  /**
   * The least time where there is no knee to measure. Short steps and no budget ask for a short
   * run.
   */
  public Duration beyondTheRange(Optional<Duration> cycle) {
    Duration scaled = ramp.measure().least().multipliedBy(MEASURES_BEYOND_THE_RANGE);
    return ramp.budget().isEmpty()
            && ramp.cycle().isEmpty()
            && fixed().isEmpty()
            && scaled.compareTo(LEAST) < 0
        ? scaled
        : least(cycle);
  }

  /** The longest hold. It starts again if the capacity falls, up to twice this in all. */
  public Duration most(Optional<Duration> cycle) {
    return fixed().orElse(cycles(cycle, MOST_CYCLES, MOST));
  }

  /** A shorter hold gets a wider interval, unless the load shows a shorter cycle. */
  public Duration toSeeSlowPhases(Optional<Duration> knownCycle) {
    return knownCycle.map(length -> length.multipliedBy(CYCLES_TO_SEE)).orElse(LEAST);
  }

  public Duration budget() {
    return ramp.budget().orElse(NO_BUDGET);
  }

  /** The time for steps, once one of them has been over the limit. */
  public Duration forSteps() {
    return fixed()
        .map(hold -> budget().minus(hold).minus(ramp.warmup().least()))
        .orElse(budget().dividedBy(STEPS_PART_OF_BUDGET));
  }

  /**
   * A window is short at first, when the load needs correcting; then longer, to keep the result
   * small.
   */
  Duration window(Duration held, Duration left) {
    long first =
        Math.min(
            Math.min(ramp.measure().least().toSeconds(), LONGEST_FIRST_WINDOW.toSeconds()),
            held.plus(left).toSeconds() / FEWEST_WINDOWS);
    long seconds =
        Math.max(
            Math.max(1, first), Math.min(held.toSeconds() / WINDOWS, LONGEST_WINDOW.toSeconds()));
    long rest = left.toSeconds();
    return Duration.ofSeconds(
        rest < 1.5 * seconds && rest <= LONGEST_WINDOW.toSeconds() ? rest : seconds);
  }

  public Optional<Duration> fixed() {
    return ramp.hold() instanceof Ramp.HoldTime.Fixed hold
        ? Optional.of(hold.length())
        : Optional.empty();
  }

  private static Duration cycles(Optional<Duration> cycle, int count, Duration atLeast) {
    return cycle
        .map(length -> length.multipliedBy(count))
        .filter(time -> time.compareTo(atLeast) > 0)
        .orElse(atLeast);
  }
}

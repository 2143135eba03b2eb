package dev.headroom.search.hold;

import com.google.common.collect.Comparators;
import dev.headroom.config.model.Ramp;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How long the hold lasts, and how the budget is shared between it and the steps. */
public record HoldDuration(Ramp ramp) {
  /** Burst credits commonly last so long, and a server may be slow only once in so long. */
  private static final Duration SLOW_PHASES = Duration.ofMinutes(30);

  /** The time for slow phases, and a little more to see that one has begun. */
  private static final Duration LEAST = SLOW_PHASES.plusMinutes(2);

  /** Twice the time would narrow the interval by less than a third. */
  private static final Duration MOST = SLOW_PHASES.multipliedBy(2);

  private static final int LEAST_CYCLES = 4;
  private static final int MEASURES_BEYOND_THE_RANGE = 15;

  /** A kill loses one window at most. */
  public static final Duration LONGEST_WINDOW = Duration.ofMinutes(5);

  private static final Duration FIRST_WINDOW = Duration.ofMinutes(1);

  /** The time in a steady state before which the hold does not end, however narrow its interval. */
  public Duration least(Optional<Duration> cycle) {
    return fixed().orElse(cycles(cycle, LEAST_CYCLES, LEAST));
  }

  /** The least time where there is no knee. Short steps and no budget ask for a short run. */
  Duration beyondTheRange(Optional<Duration> cycle) {
    Duration scaled = ramp.measure().least().multipliedBy(MEASURES_BEYOND_THE_RANGE);
    return ramp.budget().isEmpty() && fixed().isEmpty() && scaled.compareTo(SLOW_PHASES) < 0
        ? scaled
        : least(cycle);
  }

  /** The hold ends after this, however wide its interval. A change may double that. */
  public Duration most(Optional<Duration> cycle) {
    return fixed().orElse(Comparators.max(MOST, least(cycle).multipliedBy(3).dividedBy(2)));
  }

  /** A shorter hold may have missed a slow phase altogether. */
  public Duration toSeeSlowPhases(Optional<Duration> cycle) {
    return cycles(cycle, LEAST_CYCLES / 2, SLOW_PHASES);
  }

  /**
   * A cycle that the user gives says that nothing slower is to come. One that was found does not.
   */
  private Duration cycles(Optional<Duration> cycle, int count, Duration unlessGiven) {
    return ramp.cycle()
        .map(given -> given.multipliedBy(count))
        .orElse(Comparators.max(unlessGiven, cycle.orElse(Duration.ZERO).multipliedBy(count)));
  }

  /** The time for steps, once one of them has been over the limit. */
  Duration forSteps() {
    return fixed()
        .map(hold -> ramp.longest().minus(hold).minus(ramp.warmup().least()))
        .orElse(ramp.longest().dividedBy(2));
  }

  /**
   * A window is short at first, when the load needs correcting; then longer, to save less. A load
   * shows only once the slowest replies are in, so a window outlasts those.
   */
  Duration window(Duration held, Duration left, Duration slowest) {
    long first =
        Collections.min(
                List.of(
                    ramp.measure().least(),
                    FIRST_WINDOW,
                    held.plus(left).dividedBy(Crossings.BATCHES / 2)))
            .toSeconds();
    long later =
        Math.min(
            Math.max(held.toSeconds() / Crossings.BATCHES, 2 * slowest.toSeconds()),
            LONGEST_WINDOW.toSeconds());
    long seconds = Math.max(1, Math.max(first, later));
    boolean isLast = left.toSeconds() <= Math.min(seconds * 3 / 2, LONGEST_WINDOW.toSeconds());
    return isLast ? left : Duration.ofSeconds(seconds);
  }

  public Optional<Duration> fixed() {
    return ramp.hold() instanceof Ramp.HoldTime.Fixed hold
        ? Optional.of(hold.length())
        : Optional.empty();
  }
}

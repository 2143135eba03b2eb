package dev.headroom.search;

import dev.headroom.plan.CutoffRule;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.Optional;

/**
 * A load beyond which transactions fail or the throughput collapses. No queue leads up to that, so
 * the hold cannot see it coming, and stays at the load that is known to be safe.
 *
 * @param overUsers the fewest that were beyond it
 * @param since the second of the run from which the hold has kept to it
 */
record Ceiling(int users, int overUsers, boolean byErrors, long since) {
  private static final double BACK_OFF = 0.9;

  /** Failures are a share of at least this much of the hold, so that one hiccup is not a limit. */
  private static final double LEAST_SECONDS = 600;

  static Optional<Ceiling> find(History history, Curve curve, CutoffRule rule, Knee knee) {
    Optional<Ceiling> ceiling = ofSteps(history, curve, rule, knee);
    double failingSeconds = 0;
    double seconds = 0;
    for (HoldWindow window : history.hold()) {
      Step step = window.step();
      seconds += step.seconds();
      // Time-outs in a long queue go away with the queue.
      if (step.verdict() != Verdict.INVALID && !knee.isOver(step)) {
        failingSeconds += step.failureShare(rule.transaction()) * step.seconds();
      }
      if (failingSeconds > rule.maxErrors() * Math.max(LEAST_SECONDS, seconds)) {
        ceiling =
            Optional.of(
                new Ceiling((int) (step.users() * BACK_OFF), step.users(), true, step.endSecond()));
        failingSeconds = 0;
        seconds = 0;
      }
    }
    return ceiling;
  }

  private static Optional<Ceiling> ofSteps(
      History history, Curve curve, CutoffRule rule, Knee knee) {
    if (!isAbrupt(curve, rule, knee)) {
      return Optional.empty();
    }
    Level high = curve.high().orElseThrow();
    boolean byErrors = failsAt(high, rule, knee);
    // Slow phases of the server can pass for a collapse, until one falls in the hold.
    boolean collapses =
        curve.ends().stream().allMatch(Level::confirmed)
            && history.hold().stream().noneMatch(window -> knee.isOver(window.step()));
    return byErrors || collapses
        ? Optional.of(new Ceiling(curve.lowUsers(), high.users(), byErrors, 0))
        : Optional.empty();
  }

  /** Whether the steps agree on a bracket that the law of a closed system does not explain. */
  static boolean isAbrupt(Curve curve, CutoffRule rule, Knee knee) {
    return curve.ends().size() == 2
        && curve.isClear()
        && curve
            .high()
            .filter(
                high ->
                    failsAt(high, rule, knee)
                        || high.usable()
                            .allMatch(step -> knee.byLaw(step) < BACK_OFF * curve.lowUsers()))
            .isPresent();
  }

  /** Whether errors put it over the limit, and not slowness. */
  static boolean failsAt(Level level, CutoffRule rule, Knee knee) {
    Step step = level.latest();
    return step.failureShare(rule.transaction()) > rule.maxErrors() && !knee.isOver(step);
  }
}

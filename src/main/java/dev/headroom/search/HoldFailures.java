package dev.headroom.search;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Ramp;
import dev.headroom.result.Step;
import java.util.Optional;

/**
 * Failures that go on for several windows of the hold, and make it back off. An outage looks the
 * same, so the load is to blame only if it fails again after a lower one has passed.
 *
 * @param since the second of the run from which the hold is evidence again
 * @param retried whether the higher load has had its second chance
 */
record HoldFailures(Optional<Ceiling> ceiling, long since, boolean retried) {
  private static final int IN_A_ROW = 3;
  private static final double BACK_OFF = 0.9;

  static HoldFailures find(History history, Ramp ramp, CutoffRule rule, Knee knee) {
    HoldFailures found = new HoldFailures(Optional.empty(), 0, false);
    int failed = 0;
    int passed = 0;
    for (Step window : history.validWindows()) {
      boolean fails = window.failureShare(rule.transaction()) > rule.maxErrors();
      // Time-outs in a long queue go away with the queue, so such a window counts for neither.
      if (fails && knee.isOver(window)) {
        continue;
      }
      failed = fails ? failed + 1 : 0;
      passed = fails ? 0 : passed + 1;
      if (failed == IN_A_ROW) {
        Ceiling lower =
            new Ceiling(
                Math.max(ramp.from(), (int) (window.users() * BACK_OFF)), window.users(), true);
        found =
            new HoldFailures(
                Optional.of(lower).filter(known -> known.users() < known.overUsers()),
                window.endSecond(),
                found.retried);
        failed = 0;
      } else if (passed == IN_A_ROW && found.unproven()) {
        found = new HoldFailures(Optional.empty(), window.endSecond(), true);
      }
    }
    return found;
  }

  boolean unproven() {
    return ceiling.isPresent() && !retried;
  }
}

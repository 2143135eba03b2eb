package dev.headroom.search.hold;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.CutoffFinding.ServerFailing;
import dev.headroom.result.CutoffFinding.ServerFailing.Sign;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.FailureBound;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.History;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Failures that go on for several windows of the hold, and make it back off. An outage looks the
 * same, so the load is to blame only if it fails again after a lower one has passed.
 *
 * @param since the second of the run from which the hold is evidence again
 * @param retried whether the higher load has had its second chance
 * @param fault present if no load is to blame, which ends the hold
 */
record HoldFailures(
    Optional<FailureBound> ceiling, long since, boolean retried, Optional<ServerFailing> fault) {
  private static final int IN_A_ROW = 3;
  private static final double BACK_OFF = 0.9;
  private static final double LEAST_BACK_OFF = 0.98;

  static HoldFailures find(History history, Ramp ramp, CutoffInterpolator knee) {
    FailureCheck check = new FailureCheck(history.steps());
    HoldFailures found = new HoldFailures(Optional.empty(), 0, false, Optional.empty());
    int failed = 0;
    int passed = 0;
    for (Step window : history.validWindows()) {
      Optional<ServerFailing> fault = FailureCheck.byKindOfError(window);
      if (fault.isPresent()) {
        return found.endedBy(fault.get());
      }
      // Time-outs in a long queue go away with the queue, so such a window counts for neither.
      if (window.failing() && knee.isOver(window) && window.tps() > 0) {
        continue;
      }
      boolean fails = window.failing() || window.lagging();
      failed = fails ? failed + 1 : 0;
      passed = fails ? 0 : passed + 1;
      if (failed == IN_A_ROW) {
        found = found.backOff(window, check.controlFor(window), ramp);
        failed = 0;
      } else if (passed == IN_A_ROW && found.unproven()) {
        found = new HoldFailures(Optional.empty(), window.endSecond(), true, found.fault);
      }
    }
    return found;
  }

  /** If a little less load does not help, it tries the lightest that passed. */
  private HoldFailures backOff(Step window, OptionalDouble lightest, Ramp ramp) {
    double control = lightest.orElse(ramp.from());
    boolean badly = FailureCheck.failsBadly(window);
    if (badly && window.load() <= control) {
      return endedBy(
          ServerFailing.in(
              window, lightest.isPresent() ? Sign.PASSED_BEFORE : Sign.NO_LOAD_PASSED));
    }
    double load =
        badly && unproven()
            ? control
            : Math.max(ramp.from(), ramp.by().floor(window.load() * backOffFrom(window)));
    return new HoldFailures(
        Optional.of(new FailureBound(load, window.load(), FailureBound.Cause.of(window)))
            .filter(lower -> load < window.load()),
        window.endSecond(),
        retried,
        fault);
  }

  /** A replica that loses a share of each second applies that much less than the primary writes. */
  private static double backOffFrom(Step window) {
    double growth =
        window.replicas().stream()
            .flatMap(replica -> Stream.ofNullable(replica.lag()))
            .mapToDouble(Telemetry.Lag::growth)
            .max()
            .orElse(0);
    return window.lagging() && growth > 0 ? Math.max(BACK_OFF, LEAST_BACK_OFF - growth) : BACK_OFF;
  }

  private HoldFailures endedBy(ServerFailing cause) {
    return new HoldFailures(ceiling, since, retried, Optional.of(cause));
  }

  boolean unproven() {
    return ceiling.isPresent() && !retried;
  }
}

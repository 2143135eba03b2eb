package dev.headroom.search.hold;

import dev.headroom.config.model.Limit;
import dev.headroom.estimator.Constraint;
import dev.headroom.estimator.Crossing;
import dev.headroom.estimator.Estimator;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import dev.headroom.search.steps.StepsConclusion;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts a crossing into an outcome. The estimator is believed only near the loads that were held.
 * Further away the answer is a pair of bounds: the held load, and a step on the other side.
 *
 * @param windows those that gave the crossing
 * @param top the most load that may be held
 * @param heldLow with {@code heldHigh}, the quartiles of the loads that were held
 */
record HoldConclusion(
    Question question,
    History history,
    Curve curve,
    List<Step> windows,
    Optional<CollapseCheck.Collapse> collapse,
    double top,
    double heldLow,
    double heldHigh) {
  /** The cutoff is the load that is safe whether or not something tips the server. */
  static Cutoff ofCollapse(Question question, Curve curve, CollapseCheck.Collapse found) {
    LoadModel by = question.by();
    Estimate safe = found.safe();
    return Cutoff.found(
            by,
            Math.max(by.least(), by.round(safe.value())),
            by.floor(safe.low()),
            Math.max(by.least(), by.ceil(safe.high())))
        .restingOn(curve.bracket(), null, List.of(finding(by, found)));
  }

  private static CutoffFinding finding(LoadModel by, CollapseCheck.Collapse found) {
    return new CutoffFinding.Collapsed(
        by.of(found.tips()),
        found.recovers().isPresent() ? by.of(found.recovers().getAsDouble()) : null);
  }

  /** No load is known to pass that is higher than those which were held. */
  double low(Crossing crossing) {
    return crossing.isAbrupt() ? crossing.load().low() : Math.min(crossing.load().low(), heldHigh);
  }

  double high(Crossing crossing) {
    return crossing.isAbrupt() ? crossing.load().high() : Math.max(crossing.load().high(), heldLow);
  }

  Cutoff outcome(Crossing crossing) {
    Limit limit =
        crossing.constraint() instanceof Constraint.Response response ? response.limit() : null;
    if (limit != null && !Constraints.canJudge(limit, windows)) {
      return inconclusive(CutoffReason.Plain.TOO_FEW);
    }
    if (collapse.isPresent() && high(crossing) >= top) {
      return ofCollapse(question, curve, collapse.get());
    }
    Cutoff cutoff = figures(crossing);
    List<CutoffFinding> findings = new ArrayList<>();
    collapse.ifPresent(found -> findings.add(finding(question.by(), found)));
    Double high = cutoff.high();
    if (cutoff.answered() && high != null && limit == null) {
      findings.add(
          crossing.constraint() instanceof Constraint.Lag
              ? new CutoffFinding.LimitedByLag(question.by().of(high))
              : new CutoffFinding.LimitedByErrors(question.by().of(high)));
    }
    return cutoff.boundBy(cutoff.answered() && high != null ? limit : null).withMore(findings);
  }

  private Cutoff figures(Crossing crossing) {
    LoadModel by = question.by();
    double value = crossing.load().value();
    double reach = crossing.isAbrupt() ? Double.POSITIVE_INFINITY : Math.exp(Estimator.NEAR / 2);
    boolean farBelow = value < heldLow / reach;
    boolean farAbove = value > heldHigh * reach;
    if (crossing.constraint() instanceof Constraint.Errors && farBelow && !isOverload()) {
      Share failed =
          windows.stream()
              .map(window -> window.counts().failures())
              .reduce(Share.NONE, Share::plus);
      return inconclusive(new CutoffReason.FailedInHold(failed.value(), history.lastError()));
    }
    double low = by.floor(low(crossing));
    double high = high(crossing);
    if (farBelow || low == 0) {
      double most = low > 0 ? low : (farBelow ? heldLow : value) / reach;
      low = curve.loads(Verdict.UNDER).filter(load -> load <= most).max().orElse(0);
    }
    if (farAbove || Double.isInfinite(high)) {
      double least = Double.isFinite(high) ? high : heldHigh * reach;
      high =
          curve
              .loads(Verdict.OVER)
              .filter(load -> load >= least)
              .min()
              .orElse(Double.POSITIVE_INFINITY);
    }
    if (value >= top && heldHigh >= top && low > 0) {
      return Cutoff.atLeast(by, Math.min(top, low));
    }
    if (Double.isInfinite(high)) {
      return low > 0
          ? far(Cutoff.atLeast(by, low))
          : inconclusive(CutoffReason.Plain.HOLD_TOO_SHORT);
    }
    high = Math.max(question.ramp().from(), by.ceil(high));
    if (value < question.ramp().from() && low < question.ramp().from()) {
      return Cutoff.below(by, high);
    }
    if (farBelow || farAbove) {
      return far(low > 0 ? Cutoff.found(by, low, low, high) : Cutoff.below(by, high));
    }
    return Cutoff.found(by, Math.min(high, Math.max(by.least(), by.round(value))), low, high);
  }

  private boolean isOverload() {
    Failure error = history.lastError();
    return error != null && error.cause() == Failure.Cause.LOAD;
  }

  private static Cutoff far(Cutoff bounds) {
    return bounds.withMore(List.of(new CutoffFinding.FarFromSteps()));
  }

  private Cutoff inconclusive(CutoffReason reason) {
    return StepsConclusion.inconclusive(curve, history.windows(), reason);
  }
}

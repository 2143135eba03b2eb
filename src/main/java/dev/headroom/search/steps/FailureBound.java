package dev.headroom.search.steps;

import dev.headroom.loadmodel.Load;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.step.Step;
import java.util.Optional;

/**
 * A load beyond which transactions fail, a replica falls behind, or the throughput collapses. No
 * queue leads up to that, so the hold cannot see it coming, and stays at the load that is known to
 * be safe.
 *
 * @param overLoad the lowest that was beyond it
 */
public record FailureBound(double load, double overLoad, Cause cause) {
  public enum Cause {
    ERRORS,
    LAG,
    COLLAPSE;

    /** The cause for a step that was over, and not by its response time. */
    public static Cause of(Step step) {
      return step.lagging() ? LAG : ERRORS;
    }

    public CutoffFinding at(Load load) {
      return switch (this) {
        case ERRORS -> new CutoffFinding.LimitedByErrors(load);
        case LAG -> new CutoffFinding.LimitedByLag(load);
        case COLLAPSE -> new CutoffFinding.Collapsed(load);
      };
    }
  }

  /** A step that serves less than this share of the load that passed has collapsed. */
  private static final double COLLAPSED = 0.9;

  public static Optional<FailureBound> ofSteps(
      History history, Curve curve, CutoffInterpolator knee) {
    if (!isAbrupt(curve, knee)) {
      return Optional.empty();
    }
    StepsAtLoad high = curve.high().orElseThrow();
    boolean fails = failsAt(high, knee);
    // Slow phases of the server can pass for a collapse, until one falls in the hold.
    boolean collapses =
        curve.ends().stream().allMatch(StepsAtLoad::confirmed)
            && history.hold().stream().noneMatch(window -> knee.isOver(window.step()));
    return fails || collapses
        ? Optional.of(
            new FailureBound(
                curve.lowLoad(), high.load(), fails ? Cause.of(high.latest()) : Cause.COLLAPSE))
        : Optional.empty();
  }

  /** Whether the steps agree on a bracket that a queue does not explain. */
  public static boolean isAbrupt(Curve curve, CutoffInterpolator knee) {
    if (curve.ends().size() < 2 || !curve.isClear()) {
      return false;
    }
    StepsAtLoad high = curve.high().orElseThrow();
    return failsAt(high, knee)
        || high.usable().allMatch(step -> knee.byLaw(step) < COLLAPSED * curve.lowLoad());
  }

  /** Whether errors or a replica put it over the limit, and not slowness. */
  public static boolean failsAt(StepsAtLoad level, CutoffInterpolator knee) {
    Step step = level.latest();
    return (step.failing() || step.lagging()) && !knee.isOver(step);
  }
}

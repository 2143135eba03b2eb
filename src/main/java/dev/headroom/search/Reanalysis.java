package dev.headroom.search;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.hold.HoldConclusion;
import dev.headroom.search.hold.HoldSearch;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.StepsConclusion;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a cutoff from measurements that were not aimed at it. */
record Reanalysis(CutoffInterpolator knee, HoldSearch hold) {
  /** The replay is believed this far from the load that was held, as a logarithm. */
  private static final double REACH = 0.07;

  /** The reach in an open loop, whose knee is sharper. */
  private static final double OPEN_REACH = 0.03;

  Cutoff cutoff(History history) {
    List<Step> steps = new FailureCheck(history.steps()).withoutOutages();
    if (history.validWindows().isEmpty()) {
      return ofSteps(steps);
    }
    Cutoff held = hold.standing(history, new Curve(steps, knee));
    Hold used = held.hold();
    if (used == null) {
      return held;
    }
    List<Step> windows = history.validWindows(used);
    double load = windows.stream().mapToDouble(Step::load).average().orElseThrow();
    double estimate =
        requireNonNullElse(
            held.load(), held instanceof Cutoff.Below below ? below.high() : held.estimateOrLow());
    if (held.answered()
        && Math.abs(Math.log(estimate / load)) <= (knee.by().boundsQueue() ? REACH : OPEN_REACH)) {
      return held;
    }
    if (!held.answered() && windows.stream().anyMatch(Step::failing)) {
      return held;
    }
    boolean below = held.answered() && estimate < load;
    return widened(ofSteps(onOneSide(steps, windows, load, below)), below);
  }

  /**
   * The hold gives one end. The other is a short step's, which can miss any phase of the server.
   */
  private static Cutoff widened(Cutoff steps, boolean below) {
    if (!(steps instanceof Cutoff.Found found) || !found.hasPointEstimate()) {
      return steps;
    }
    LoadModel by = steps.by();
    double low = found.low();
    double high = found.high();
    return Cutoff.found(
            by,
            steps.estimateOrLow(),
            below ? by.floor(low * (1 - HoldConclusion.UNSEEN_SLOW)) : low,
            below ? high : by.ceil(high * (1 + HoldConclusion.UNSEEN_FAST)))
        .boundBy(steps.binding())
        .restingOn(steps.bracket(), null, steps.basis().findings())
        .withMore(List.of(new CutoffFinding.FarFromSteps()));
  }

  /** The hold shows which side the knee is on, and outweighs any short step. */
  private static List<Step> onOneSide(
      List<Step> steps, List<Step> windows, double held, boolean below) {
    Verdict side = below ? Verdict.OVER : Verdict.UNDER;
    return Stream.concat(
            steps.stream()
                .filter(
                    step ->
                        step.verdict() == side
                            || (below ? step.load() < held : step.load() > held)),
            windows.stream()
                .filter(step -> step.verdict() == side)
                .min(Comparator.comparingDouble(step -> Math.abs(step.load() - held)))
                .stream())
        .toList();
  }

  private Cutoff ofSteps(List<Step> steps) {
    Curve curve = new Curve(steps, knee);
    if (curve.all().isEmpty()) {
      return StepsConclusion.inconclusive(curve, CutoffReason.Plain.NO_STEP);
    }
    Cutoff cutoff = new StepsConclusion(knee, curve, false).cutoff(Optional.empty());
    return cutoff.hasPointEstimate() || !cutoff.answered()
        ? cutoff
        : cutoff.withMore(List.of(new CutoffFinding.FarFromSteps()));
  }
}

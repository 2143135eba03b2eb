package dev.headroom.search.hold;

import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Ramp;
import dev.headroom.loadmodel.Load;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Rounding;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.FailureBound;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.StepsConclusion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts what a hold shows into an outcome, with whatever weakens it.
 *
 * @param binding the limit that breaks first
 * @param slowestSeen the load that the server would serve if it were always as in its slower times
 */
public record HoldConclusion(
    Ramp ramp,
    Limit binding,
    double maxErrors,
    History history,
    Curve curve,
    Optional<FailureBound> ceiling,
    Optional<CapacityDrop> fade,
    Optional<Hold.Cycle> cycle,
    Optional<Duration> checkpoints,
    SteadyStateEstimate sustained,
    double slowestSeen) {

  /** How much lower the cutoff may be for a slow phase that was not seen at all. */
  public static final double UNSEEN_SLOW = 0.3;

  /** How much higher the cutoff may be if only a slow phase was seen. */
  public static final double UNSEEN_FAST = 0.1;

  /** The widest margin that still places a cutoff, as the logarithm of a ratio. */
  private static final double WIDEST = Math.log(3);

  /** The steps' own answer, with the room that a hold of no length leaves. */
  static Cutoff unheld(Curve curve, CutoffInterpolator knee) {
    Cutoff steps = new StepsConclusion(knee, curve, false).outcome();
    Cutoff widened =
        steps instanceof Cutoff.Found found
            ? Cutoff.found(
                    found.by(),
                    found.load(),
                    found.by().floor(curve.lowLoad() * (1 - UNSEEN_SLOW)),
                    found.by().ceil(found.high() * (1 + UNSEEN_FAST)))
                .boundBy(found.binding())
            : steps;
    return widened.restingOn(
        curve.bracket(),
        null,
        List.of(new CutoffFinding.ShortHold(0, HoldDuration.LEAST.toSeconds())));
  }

  /** Whether more time could change nothing that was asked for. */
  boolean resolved() {
    return hasSamples()
        && ((sustained.trend() == 0 && narrowEnough()) || low() >= top() || beyondTheRange());
  }

  /** Whether the knee is outside the range, even with room for what a short hold has not seen. */
  boolean beyondTheRange() {
    return (ceiling.isEmpty() && low() >= ramp.to()) || high() <= ramp.from();
  }

  Cutoff cutoff() {
    Cutoff outcome = outcome();

    List<CutoffFinding> findings = new ArrayList<>();
    fade.ifPresent(
        known ->
            findings.add(
                new CutoffFinding.Faded(
                    load(known.initialLoad()), known.initialSeconds(), load(sustained.knee()))));
    if (unseen() > 0 && !beyondTheRange()) {
      findings.add(new CutoffFinding.ShortHold(sustained.settled().seconds(), neededSeconds()));
    }
    if (value() >= top()) {
      ceiling.ifPresent(known -> findings.add(known.cause().at(ramp.by().of(known.overLoad()))));
    } else if (outcome instanceof Cutoff.Found) {
      if (sustained.trend() != 0) {
        findings.add(new CutoffFinding.Drifting(Rounding.fine(Math.expm1(sustained.trend()))));
      }
      if (!narrowEnough() && unseen() == 0 && ramp.resolution().isPresent()) {
        double width = Rounding.fine((high() - low()) / value());
        findings.add(new CutoffFinding.ResolutionMissed(width, ramp.resolution().getAsDouble()));
      }
    }
    ExcessSeries measured = sustained.measured();
    return outcome.restingOn(
        curve.bracket(),
        new Hold(
            history.held().toSeconds(), measured.start(), measured.seconds(), cycle.orElse(null)),
        findings);
  }

  private Cutoff outcome() {
    LoadModel by = ramp.by();
    double failures = failureShare();
    if (failures > maxErrors) {
      return StepsConclusion.inconclusive(
          curve, history.windows(), new CutoffReason.FailedInHold(failures, history.lastError()));
    }
    if (!hasSamples()) {
      return StepsConclusion.inconclusive(curve, history.windows(), CutoffReason.Plain.TOO_FEW);
    }
    if (value() >= top() && low() >= by.least()) {
      double low = Math.min(top(), by.floor(low()));
      return ceiling
          .map(known -> Cutoff.found(by, known.load(), low, known.overLoad()))
          .orElse(Cutoff.atLeast(by, low));
    }
    if (value() < ramp.from() && sustained.margin() < WIDEST) {
      return Cutoff.below(by, Math.max(ramp.from(), by.ceil(high()))).boundBy(binding);
    }
    if (sustained.margin() > WIDEST || sustained.measured().unloaded()) {
      return StepsConclusion.inconclusive(
          curve, history.windows(), CutoffReason.Plain.HOLD_TOO_SHORT);
    }
    return Cutoff.found(
            by, Math.max(by.least(), by.floor(value())), by.floor(low()), by.ceil(high()))
        .boundBy(binding);
  }

  private double failureShare() {
    List<Step> measured =
        sustained.windows(history).stream().filter(window -> !shedAboveTheKnee(window)).toList();
    return measured.stream()
            .mapToDouble(
                step ->
                    Math.max(
                            step.counts().failures().value(),
                            step.countsOf(binding).failures().value())
                        * step.seconds())
            .sum()
        / Math.max(1, measured.stream().mapToDouble(Step::seconds).sum());
  }

  /** The replay has counted those arrivals as slow, and at the cutoff they would not be shed. */
  private boolean shedAboveTheKnee(Step window) {
    return !ramp.by().boundsQueue()
        && window.ruling().overBy() == Ruling.OverBy.TIMEOUTS
        && window.load() > high();
  }

  private boolean narrowEnough() {
    return high() - low()
        <= Math.max(ramp.by().grain(value()), ramp.resolution().orElse(0) * value());
  }

  private double value() {
    return Math.exp(sustained.knee());
  }

  /** A knee that is still moving may go as far again. */
  private double low() {
    if (sustained.measured().unloaded()
        && ramp.by().round(Math.exp(sustained.measured().meanLoad())) >= ramp.by().floor(top())) {
      return top();
    }
    double low = Math.exp(sustained.least() + Math.min(0, sustained.trend()));
    // A short hold cannot tell whether slowness at the start is over, or will come back.
    return unseen() > 0 ? Math.min(low * (1 - UNSEEN_SLOW * unseen()), slowestSeen) : low;
  }

  private double high() {
    return Math.exp(sustained.knee() + sustained.margin() + Math.max(0, sustained.trend()))
        * (1 + UNSEEN_FAST * unseen());
  }

  /** The share of the time that it takes to see the server's slow phases, which is missing. */
  private double unseen() {
    return Math.max(0, 1 - (double) sustained.settled().seconds() / neededSeconds());
  }

  /** Checkpoints that do not show in the load say nothing of what else may come. */
  private long neededSeconds() {
    long cycles =
        cycle.map(known -> Math.round(HoldDuration.CYCLES_TO_SEE * known.seconds())).orElse(0L);
    return Math.max(
        cycles,
        switch (cycle.map(Hold.Cycle::source).orElse(Hold.Cycle.Source.CHECKPOINT_SETTING)) {
          case WORKLOAD -> 0;
          case THROUGHPUT -> checkpoints.map(Duration::toSeconds).orElse(0L);
          case CHECKPOINT_COUNTER, CHECKPOINT_SETTING -> HoldDuration.LEAST.toSeconds();
        });
  }

  private double top() {
    return ceiling.map(FailureBound::load).orElse(ramp.to());
  }

  private boolean hasSamples() {
    return ExcessByLimit.canJudge(binding, sustained.windows(history));
  }

  private Load load(double logarithm) {
    return ramp.by().of(ramp.by().floor(Math.exp(logarithm)));
  }
}

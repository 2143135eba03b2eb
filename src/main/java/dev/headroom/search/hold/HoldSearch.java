package dev.headroom.search.hold;

import static com.google.common.collect.Comparators.min;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Hold.Cycle;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.FailureBound;
import dev.headroom.search.steps.FailureReview;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.StepsConclusion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds the load at the knee, corrects it after each window, and tells when it is enough. */
public record HoldSearch(Ramp ramp, CutoffRule rule, CutoffInterpolator knee, Cycles cycles) {
  /** The replay tells less about more users than about fewer. */
  private static final double MOST_RISE = 1.3;

  /**
   * The least share to hold of the load that the last window over the limit could carry. Far below
   * that, a server earns its burst credits back.
   */
  private static final double MOST_FALL = 0.85;

  /** While the knee is in doubt, the load stays a little above it. */
  private static final double MOST_ABOVE = 0.06;

  /** Beyond this share of invalid windows, the generator cannot carry the load. */
  private static final double MOST_INVALID = 0.25;

  private static final int FEWEST_INVALID = 3;
  private static final double FAR_ABOVE = 2;

  /**
   * What the hold shows so far, and what it still needs.
   *
   * @param load of the next window, as a logarithm
   * @param needed the least time that is still to come
   * @param most the time of the whole hold
   */
  private record Outlook(
      Cutoff cutoff, boolean finished, double load, Duration needed, Duration most) {}

  /** What the hold shows, whether or not it would go on. */
  public Cutoff standing(History history, Curve curve) {
    Decision next = next(history, curve);
    return next instanceof Decision.HoldAt window
        ? window.standing()
        : ((Decision.Conclude) next).cutoff();
  }

  public Decision next(History history, Curve curve) {
    HoldFailures failures = HoldFailures.find(history, ramp, knee);
    if (failures.fault().isPresent()) {
      return new Decision.Conclude(FailureReview.noCutoff(ramp.by(), failures.fault().get()));
    }
    Optional<FailureBound> ceiling =
        failures.ceiling().or(() -> FailureBound.ofSteps(history, curve, knee));
    ExcessByLimit traces = ExcessByLimit.of(history, rule, failures.since());
    Outlook outlook =
        traces.isEmpty() || failures.unproven()
            ? withoutEvidence(history, curve, ceiling)
            : outlook(history, curve, ceiling, traces);
    if (outlook.finished()) {
      return new Decision.Conclude(outlook.cutoff());
    }

    Duration left = min(budgetLeft(history), outlook.most().minus(history.held()));
    List<Step> invalid =
        history.windows().stream().filter(step -> step.verdict() == Verdict.INVALID).toList();
    if (invalid.size() > MOST_INVALID * history.hold().size()
        && (invalid.size() >= FEWEST_INVALID || left.toSeconds() <= 0)) {
      Step last = invalid.get(invalid.size() - 1);
      return new Decision.Conclude(
          StepsConclusion.inconclusive(
              curve, history.windows(), new CutoffReason.UnclearStep(last, true)));
    }
    if (left.toSeconds() <= 0) {
      return new Decision.Conclude(outlook.cutoff());
    }
    Duration length = limits().window(history.held(), left);
    Duration after =
        (limits().fixed().isPresent() ? left : min(left, outlook.needed())).minus(length);
    return new Decision.HoldAt(
        Math.max(ramp.from(), Math.min(top(ceiling), ramp.by().round(Math.exp(outlook.load())))),
        length,
        after.isNegative() ? Duration.ZERO : after,
        outlook.cutoff());
  }

  /** Before the first window, and while failures leave it open where to hold. */
  private Outlook withoutEvidence(History history, Curve curve, Optional<FailureBound> ceiling) {
    return new Outlook(
        history.validWindows().isEmpty()
            ? HoldConclusion.unheld(curve, knee)
            : StepsConclusion.inconclusive(
                curve,
                history.windows(),
                new CutoffReason.FailedToTheEnd(
                    ceiling.map(FailureBound::cause).equals(Optional.of(FailureBound.Cause.LAG)),
                    history.lastError())),
        false,
        Math.log(ceiling.isPresent() ? top(ceiling) : knee.start(curve, history.steps())),
        limits().least(ramp.cycle()),
        limits().most(ramp.cycle()));
  }

  private Outlook outlook(
      History history, Curve curve, Optional<FailureBound> ceiling, ExcessByLimit all) {
    HoldDuration limits = limits();
    Duration held = history.held();
    Optional<CapacityDrop> fade = CapacityDrop.find(history, all.lowest(), knee, cycles);
    ExcessByLimit lasting =
        all.lasting(
            fade.map(CapacityDrop::second).orElse(0L),
            part -> knee.fillsAnOpenQueue(Math.exp(part.meanLoad()), history));
    ExcessSeries trace = lasting.lowest();
    Optional<Cycle> cycle = cycles.find(trace, history.windows());
    Duration planned = min(limits.least(ramp.cycle()), held.plus(budgetLeft(history)));
    Map.Entry<Limit, SteadyStateEstimate> binding =
        lasting.sustained(
            each ->
                SteadyStateEstimate.of(
                    each, cycle, held.compareTo(planned.dividedBy(2)) >= 0, ramp.by()));
    SteadyStateEstimate sustained = binding.getValue();
    HoldConclusion conclusion =
        new HoldConclusion(
            ramp,
            binding.getKey(),
            rule.maxErrors(),
            history,
            curve,
            ceiling,
            fade,
            cycle,
            cycles.checkpoints(),
            sustained,
            slowestSeen(history, trace));

    Optional<Duration> period =
        cycle.map(known -> Duration.ofSeconds((long) Math.ceil(known.seconds())));
    Duration least =
        conclusion.beyondTheRange() ? limits.beyondTheRange(period) : limits.least(period);
    // Burst credits come back while a run is stopped.
    long needed =
        Math.max(
            least.toSeconds() - sustained.settled().seconds(),
            min(least, HoldDuration.LEAST).toSeconds() - Hold.unbrokenSeconds(history.windows()));
    Duration most = limits.most(period);
    boolean automatic = limits.fixed().isEmpty();
    return new Outlook(
        conclusion.cutoff(),
        automatic && needed <= 0 && conclusion.resolved() && !gainsALimit(history, sustained, most),
        nextLoad(history, trace, sustained, top(ceiling)),
        Duration.ofSeconds(needed),
        automatic ? most.plus(min(most, held.minusSeconds(trace.seconds()))) : most);
  }

  /** Whether a limit has too few samples now, and would have enough if the hold were so long. */
  private boolean gainsALimit(History history, SteadyStateEstimate sustained, Duration most) {
    long seconds = sustained.measured().seconds();
    double growth = (double) (seconds + most.minus(history.held()).toSeconds()) / seconds;
    return rule.limits().stream()
        .anyMatch(
            limit -> {
              long samples = Step.samples(sustained.windows(history), limit);
              return samples < limit.fewestSamples() && samples * growth >= limit.fewestSamples();
            });
  }

  private double nextLoad(
      History history, ExcessSeries trace, SteadyStateEstimate sustained, double top) {
    double last = Math.exp(trace.slices().get(trace.slices().size() - 1).load);
    double load =
        Math.min(
            sustained.knee() + Math.min(MOST_ABOVE, sustained.margin() / 4),
            Math.log(Math.max(last * MOST_RISE, last + ramp.by().grain(last))));
    // For arrivals and percentiles, one bad window can outweigh hours of good ones.
    if (!ramp.by().boundsQueue() || rule.hasPercentile()) {
      load = Math.max(load, Math.log(MOST_FALL * lastCapacity(history)));
    }
    return load < Math.log(top) && load > Math.log(ramp.from())
        ? load + Dither.offset(history.hold().size(), trace.inverseSlope())
        : load;
  }

  private double lastCapacity(History history) {
    return history.validWindows().stream()
        .filter(knee::isOver)
        .reduce((earlier, later) -> later)
        .map(over -> Math.min(over.load(), knee.byLaw(over)))
        .orElse(0.0);
  }

  /** Far above the knee, a step may be slow through overload alone. */
  private double slowestSeen(History history, ExcessSeries trace) {
    double load = Math.exp(trace.knee());
    return history.steps().stream()
        .filter(
            step ->
                step.verdict() == Verdict.OVER
                    && knee.isOver(step)
                    && step.load() < FAR_ABOVE * load)
        .mapToDouble(knee::byLaw)
        .reduce(load, Math::min);
  }

  private Duration budgetLeft(History history) {
    return limits()
        .budget()
        .minus(history.elapsed())
        .minus(history.hold().isEmpty() ? ramp.warmup().least() : Duration.ZERO);
  }

  private double top(Optional<FailureBound> ceiling) {
    return ceiling.map(FailureBound::load).orElse(ramp.to());
  }

  private HoldDuration limits() {
    return new HoldDuration(ramp);
  }
}

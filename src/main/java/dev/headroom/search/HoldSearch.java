package dev.headroom.search;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Hold;
import dev.headroom.result.Hold.Cycle;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Holds the load at the knee, corrects it after each window, and tells when it is enough. */
record HoldSearch(Ramp ramp, CutoffRule rule, Knee knee, Cycles cycles) {
  /** The replay tells less about more users than about fewer. */
  private static final double MOST_RISE = 1.3;

  /** So while the knee is in doubt, the load stays a little above it. */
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

  Decision next(History history, Curve curve) {
    HoldFailures failures = HoldFailures.find(history, ramp, knee);
    if (failures.fault().isPresent()) {
      return new Decision.Conclude(FailureReview.noCutoff(failures.fault().get()));
    }
    Optional<Ceiling> ceiling = failures.ceiling().or(() -> Ceiling.ofSteps(history, curve, knee));
    Trace trace =
        Trace.of(history.hold(), step -> step.verdict() != Verdict.INVALID).from(failures.since());
    Outlook outlook =
        trace.slices().isEmpty() || failures.unproven()
            ? withoutEvidence(history, curve, ceiling)
            : outlook(history, curve, ceiling, trace);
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
          Conclusion.inconclusive(
              curve, "in the hold at " + Figures.count(last.users()) + " users " + last.reason()));
    }
    if (left.toSeconds() <= 0) {
      return new Decision.Conclude(outlook.cutoff());
    }
    Duration length = limits().window(history.held(), left);
    Duration after =
        (limits().fixed().isPresent() ? left : min(left, outlook.needed())).minus(length);
    return new Decision.Hold(
        (int) Math.max(ramp.from(), Math.min(top(ceiling), Math.round(Math.exp(outlook.load())))),
        length,
        after.isNegative() ? Duration.ZERO : after,
        outlook.cutoff());
  }

  /** Before the first window, and while failures leave it open where to hold. */
  private Outlook withoutEvidence(History history, Curve curve, Optional<Ceiling> ceiling) {
    return new Outlook(
        history.validWindows().isEmpty()
            ? HoldConclusion.unheld(curve, knee)
            : Conclusion.inconclusive(
                curve,
                "transactions failed until shortly before the hold ended" + history.lastError()),
        false,
        Math.log(ceiling.isPresent() ? top(ceiling) : knee.start(curve, history.steps())),
        limits().least(ramp.cycle()),
        limits().most(ramp.cycle()));
  }

  private Outlook outlook(History history, Curve curve, Optional<Ceiling> ceiling, Trace all) {
    HoldLimits limits = limits();
    Duration held = history.held();
    Optional<Fade> fade = Fade.find(history, all, knee, cycles);
    Trace lasting = all.from(fade.map(Fade::second).orElse(0L));
    Trace trace = new Trace(lasting.slices(), Dither.flatness(lasting));
    Optional<Cycle> cycle = cycles.find(trace, history.windows());
    Duration planned = min(limits.least(ramp.cycle()), held.plus(budgetLeft(history)));
    Sustained sustained = Sustained.of(trace, cycle, held.compareTo(planned.dividedBy(2)) >= 0);
    HoldConclusion conclusion =
        new HoldConclusion(
            ramp,
            rule,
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
            min(least, HoldLimits.LEAST).toSeconds() - Hold.unbrokenSeconds(history.windows()));
    Duration most = limits.most(period);
    boolean automatic = limits.fixed().isEmpty();
    return new Outlook(
        conclusion.cutoff(),
        automatic && needed <= 0 && conclusion.resolved(),
        nextLoad(history, trace, sustained, top(ceiling)),
        Duration.ofSeconds(needed),
        automatic ? most.plus(min(most, held.minusSeconds(trace.seconds()))) : most);
  }

  private double nextLoad(History history, Trace trace, Sustained sustained, int top) {
    double last = Math.exp(trace.slices().get(trace.slices().size() - 1).load);
    double load =
        Math.min(
            sustained.knee() + Math.min(MOST_ABOVE, sustained.margin() / 4),
            Math.log(Math.max(last * MOST_RISE, last + 1)));
    return load < Math.log(top) && load > Math.log(ramp.from())
        ? load + Dither.offset(history.hold().size(), trace.flatness())
        : load;
  }

  /** Far above the knee, a step may be slow through overload alone. */
  private double slowestSeen(History history, Trace trace) {
    double users = Math.exp(trace.knee());
    return history.steps().stream()
        .filter(
            step ->
                step.verdict() == Verdict.OVER
                    && knee.isOver(step)
                    && step.users() < FAR_ABOVE * users)
        .mapToDouble(knee::byLaw)
        .reduce(users, Math::min);
  }

  private Duration budgetLeft(History history) {
    return limits()
        .budget()
        .minus(history.elapsed())
        .minus(history.hold().isEmpty() ? ramp.warmup().least() : Duration.ZERO);
  }

  private int top(Optional<Ceiling> ceiling) {
    return ceiling.map(Ceiling::users).orElse(ramp.to());
  }

  private HoldLimits limits() {
    return new HoldLimits(ramp);
  }

  private static Duration min(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }
}

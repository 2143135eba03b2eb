package dev.headroom.search;

import dev.headroom.plan.CutoffRule;
import dev.headroom.plan.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Figures;
import dev.headroom.result.Hold.Cycle;
import dev.headroom.result.HoldWindow;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Holds the load at the knee, corrects it after each window, and tells when it is enough. */
record HoldSearch(Ramp ramp, CutoffRule rule, Knee knee, Cycles cycles) {
  /** The replay tells less about more users than about fewer. */
  private static final double MOST_RISE = Math.log(1.3);

  /** So while the knee is in doubt, the load stays a little above it. */
  private static final double MOST_ABOVE = 0.06;

  /** Beyond this share of invalid windows, the generator cannot carry the load. */
  private static final double MOST_INVALID = 0.25;

  private static final int FEWEST_INVALID = 3;
  private static final double FAR_ABOVE = 2;

  Decision next(History history, Curve curve) {
    HoldLimits limits = new HoldLimits(ramp);
    Duration held =
        Duration.ofSeconds(
            (long) history.hold().stream().mapToDouble(window -> window.step().seconds()).sum());
    Duration budgetLeft =
        limits
            .budget()
            .minus(history.elapsed())
            .minus(held.isZero() ? ramp.warmup().least() : Duration.ZERO);
    Optional<Ceiling> ceiling = Ceiling.find(history, curve, rule, knee);
    int top = ceiling.map(Ceiling::users).orElse(ramp.to());
    long since = ceiling.map(Ceiling::since).orElse(0L);
    Trace all = Trace.of(history.hold(), step -> step.verdict() != Verdict.INVALID).from(since);
    List<Step> invalid =
        history.hold().stream()
            .map(HoldWindow::step)
            .filter(step -> step.verdict() == Verdict.INVALID)
            .toList();
    boolean generatorFails = invalid.size() > MOST_INVALID * history.hold().size();

    Cutoff cutoff;
    double load;
    Duration needed = limits.least(ramp.cycle());
    Duration most = limits.most(ramp.cycle());
    if (all.slices().isEmpty()) {
      cutoff =
          since == 0
              ? HoldConclusion.unheld(curve, knee)
              : Conclusion.inconclusive(
                  curve, "transactions kept failing in the hold, also with fewer users");
      load = Math.log(ceiling.isPresent() ? top : knee.start(curve, history.steps()));
    } else {
      Optional<Fade> fade = Fade.find(history, all, knee, cycles);
      Trace lasting = all.from(fade.map(Fade::second).orElse(0L));
      Trace trace = new Trace(lasting.slices(), Dither.flatness(lasting));
      Optional<Cycle> cycle =
          cycles.find(trace, history.hold().stream().map(HoldWindow::step).toList());
      Duration planned = min(needed, held.plus(budgetLeft));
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
      cutoff = conclusion.cutoff();
      Optional<Duration> period =
          cycle.map(known -> Duration.ofSeconds((long) Math.ceil(known.seconds())));
      needed =
          (conclusion.beyondTheRange() ? limits.beyondTheRange(period) : limits.least(period))
              .minusSeconds(sustained.settled().seconds());
      most = limits.most(period);
      if (limits.fixed().isEmpty()) {
        if (needed.toSeconds() <= 0 && conclusion.resolved()) {
          return new Decision.Conclude(cutoff);
        }
        most = most.plusSeconds(Math.min(most.toSeconds(), held.toSeconds() - trace.seconds()));
      }
      double last = all.slices().get(all.slices().size() - 1).load;
      load =
          Math.min(
              sustained.knee() + Math.min(MOST_ABOVE, sustained.margin() / 4), last + MOST_RISE);
      if (load < Math.log(top) && load > Math.log(ramp.from())) {
        load += Dither.offset(history.hold().size(), trace.flatness());
      }
    }

    Duration left = min(budgetLeft, most.minus(held));
    if (generatorFails && (invalid.size() >= FEWEST_INVALID || left.toSeconds() <= 0)) {
      Step last = invalid.get(invalid.size() - 1);
      return new Decision.Conclude(
          Conclusion.inconclusive(
              curve, "in the hold at " + Figures.count(last.users()) + " users " + last.reason()));
    }
    if (left.toSeconds() <= 0) {
      return new Decision.Conclude(cutoff);
    }
    Duration length = limits.window(held, left);
    Duration after = (limits.fixed().isPresent() ? left : min(left, needed)).minus(length);
    return new Decision.Hold(
        (int) Math.max(ramp.from(), Math.min(top, Math.round(Math.exp(load)))),
        length,
        after.isNegative() ? Duration.ZERO : after,
        cutoff);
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

  private static Duration min(Duration one, Duration other) {
    return one.compareTo(other) < 0 ? one : other;
  }
}

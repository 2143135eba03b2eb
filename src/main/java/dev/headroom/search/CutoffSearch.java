package dev.headroom.search;

import dev.headroom.config.model.CutoffRule;
import dev.headroom.config.model.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.hold.Cycles;
import dev.headroom.search.hold.HoldDuration;
import dev.headroom.search.hold.HoldSearch;
import dev.headroom.search.steps.Climb;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.CutoffInterpolator;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.FailureBound;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.FailureReview;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Narrowing;
import dev.headroom.search.steps.StepsAtLoad;
import dev.headroom.search.steps.StepsConclusion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Climbs until the limit is crossed, narrows the bracket, and holds the load at the knee. It keeps
 * no state: the same history always gives the same decision, which is all that resuming needs.
 */
public final class CutoffSearch implements StepChooser {
  /** Steps beyond the listed ones. Without a bound, a changing server would never end it. */
  private static final int MAX_STEPS = 40;

  private static final int MAX_WINDOWS = 3;

  /** The hold finds its own way within a bracket this wide. */
  private static final double NEAR_THE_KNEE = 0.2;

  private final Ramp ramp;
  private final CutoffRule rule;
  private final CutoffInterpolator knee;
  private final Climb climb;
  private final Optional<Narrowing> narrowing;
  private final HoldSearch hold;
  private final Optional<Duration> checkpoints;

  /** {@code checkpoints} is the longest time between two, if the server's settings tell. */
  public CutoffSearch(
      Ramp ramp, CutoffRule rule, double pauseSeconds, Optional<Duration> checkpoints) {
    this.ramp = ramp;
    this.rule = rule;
    this.checkpoints = checkpoints;
    this.knee = new CutoffInterpolator(rule, ramp.by(), pauseSeconds);
    this.climb = new Climb(ramp, knee);
    this.narrowing =
        ramp.resolution().stream()
            .mapToObj(resolution -> new Narrowing(ramp, resolution, knee))
            .findFirst();
    this.hold =
        new HoldSearch(ramp, rule, knee, new Cycles(ramp.cycle(), checkpoints, pauseSeconds));
  }

  @Override
  public Decision next(History measured) {
    History history = measured.withAllAgents();
    FailureCheck failures = new FailureCheck(history.steps());
    Optional<Cutoff> failed =
        failures.fault().map(cause -> FailureReview.noCutoff(ramp.by(), cause));
    if (failed.isPresent()) {
      return new Decision.Conclude(failed.get());
    }
    Curve curve = new Curve(failures.withoutOutages(), knee);
    Decision next =
        history.hold().isEmpty() ? step(history, curve, failures) : hold.next(history, curve);
    return next instanceof Decision.Conclude end
        ? new Decision.Conclude(review(history, end.cutoff()))
        : next;
  }

  /** What measurements show that were chosen for other limits. */
  public Cutoff judge(History measured) {
    History history = measured.withAllAgents();
    Cutoff cutoff =
        new FailureCheck(history.steps())
            .fault()
            .map(cause -> FailureReview.noCutoff(ramp.by(), cause))
            .orElseGet(() -> new Reanalysis(knee, hold).cutoff(history));
    return review(history, cutoff);
  }

  private Cutoff review(History history, Cutoff cutoff) {
    FailureCheck failures = new FailureCheck(history.steps());
    Cutoff sound =
        new FailureReview(history, rule, failures, new Curve(failures.withoutOutages(), knee))
            .of(cutoff);
    return new LimitReview(
            history,
            rule,
            limit ->
                new CutoffSearch(ramp, rule.only(limit), knee.pauseSeconds(), checkpoints)
                    .judge(history.judgedBy(limit)))
        .of(withUnknownLag(history, sound));
  }

  /** A window of the hold counts toward the answer although it is inconclusive. */
  private Cutoff withUnknownLag(History history, Cutoff cutoff) {
    long seconds =
        history.hold().stream()
            .map(HoldWindow::step)
            .filter(window -> window.telemetry() != null && window.telemetry().lacksALag())
            .mapToLong(window -> Math.round(window.seconds()))
            .sum();
    return rule.maxLag() == null || seconds == 0
        ? cutoff
        : cutoff.withMore(List.of(new CutoffFinding.LagUnknown(seconds)));
  }

  private Decision step(History history, Curve curve, FailureCheck failures) {
    List<Step> steps = failures.withoutOutages();
    OptionalDouble load = ramp.holds() ? steer(curve, steps) : bracket(curve, steps);

    HoldDuration limits = new HoldDuration(ramp);
    // Until a step is over, there is no knee to keep time for, unless that time was asked for.
    boolean keepsTime =
        ramp.holds()
            && (curve.high().isPresent() || (limits.fixed().isPresent() && !steps.isEmpty()));
    Duration allowance = (keepsTime ? limits.forSteps() : limits.budget()).minus(history.elapsed());
    boolean outOfTime = allowance.compareTo(ramp.shortestStep()) < 0;
    boolean ends = (load.isEmpty() || outOfTime) && !(ramp.holds() && canHold(curve, steps));
    OptionalDouble control = failures.control(curve, ends);
    // Without it there would be no answer at all, so it may go past the budget.
    if (control.isPresent()
        && history.steps().size() < ramp.listed().size() + MAX_STEPS + MAX_WINDOWS) {
      return new Decision.Measure(control.getAsDouble(), allowance);
    }
    boolean outOfSteps = history.steps().size() >= ramp.listed().size() + MAX_STEPS;
    if (load.isPresent() && !outOfTime && !outOfSteps) {
      return new Decision.Measure(
          load.getAsDouble(),
          ramp.holds() ? limits.forSteps().minus(history.elapsed()) : allowance);
    }
    if (ramp.holds() && (load.isEmpty() || keepsTime) && canHold(curve, steps)) {
      return hold.next(history, curve);
    }
    return new Decision.Conclude(
        load.isPresent() && !outOfTime
            ? StepsConclusion.inconclusive(
                curve, new CutoffReason.KeptMoving(history.steps().size()))
            : new StepsConclusion(knee, curve, load.isPresent()).cutoff(narrowing));
  }

  @Override
  public Cutoff standing(History history, Decision next) {
    if (next instanceof Decision.Conclude conclusion) {
      return conclusion.cutoff();
    }
    Cutoff unfinished =
        StepsConclusion.inconclusive(
            new Curve(history.withAllAgents().steps(), knee),
            history.windows(),
            CutoffReason.Plain.SEARCH_UNFINISHED);
    return next instanceof Decision.HoldAt window && window.standing().hold() != null
        ? unfinished.restingOn(unfinished.bracket(), window.standing().hold(), List.of())
        : unfinished;
  }

  /**
   * No hold is possible where the generator gave out, the lowest load fails, or nothing could be
   * judged.
   */
  private boolean canHold(Curve curve, List<Step> steps) {
    return curve
        .high()
        .map(high -> curve.low().isPresent() || !FailureBound.failsAt(high, knee))
        .orElseGet(
            () ->
                curve.inside().stream().noneMatch(level -> level.is(Verdict.INVALID))
                    && steps.stream()
                        .anyMatch(
                            step ->
                                rule.limits().stream()
                                    .anyMatch(
                                        limit ->
                                            step.countsOf(limit).successes()
                                                >= limit.fewestSamples())));
  }

  /**
   * Steps go only as far as the hold needs: near the knee, or right up to an edge that it cannot
   * see.
   */
  private OptionalDouble steer(Curve curve, List<Step> steps) {
    Predicate<StepsAtLoad> retry = level -> level.is(Verdict.INVALID) && level.worthAnotherWindow();
    OptionalDouble next = or(first(curve.inside(), retry), () -> climb.next(curve));
    return narrowing.isPresent() && curve.isClear() ? or(next, () -> approach(curve, steps)) : next;
  }

  private OptionalDouble approach(Curve curve, List<Step> steps) {
    if (!FailureBound.isAbrupt(curve, knee)) {
      return new Narrowing(ramp, NEAR_THE_KNEE, knee).next(curve, steps);
    }
    // If the lower end fails too by now, it is the server that has changed.
    return steps.get(steps.size() - 1).verdict() == Verdict.OVER
            && unconfirmed(curve.low().orElseThrow())
        ? OptionalDouble.of(curve.lowLoad())
        : bracket(curve, steps);
  }

  /** Narrows the bracket to the resolution, with both ends confirmed. */
  private OptionalDouble bracket(Curve curve, List<Step> steps) {
    if (narrowing.isEmpty()) {
      return climb.next(curve);
    }
    OptionalDouble next =
        or(first(curve.inside(), StepsAtLoad::worthAnotherWindow), () -> climb.next(curve));
    next = or(next, () -> narrowing.get().next(curve, steps));
    // Only a bracket needs it: a pass at the top of the range cannot be a spike's doing.
    return curve.high().isEmpty()
        ? next
        : or(next, () -> first(curve.ends(), CutoffSearch::unconfirmed));
  }

  private static boolean unconfirmed(StepsAtLoad level) {
    return !level.confirmed() && level.windows().size() < MAX_WINDOWS;
  }

  private static OptionalDouble or(OptionalDouble load, Supplier<OptionalDouble> otherwise) {
    return load.isPresent() ? load : otherwise.get();
  }

  private static OptionalDouble first(List<StepsAtLoad> levels, Predicate<StepsAtLoad> wanted) {
    return levels.stream().filter(wanted).mapToDouble(StepsAtLoad::load).findFirst();
  }
}

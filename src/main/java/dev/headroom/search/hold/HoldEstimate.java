package dev.headroom.search.hold;

import com.google.common.collect.Comparators;
import dev.headroom.estimator.Constraint;
import dev.headroom.estimator.Crossing;
import dev.headroom.estimator.Estimator;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffFinding.ServerFailing;
import dev.headroom.result.Finding;
import dev.headroom.result.step.Hold;
import dev.headroom.result.step.Rounding;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.Climb;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import dev.headroom.search.steps.StepsAtLoad;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.MeasuredSecond;
import dev.headroom.stats.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the seconds of a hold show so far, where to hold next, and whether more time would help. */
final class HoldEstimate {
  private final Question question;
  private final History history;
  private final Curve curve;
  private final List<Step> windows;
  private final Optional<CollapseCheck.Collapse> collapse;
  private final HoldDuration times;
  private final Optional<Duration> checkpoints;
  private final SteadyPart part;
  private final Crossings crossings;
  private final Crossing first;

  HoldEstimate(
      Question question,
      History history,
      Curve curve,
      List<Step> windows,
      List<MeasuredSecond> seconds,
      Optional<CollapseCheck.Collapse> collapse) {
    this.question = question;
    this.history = history;
    this.curve = curve;
    this.windows = windows;
    this.collapse = collapse;
    this.times = new HoldDuration(question.ramp());
    List<Constraint> constraints = Constraints.of(question, windows);
    Optional<Hold.Cycle> told = BackgroundWork.cycle(question, windows);
    this.part =
        SteadyPart.of(
            seconds,
            some ->
                new Crossings(question.clients(), constraints, told)
                    .levels(some, Crossings.BATCHES),
            times.toSeeSlowPhases(told.map(Hold.Cycle::length)));
    // What is seen in the load comes before what the server tells, as it is what matters.
    Optional<Hold.Cycle> cycle =
        Period.of(part.seconds()).stream()
            .filter(any -> question.ramp().cycle().isEmpty())
            .mapToObj(length -> new Hold.Cycle(length, Hold.Cycle.Source.THROUGHPUT))
            .findFirst()
            .or(() -> told);
    this.checkpoints = told.map(Hold.Cycle::length);
    this.crossings = new Crossings(question.clients(), constraints, cycle);
    this.first = crossings.first(part.seconds());
  }

  /** The time of the whole hold. After a change it has to see the new state for long enough. */
  Duration most() {
    Duration most = times.most(checkpoints);
    return times.fixed().isPresent()
        ? most
        : Comparators.min(
            most.multipliedBy(isCapped() ? 4 : 2),
            part.isRising()
                ? most.multipliedBy(2)
                : Comparators.max(most, history.held().plus(needed())));
  }

  /** The least time that is still to come. Burst credits come back while a run is stopped. */
  Duration needed() {
    Duration least =
        isBeyondTheRange() ? times.beyondTheRange(checkpoints) : times.least(checkpoints);
    long unbroken = Hold.unbrokenSeconds(history.all(), history.windows());
    return Collections.max(
        List.of(
            least.minusSeconds(part.seconds().size()),
            Comparators.min(least, times.least(Optional.empty())).minusSeconds(unbroken),
            (isCapped() ? times.most(checkpoints).multipliedBy(2) : Duration.ZERO)
                .minusSeconds(unbroken)));
  }

  /** A cap that holds the storage's rate may be the height of a burst, and those can last hours. */
  private boolean isCapped() {
    return question.ramp().cycle().isEmpty()
        && fade().isEmpty()
        && BackgroundWork.isStorageCapped(steadyWindows());
  }

  /**
   * The one stopping rule. An interval that is checked after every window is first narrow when it
   * is so by luck. So the first half of the time must have been enough already, and the rest is as
   * good as a fresh sample (a two-stage procedure).
   */
  boolean isEnough() {
    if (needed().toSeconds() > 0 || gainsALimit() || question.fails(History.last(windows))) {
      return false;
    }
    if (isBeyondTheRange()) {
      return true;
    }
    if (part.isRising()
        || part.drift().isSuspected(Estimate.LEAST_MARGIN)
        || !question.isNarrow(first.load().low(), first.load().high())) {
      return false;
    }
    Estimate early =
        crossings.first(part.seconds().subList(0, Math.max(1, part.seconds().size() / 2))).load();
    return first.isAbrupt() || question.isNarrow(early.low(), early.high());
  }

  private boolean isBeyondTheRange() {
    return conclusion().low(first) >= top() || conclusion().high(first) <= question.ramp().from();
  }

  /** Whether a limit has too few samples now, and would have enough in the longest hold. */
  private boolean gainsALimit() {
    double growth = (double) times.most(checkpoints).toSeconds() / history.held().toSeconds();
    return question.rule().limits().stream()
        .anyMatch(
            limit -> {
              long samples = Step.samples(steadyWindows(), limit);
              return samples < limit.fewestSamples() && samples * growth >= limit.fewestSamples();
            });
  }

  /** The load moves only so far at a time, since the estimator knows little of distant loads. */
  double nextLoad() {
    Crossing now =
        part.recent().size() < part.seconds().size() ? crossings.first(part.recent()) : first;
    double load = now.next();
    if (now.isAbrupt()) {
      Estimate gap = now.load();
      // Rare bursts of errors look abrupt too, until the load that failed is tried again.
      boolean confirmed =
          windows.stream().filter(window -> window.load() == gap.high()).count()
              >= StepsAtLoad.MAX_WINDOWS;
      load =
          !question.isNarrow(gap.low(), 2 * gap.high() - gap.low())
              ? load
              : confirmed ? gap.low() : gap.high();
    } else if (load < top()) {
      // In the Thue-Morse sequence each pair has both sides, and no cycle can fall in step with it.
      load *= Math.exp(Integer.bitCount(windows.size()) % 2 == 0 ? now.spread() : -now.spread());
    }
    Step last = History.last(windows);
    double reach = Math.exp(Estimator.NEAR);
    // While replies are slow, seconds close late, and a window may not yet show its own load.
    double seen = History.last(part.seconds()).load();
    double grain = question.by().grain(seen);
    double least =
        Math.min(seen / reach - grain, question.isOver(last) ? question.byLaw(last) / reach : seen);
    return Math.min(
        question.inRange(top()),
        question.inRange(Math.max(least, Math.min(load, seen * reach + grain))));
  }

  /** Near its capacity, an open queue would keep the backlog of a higher load for good. */
  boolean hasForeignBacklog() {
    return !question.by().boundsQueue()
        && History.last(part.seconds()).meanWait() > 2 * first.backlog() + 1;
  }

  /** Errors that are as common at a far lower load are not the load's doing. */
  Optional<ServerFailing> failsAtEveryLoad() {
    Step last = History.last(windows);
    double highest = windows.stream().mapToDouble(Step::load).max().orElseThrow();
    return windows.stream()
        .filter(any -> first.constraint() instanceof Constraint.Errors)
        .filter(any -> first.load().value() < last.load() && highest > Climb.STRIDE * last.load())
        .filter(any -> !first.load().hasLow())
        .filter(window -> window.load() < highest / Climb.STRIDE && question.fails(window))
        .findFirst()
        .map(window -> ServerFailing.in(window, ServerFailing.Sign.NOT_TIED_TO_LOAD));
  }

  /**
   * The level of each stretch of the steady part that is as long as some later seconds, and theirs.
   */
  double[] levelsWith(List<MeasuredSecond> later) {
    int stretches = part.seconds().size() / later.size();
    List<MeasuredSecond> all = new ArrayList<>(part.seconds());
    all.subList(0, all.size() - stretches * later.size()).clear();
    all.addAll(later);
    return crossings.levels(all, stretches + 1);
  }

  Cutoff withOnly(int limit) {
    return conclusion(curve.judgedBy(limit))
        .outcome(
            crossings.of(
                new Constraint.Response(limit, question.rule().limits().get(limit)),
                part.seconds()));
  }

  /** {@code leftOut} are the first seconds of the windows that fell in an outage. */
  Cutoff cutoff(List<Long> leftOut) {
    Cutoff outcome = conclusion().outcome(first);
    List<Finding> findings = new ArrayList<>(outcome.basis().findings());
    fade().ifPresent(findings::add);
    long toSee = times.toSeeSlowPhases(checkpoints).toSeconds();
    boolean isShort = part.seconds().size() < toSee && !isBeyondTheRange();
    if (isShort) {
      findings.add(new CutoffFinding.ShortHold(part.seconds().size(), toSee));
    }
    if (outcome instanceof Cutoff.Found found && found.load() < top()) {
      if (part.drift().isSignificant()) {
        findings.add(new CutoffFinding.Drifting(Rounding.fine(Math.expm1(part.drift().size()))));
      }
      if (!isShort && !question.isNarrow(first.load().low(), first.load().high())) {
        double width = Rounding.fine((found.high() - found.low()) / found.load());
        question
            .ramp()
            .resolution()
            .ifPresent(asked -> findings.add(new CutoffFinding.ResolutionMissed(width, asked)));
      }
    }
    long unread =
        windows.stream()
            .filter(window -> window.telemetry() != null && window.telemetry().lacksALag())
            .mapToLong(window -> Math.round(window.seconds()))
            .sum();
    if (question.rule().maxLag() != null && unread > 0) {
      findings.add(new CutoffFinding.LagUnknown(unread));
    }
    if (isCapped()) {
      findings.add(new CutoffFinding.StorageCapped());
    }
    List<MeasuredSecond> measured = crossings.inWholeCycles(part.seconds());
    long seconds = history.held().toSeconds();
    return outcome.restingOn(
        curve.bracket(),
        new Hold(
            seconds,
            measured.get(0).number(),
            Math.min(seconds, measured.size()),
            crossings.cycle().orElse(null),
            leftOut),
        findings);
  }

  /** A throughput that the server had at first, and has not come near since. */
  private Optional<CutoffFinding.Faded> fade() {
    double since = steadyWindows().stream().mapToDouble(Step::tps).max().orElseThrow();
    long start = part.seconds().get(0).number();
    List<Step> before = history.all().stream().filter(step -> step.firstSecond() < start).toList();
    List<Step> fast =
        before.stream()
            .filter(step -> step.isValid() && !question.isOver(step) && !question.fails(step))
            .filter(step -> step.leastTps() > since * Math.exp(Estimator.NEAR))
            .toList();
    if (fast.isEmpty()
        || collapse.isPresent()
        || !(first.constraint() instanceof Constraint.Response)) {
      return Optional.empty();
    }
    long end = History.last(fast).endSecond();
    return Optional.of(
        new CutoffFinding.Faded(
            Collections.max(fast, Comparator.comparingDouble(Step::tps)).offered(),
            before.stream()
                .filter(step -> step.firstSecond() <= end)
                .mapToLong(step -> step.period().elapsedSeconds())
                .sum(),
            question.by().of(question.by().round(first.load().value()))));
  }

  private List<Step> steadyWindows() {
    long start = Math.min(part.seconds().get(0).number(), History.last(windows).firstSecond());
    return windows.stream().filter(window -> window.firstSecond() >= start).toList();
  }

  private double top() {
    return collapse
        .map(found -> question.inRange(found.safe().value()))
        .orElse(question.ramp().to());
  }

  private HoldConclusion conclusion() {
    return conclusion(curve);
  }

  private HoldConclusion conclusion(Curve steps) {
    double[] loads =
        crossings.inWholeCycles(part.seconds()).stream()
            .mapToDouble(MeasuredSecond::load)
            .sorted()
            .toArray();
    return new HoldConclusion(
        question,
        history,
        steps,
        steadyWindows(),
        collapse,
        top(),
        loads[loads.length / 4],
        loads[loads.length * 3 / 4]);
  }
}

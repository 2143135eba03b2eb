package dev.headroom.search.hold;

import com.google.common.collect.Comparators;
import dev.headroom.config.model.Ramp;
import dev.headroom.estimator.Estimator;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.search.steps.Climb;
import dev.headroom.search.steps.Curve;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.FailureCheck;
import dev.headroom.search.steps.History;
import dev.headroom.search.steps.Question;
import dev.headroom.search.steps.StepsAtLoad;
import dev.headroom.search.steps.StepsConclusion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The steps before a hold. They saturate the pool, place the knee by the response-time law, and
 * draw the curve around it. They only aim the hold, so they are brief unless the user listed them.
 */
public record Approach(Question question, History history, Curve curve) {
  /** The warm-up of a brief step, and all that one of the climb measures. */
  public static final Duration BRIEF = Duration.ofSeconds(5);

  /**
   * All of a step of the curve. A check for a collapse settles for so long, and measures as long.
   */
  static final Duration SHORT = Duration.ofSeconds(30);

  /** The curve's loads, as multiples of the knee. */
  private static final List<Double> CURVE = List.of(1.15, 0.85, 0.5);

  public static Duration longestStep(Ramp ramp) {
    return Comparators.min(BRIEF, ramp.warmup().least())
        .plus(Comparators.min(SHORT.minus(BRIEF), ramp.measure().least()));
  }

  public Decision next(FailureCheck failures) {
    Ramp ramp = question.ramp();
    HoldDuration times = new HoldDuration(ramp);
    // Until a step is over, there is no knee to keep time for, unless that time was asked for.
    boolean keepsTime =
        curve.high().isPresent() || (times.fixed().isPresent() && !curve.all().isEmpty());
    Duration allowance = (keepsTime ? times.forSteps() : ramp.longest()).minus(history.elapsed());
    Optional<Decision> wanted = step(allowance);
    Optional<Decision> step = wanted.filter(each -> length(each).compareTo(allowance) <= 0);
    boolean holds = step.isEmpty() && canHold();
    OptionalDouble control = failures.control(curve, step.isEmpty() && !holds);
    if (history.steps().size() < ramp.listed().size() + Climb.MAX_STEPS
        && (control.isPresent() || step.isPresent())) {
      // Without a control there would be no answer at all, so it may go past the budget.
      return control.isPresent() ? full(control.getAsDouble(), allowance) : step.orElseThrow();
    }
    return canHold() && (wanted.isEmpty() || keepsTime)
        ? new HoldSearch(question, history, curve).next()
        : new Decision.Conclude(new StepsConclusion(curve, wanted.isPresent()).cutoff());
  }

  private Optional<Decision> step(Duration allowance) {
    boolean chosen = question.ramp().listed().isEmpty();
    Optional<StepsAtLoad> failing =
        curve.high().filter(high -> chosen && question.fails(high.latest()));
    // One pause of the generator, or one error, can decide a brief step.
    Stream<StepsAtLoad> doubted =
        Stream.concat(
                curve.inside().stream().filter(level -> level.is(Verdict.INVALID)),
                failing.stream())
            .filter(level -> level.windows().size() == 1);
    return Stream.<Supplier<Stream<Decision>>>of(
            () -> doubted.map(level -> full(level.load(), allowance)),
            () ->
                new Climb(question.ramp(), curve)
                    .next().stream()
                        .mapToObj(load -> chosen ? brief(load, BRIEF) : full(load, allowance)),
            () ->
                failing.stream()
                    .filter(high -> curve.low().isEmpty() && high.load() > question.ramp().from())
                    .map(high -> full(question.inRange(high.load() / Climb.STRIDE), allowance)),
            () ->
                chosen && curve.high().isPresent() && failing.isEmpty()
                    ? ofCurve()
                    : Stream.empty())
        .flatMap(Supplier::get)
        .findFirst();
  }

  private Stream<Decision> ofCurve() {
    long length =
        Comparators.min(SHORT.minus(BRIEF), question.ramp().measure().least()).toSeconds();
    List<Step> since =
        history.steps().stream().dropWhile(step -> step.verdict() != Verdict.OVER).toList();
    return CURVE.stream()
        .filter(any -> since.size() <= 2 * CURVE.size())
        .map(times -> question.inRange(times * knee()))
        .filter(
            load ->
                history.steps().stream()
                    .noneMatch(
                        step ->
                            step.seconds() >= length
                                && Math.abs(Math.log(step.load() / load)) < Estimator.NEAR / 2))
        .map(load -> brief(load, SHORT.minus(BRIEF)));
  }

  private Decision full(double load, Duration allowance) {
    return new Decision.Measure(load, allowance, soFar());
  }

  private Decision brief(double load, Duration length) {
    Ramp ramp = question.ramp();
    return new Decision.Brief(
        load,
        Comparators.min(BRIEF, ramp.warmup().least()),
        Comparators.min(length, ramp.measure().least()),
        true,
        soFar());
  }

  private Duration length(Decision step) {
    return step instanceof Decision.Brief brief
        ? brief.warmup().plus(brief.length())
        : question.ramp().shortestStep();
  }

  /** No hold is possible where the generator gave out, the lowest load fails, or little happens. */
  private boolean canHold() {
    long most = new HoldDuration(question.ramp()).most(Optional.empty()).toSeconds();
    return curve
        .high()
        .map(high -> curve.low().isPresent() || !question.fails(high.latest()))
        .orElseGet(
            () ->
                curve.inside().stream().noneMatch(level -> level.is(Verdict.INVALID))
                    && history.steps().stream()
                        .anyMatch(
                            step ->
                                question.rule().limits().stream()
                                    .anyMatch(
                                        limit ->
                                            step.countsOf(limit).successes()
                                                    * Math.max((double) most, step.seconds())
                                                >= limit.fewestSamples() * step.seconds())));
  }

  /** The best guess at the cutoff. On a server with slow phases it can be a fifth off. */
  double knee() {
    if (curve.high().isEmpty()) {
      return History.last(List.copyOf(curve.all())).load();
    }
    Step over = curve.high().get().latest();
    if (question.fails(over)) {
      return question.inRange(curve.lowLoad());
    }
    double middle =
        curve.low().isEmpty()
            ? over.load() / Climb.STRIDE
            : Math.sqrt(curve.lowLoad() * over.load());
    double tps = Saturation.in(history.seconds().values()).tps().orElse(over.tps());
    double byLaw = question.isOver(over) ? question.byLaw(tps, over) : 0;
    // A tight limit breaks while the server still does all that it is asked for.
    return question.inRange(byLaw > 0 && byLaw < over.load() ? byLaw : middle);
  }

  /** The knee, in the bracket of the steps. */
  Cutoff soFar() {
    if (curve.high().isEmpty() || curve.low().isEmpty()) {
      return StepsConclusion.inconclusive(curve, CutoffReason.Plain.SEARCH_UNFINISHED);
    }
    double limit = question.rule().shortestMs() / 1e3;
    double byLaw = knee();
    double knee =
        Math.max(
            Math.min(byLaw, curve.lowLoad()),
            question.inRange(question.clients().lessIdling(byLaw, limit)));
    long needed =
        new HoldDuration(question.ramp()).toSeeSlowPhases(question.checkpoints()).toSeconds();
    return Cutoff.found(
            question.by(),
            knee,
            curve.loads(Verdict.UNDER).filter(load -> load <= knee).max().orElse(0),
            curve.high().get().load())
        .boundBy(new StepsConclusion(curve, false).binding())
        .restingOn(curve.bracket(), null, List.of(new CutoffFinding.ShortHold(0, needed)));
  }
}

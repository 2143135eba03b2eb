package dev.headroom.search.steps;

import dev.headroom.result.CutoffFinding.ServerFailing;
import dev.headroom.result.CutoffFinding.ServerFailing.Sign;
import dev.headroom.result.step.Counts;
import dev.headroom.result.step.Ruling;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Failure;
import dev.headroom.stats.Share;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells failures that the load causes from those of a server that cannot do the work. Few errors
 * tell by their code, so it tries: a load that passed must pass again, and then the load that
 * failed must fail again.
 */
public record FailureCheck(List<Step> steps) {

  /** Whether failures at a load that passed before would show that the server has changed. */
  private static boolean failsBadly(Step step) {
    return isSuspect(step) || (step.failing() && mostlyFails(step));
  }

  /** Whether most transactions failed, of all or of one type. */
  public static boolean mostlyFails(Step step) {
    return step.counts().failures().isMajority() || ofWorstType(step, step).isMajority();
  }

  public static Optional<ServerFailing> byKindOfError(Step step) {
    return Optional.of(step)
        .filter(each -> each.failing() && each.mainError().cause() == Failure.Cause.SERVER)
        .map(each -> ServerFailing.in(each, Sign.KIND_OF_ERROR));
  }

  /** What ends the search at once. */
  public Optional<ServerFailing> fault() {
    return last(0)
        .flatMap(FailureCheck::byKindOfError)
        .or(
            () ->
                last(0)
                    .filter(FailureCheck::failsBadly)
                    .filter(
                        step ->
                            last(1)
                                .filter(
                                    before ->
                                        before.failing()
                                            && step.load() <= controlFor(before).orElse(0))
                                .isPresent())
                    .map(step -> ServerFailing.in(step, Sign.PASSED_BEFORE)));
  }

  /** The step that must come next, to find out what caused some failures. */
  public OptionalDouble control(Curve curve, boolean searchWouldEnd) {
    OptionalDouble now = ofLatestFailures();
    return now.isEmpty() && searchWouldEnd
        ? curve.high().filter(high -> high.latest().failing()).map(this::ofUpperEnd).orElse(now)
        : now;
  }

  private OptionalDouble ofLatestFailures() {
    if (steps.isEmpty() || loadIsProven()) {
      return OptionalDouble.empty();
    }
    Step last = last(0).orElseThrow();
    return isSuspect(last)
        ? controlFor(last)
        : last(1)
            .filter(before -> isSuspect(before) && works(last) && before.load() > last.load())
            .stream()
            .mapToDouble(Step::load)
            .findFirst();
  }

  private OptionalDouble ofUpperEnd(StepsAtLoad high) {
    Step first = firstFailure(high);
    OptionalDouble control = controlFor(first);
    if (control.isEmpty()) {
      return isSuspect(first) && high.windows().size() == 1
          ? OptionalDouble.of(high.load())
          : control;
    }
    return after(first)
            .anyMatch(step -> worksUnlike(first, step) || step.load() == control.getAsDouble())
        ? OptionalDouble.empty()
        : control;
  }

  /** Why this level's failures cannot be the upper end of an answer. */
  Optional<ServerFailing> objection(StepsAtLoad high) {
    Step first = firstFailure(high);
    OptionalDouble control = controlFor(first);
    if (control.isEmpty()) {
      boolean overloaded =
          !isSuspect(high.latest())
              && steps.stream().anyMatch(step -> step.tps() > 0)
              && (high.load() > high.offered().model().least()
                  || first.ruling().overBy() == Ruling.OverBy.TIMEOUTS);
      return overloaded
          ? Optional.empty()
          : Optional.of(ServerFailing.in(first, Sign.NO_LOAD_PASSED));
    }
    boolean tied =
        isSuspect(high.latest())
            ? loadIsProven() && growsWithLoad()
            : after(first).anyMatch(step -> worksUnlike(first, step));
    return tied ? Optional.empty() : Optional.of(ServerFailing.in(first, Sign.NOT_TIED_TO_LOAD));
  }

  /** Steps whose errors did not come back. They say nothing about their load. */
  List<Step> outages() {
    return loadIsProven()
        ? List.of()
        : steps.stream()
            .filter(
                step ->
                    isSuspect(step)
                        && after(step)
                            .anyMatch(later -> works(later) && later.load() >= step.load()))
            .toList();
  }

  public List<Step> withoutOutages() {
    List<Step> outages = outages();
    return steps.stream().filter(step -> !outages.contains(step)).toList();
  }

  /**
   * The load to go back to: the lightest that passed with enough transactions to show the same
   * failures, since one near the edge may fail by chance. Empty if none passed.
   */
  public OptionalDouble controlFor(Step failed) {
    double share = isSuspect(failed) ? ofWorstType(failed, failed).value() : 1;
    List<Step> passed = steps.stream().filter(step -> step.verdict() == Verdict.UNDER).toList();
    OptionalDouble lightest =
        passed.stream()
            .filter(step -> Share.isMissed(share * ofWorstType(failed, step).chances()))
            .mapToDouble(Step::load)
            .min();
    return lightest.isPresent() ? lightest : passed.stream().mapToDouble(Step::load).max();
  }

  private boolean loadIsProven() {
    return IntStream.range(2, steps.size())
        .anyMatch(
            index ->
                isSuspect(steps.get(index - 2))
                    && works(steps.get(index - 1))
                    && isSuspect(steps.get(index))
                    && steps.get(index - 1).load() < steps.get(index).load());
  }

  /** Errors that come at every load can spare a light step, as it has few transactions. */
  private boolean growsWithLoad() {
    Step first = steps.stream().filter(FailureCheck::isSuspect).findFirst().orElseThrow();
    return steps.stream()
        .filter(FailureCheck::isSuspect)
        .anyMatch(
            failed -> {
              Share above = ofWorstType(failed, failed);
              Share below =
                  after(first)
                      .filter(step -> step.load() <= controlFor(failed).orElseThrow())
                      .map(step -> ofWorstType(failed, step))
                      .reduce(Share.NONE, Share::plus);
              Share both = above.plus(below);
              return new Share(above.hits(), both.hits())
                  .exceeds((double) above.chances() / both.chances());
            });
  }

  /** The failures in one step of the type that failed most in another. */
  private static Share ofWorstType(Step failed, Step step) {
    return failed.worstType().map(step::countsOf).orElse(Counts.NONE).failures();
  }

  private static Step firstFailure(StepsAtLoad level) {
    return level.windows().stream().filter(Step::failing).findFirst().orElseThrow();
  }

  /** Whether a step works, also for the type that failed. */
  private static boolean worksUnlike(Step failed, Step step) {
    return works(step)
        && failed.worstType().map(step::countsOf).orElse(step.counts()).successes() > 0;
  }

  /** Whether a step failed with errors that load is not known to cause. */
  private static boolean isSuspect(Step step) {
    return step.failing() && step.mainError().cause() != Failure.Cause.LOAD;
  }

  private static boolean works(Step step) {
    return step.isValid() && !step.failing() && step.counts().successes() > 0;
  }

  private Stream<Step> after(Step step) {
    return steps.stream().skip(steps.indexOf(step) + 1L);
  }

  private Optional<Step> last(int back) {
    return back < steps.size() ? Optional.of(steps.get(steps.size() - 1 - back)) : Optional.empty();
  }
}

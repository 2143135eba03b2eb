package dev.headroom.search.steps;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffFinding;
import dev.headroom.result.CutoffReason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The search by steps alone. Its answer is a bracket, and no confidence interval. */
public record BracketSearch(Question question) {
  public Decision next(History history, FailureCheck failures, Curve curve) {
    Ramp ramp = question.ramp();
    OptionalDouble load =
        narrowing(curve).map(Narrowing::next).orElseGet(new Climb(ramp, curve)::next);
    Duration allowance = ramp.longest().minus(history.elapsed());
    boolean outOfTime = allowance.compareTo(ramp.shortestStep()) < 0;
    int chosen = history.steps().size() - ramp.listed().size();
    OptionalDouble control = failures.control(curve, load.isEmpty() || outOfTime);
    Cutoff unfinished = StepsConclusion.inconclusive(curve, CutoffReason.Plain.SEARCH_UNFINISHED);
    if (chosen >= Climb.MAX_STEPS && (load.isPresent() || control.isPresent())) {
      return new Decision.Conclude(
          StepsConclusion.inconclusive(curve, new CutoffReason.KeptMoving(history.steps().size())));
    }
    // Without a control there would be no answer at all, so it may go past the budget.
    if (control.isPresent() || (load.isPresent() && !outOfTime)) {
      return new Decision.Measure(control.orElseGet(load::orElseThrow), allowance, unfinished);
    }
    return new Decision.Conclude(
        new StepsConclusion(curve, load.isPresent()).cutoff(narrowing(curve)));
  }

  /** What steps show that were chosen for other limits. */
  public static Cutoff judge(Curve curve) {
    if (curve.all().isEmpty()) {
      return StepsConclusion.inconclusive(curve, CutoffReason.Plain.NO_STEP);
    }
    Cutoff cutoff = new StepsConclusion(curve, false).cutoff();
    return cutoff.hasPointEstimate() || !cutoff.answered()
        ? cutoff
        : cutoff.withMore(List.of(new CutoffFinding.FarFromSteps()));
  }

  private Optional<Narrowing> narrowing(Curve curve) {
    return question.ramp().resolution().stream()
        .mapToObj(resolution -> new Narrowing(question, curve, resolution))
        .findFirst();
  }
}

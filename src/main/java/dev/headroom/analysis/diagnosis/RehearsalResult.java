package dev.headroom.analysis.diagnosis;

import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.Load;
import dev.headroom.measure.GeneratorCheck;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.List;
import java.util.Optional;

/** What a rehearsal showed. Its steps rise, and only the last can have failed. */
public record RehearsalResult(List<Step> steps, double target, List<Limit> limits) {
  public enum Shortfall {
    NONE,
    BAD_STEP,
    TOO_SLOW,
    CPU_FULL
  }

  public Shortfall shortfall(Step step) {
    if (step.verdict() == Verdict.INVALID || step.verdict() == Verdict.OVER) {
      return Shortfall.BAD_STEP;
    }
    // With no database, all of the response time is the generator's own.
    if (step.shareOf(limits).orElse(0) > GeneratorCheck.MAX_LAG_SHARE) {
      return Shortfall.TOO_SLOW;
    }
    return step.audit().generatorCpu() > GeneratorCheck.SATURATED_CPU
        ? Shortfall.CPU_FULL
        : Shortfall.NONE;
  }

  public boolean carries(Step step) {
    return shortfall(step) == Shortfall.NONE;
  }

  /** The highest load that the generators carried. */
  public Optional<Load> carried() {
    return steps.stream()
        .filter(this::carries)
        .map(Step::offered)
        .reduce((lower, higher) -> higher);
  }

  public boolean reachedTarget() {
    return carried().filter(load -> load.value() == target).isPresent();
  }
}

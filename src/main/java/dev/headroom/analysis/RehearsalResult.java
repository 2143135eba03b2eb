package dev.headroom.analysis;

import dev.headroom.result.Audit;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.List;

/** What a rehearsal showed. Its steps rise, and only the last can have failed. */
public record RehearsalResult(List<Step> steps, int target, double limitMs) {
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
    if (step.judgedMs() != null && step.judgedMs() > Audit.MAX_LAG_SHARE * limitMs) {
      return Shortfall.TOO_SLOW;
    }
    return step.audit().generatorCpu() > Audit.SATURATED_CPU ? Shortfall.CPU_FULL : Shortfall.NONE;
  }

  public boolean carries(Step step) {
    return shortfall(step) == Shortfall.NONE;
  }

  /** Zero if it carried no step. */
  public int carried() {
    return steps.stream().filter(this::carries).mapToInt(Step::users).max().orElse(0);
  }

  public boolean reachedTarget() {
    return carried() == target;
  }
}

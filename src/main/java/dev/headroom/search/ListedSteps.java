package dev.headroom.search;

import dev.headroom.result.Cutoff;
import dev.headroom.result.Step;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Takes the given steps in order while {@code goOn} holds of those so far, and seeks no cutoff. */
public record ListedSteps(List<Integer> users, Predicate<List<Step>> goOn) implements StepChooser {
  private static final Cutoff NONE = Cutoff.inconclusive(null, null, "no cutoff was searched for");

  @Override
  public Decision next(History history) {
    int taken = history.steps().size();
    return taken < users.size() && goOn.test(history.steps())
        ? new Decision.Measure(users.get(taken), Duration.ofDays(1))
        : new Decision.Conclude(NONE);
  }

  @Override
  public Cutoff standing(History history, Decision next) {
    return NONE;
  }
}

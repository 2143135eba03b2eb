package dev.headroom.search;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.Cutoff;
import dev.headroom.result.CutoffReason;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.Decision;
import dev.headroom.search.steps.History;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Takes the given steps in order while {@code goOn} holds of those so far, and seeks no cutoff. */
public record ListedSteps(LoadModel by, List<Double> loads, Predicate<List<Step>> goOn)
    implements StepChooser {
  @Override
  public Decision next(History history) {
    int taken = history.steps().size();
    Cutoff none = Cutoff.unknown(by, CutoffReason.Plain.NO_SEARCH);
    return taken < loads.size() && goOn.test(history.steps())
        ? new Decision.Measure(loads.get(taken), Duration.ofDays(1), none)
        : new Decision.Conclude(none);
  }
}

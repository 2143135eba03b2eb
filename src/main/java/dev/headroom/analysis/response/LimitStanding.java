package dev.headroom.analysis.response;

import static java.util.Comparator.comparingDouble;

import dev.headroom.analysis.finding.Assessment;
import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.Load;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one of a run's several limits is from breaking.
 *
 * @param alone the cutoff with only this limit
 * @param measured the window under all limits that is nearest to the cutoff, if it timed these
 *     types
 */
public record LimitStanding(
    String name, Limit limit, boolean binding, Cutoff alone, @Nullable Measured measured) {
  public record Measured(Load load, double ms, double share) {}

  public static Stream<LimitStanding> of(Assessment backend) {
    List<LimitStanding> all = new ArrayList<>();
    for (Run run : backend.backend().runs()) {
      Cutoff cutoff = run.cutoff();
      Step near = nearest(backend.backend().allStepsOf(run.repeat()), cutoff).orElse(null);
      for (Cutoff.OfLimit each : cutoff.basis().limits()) {
        Limit limit = each.limit();
        int index = backend.result().limits().indexOf(limit);
        Measured measured =
            near == null || index < 0 || !each.cutoff().answered()
                ? null
                : measured(near, index, limit);
        all.add(
            new LimitStanding(
                backend.nameOf(run.repeat()),
                limit,
                limit.equals(cutoff.binding()),
                each.cutoff(),
                measured));
      }
    }
    return all.stream();
  }

  private static @Nullable Measured measured(Step step, int index, Limit limit) {
    Double ms = step.limits().get(index).ms();
    return ms == null ? null : new Measured(step.offered(), ms, ms / limit.limitMs());
  }

  /** Below the range, the nearest step has the lowest load, and is over the limit. */
  private static Optional<Step> nearest(List<Step> steps, Cutoff cutoff) {
    return steps.stream()
        .filter(step -> step.verdict() == (cutoff.low() == null ? Verdict.OVER : Verdict.UNDER))
        .min(comparingDouble(step -> Math.abs(step.load() - cutoff.estimateOrLow())));
  }
}

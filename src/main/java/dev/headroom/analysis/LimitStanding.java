package dev.headroom.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Limit;
import dev.headroom.config.model.Load;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import dev.headroom.result.Step;
import dev.headroom.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How far one of a run's several limits is from breaking.
 *
 * @param alone the cutoff with only this limit
 * @param measured the window under all limits that is nearest to the cutoff, if it timed these
 *     types
 */
public record LimitStanding(
    String name, Limit limit, boolean binding, Cutoff alone, Optional<Measured> measured) {
  public record Measured(Load load, double ms, double share) {}

  public static List<LimitStanding> of(ComparedBackend compared) {
    List<LimitStanding> all = new ArrayList<>();
    for (Run run : compared.backend().runs()) {
      Cutoff cutoff = run.cutoff();
      Optional<Step> nearest = nearest(compared.backend().allStepsOf(run.repeat()), cutoff);
      for (Cutoff.OfLimit each : requireNonNullElse(cutoff.limits(), List.<Cutoff.OfLimit>of())) {
        int index = compared.result().limits().indexOf(each.limit());
        all.add(
            new LimitStanding(
                compared.nameOf(run.repeat()),
                each.limit(),
                each.limit().equals(cutoff.binding()),
                each.cutoff(),
                nearest
                    .filter(any -> index >= 0 && each.cutoff().answered())
                    .flatMap(
                        step ->
                            Optional.ofNullable(step.judged().get(index).ms())
                                .map(
                                    ms ->
                                        new Measured(
                                            step.offered(), ms, ms / each.limit().limitMs())))));
      }
    }
    return all;
  }

  /** Below the range, that is the lowest load, whatever its verdict. */
  private static Optional<Step> nearest(List<Step> steps, Cutoff cutoff) {
    return steps.stream()
        .filter(step -> step.verdict() == (cutoff.low() == null ? Verdict.OVER : Verdict.UNDER))
        .min(Comparator.comparingDouble(step -> Math.abs(step.load() - cutoff.least())));
  }
}

package dev.headroom.analysis.response;

import static java.util.Comparator.comparingDouble;

import dev.headroom.analysis.finding.BackendRun;
import dev.headroom.config.model.Limit;
import dev.headroom.loadmodel.Load;
import dev.headroom.result.Cutoff;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one of a run's several limits is from breaking.
 *
 * @param alone the cutoff with only this limit
 */
public record LimitStanding(BackendRun run, Limit limit, Cutoff alone) {
  public record Measured(Load load, double ms, double share) {}

  public static Stream<LimitStanding> of(BackendRun run) {
    return run.cutoff().basis().limits().stream()
        .map(each -> new LimitStanding(run, each.limit(), each.cutoff()));
  }

  public boolean binding() {
    return limit.equals(run.cutoff().binding());
  }

  /** The window under all limits that is nearest to the cutoff; below the range, the lowest. */
  public Optional<Measured> measured() {
    int index = run.backend().result().limits().indexOf(limit);
    Verdict wanted = run.cutoff().low() == null ? Verdict.OVER : Verdict.UNDER;
    return Stream.concat(run.steps().stream(), run.windows().stream())
        .filter(step -> step.verdict() == wanted && index >= 0 && alone.answered())
        .min(comparingDouble(step -> Math.abs(step.load() - run.cutoff().estimateOrLow())))
        .map(step -> measured(step.offered(), step.limits().get(index)));
  }

  private @Nullable Measured measured(Load load, Step.Judged judged) {
    return judged.ms() == null ? null : new Measured(load, judged.ms(), judged.shareOf(limit));
  }
}

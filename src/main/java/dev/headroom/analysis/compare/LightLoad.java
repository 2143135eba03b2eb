package dev.headroom.analysis.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import com.google.common.math.Stats;
import dev.headroom.analysis.finding.Assessment;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A backend's mean response against the baseline's, at the light loads that both were measured at.
 */
public record LightLoad(List<Double> loads, Difference meanMs) {
  /** The share of the cutoff from which a queue begins to show. */
  private static final double KNEE = 0.8;

  /** Empty if they have no such load in common. */
  public static Optional<LightLoad> of(Assessment base, Assessment other) {
    Map<Double, List<Step>> ours = steps(other).stream().collect(groupingBy(Step::load));
    Map<Double, List<Step>> theirs = steps(base).stream().collect(groupingBy(Step::load));
    List<Double> loads = ours.keySet().stream().filter(theirs::containsKey).sorted().toList();
    if (loads.isEmpty()) {
      return Optional.empty();
    }
    Estimate own = mean(loads.stream().map(ours::get).toList());
    Estimate before = mean(loads.stream().map(theirs::get).toList());
    // These intervals are symmetric, so their errors add in milliseconds.
    double margin = Math.hypot(own.high() - own.value(), before.high() - before.value());
    return Optional.of(
        new LightLoad(loads, Difference.compare(before.value(), around(own.value(), margin))));
  }

  public static List<Step> steps(Assessment backend) {
    double most =
        (backend.cutoff().hasPointEstimate() ? KNEE : 1) * backend.cutoff().estimateOrLow();
    return backend.steps().stream()
        .filter(step -> step.load() <= most && step.verdict() == Verdict.UNDER)
        .filter(step -> step.responseMs() != null)
        .toList();
  }

  /** The mean over some loads, whose errors are independent. */
  private static Estimate mean(List<List<Step>> loads) {
    double sum = 0;
    double squares = 0;
    for (List<Step> steps : loads) {
      sum += Stats.meanOf(Lists.transform(steps, step -> requireNonNull(step.responseMs()).mean()));
      double margin =
          steps.stream()
              .flatMap(step -> Stream.ofNullable(step.intervals().meanMs()))
              .mapToDouble(range -> (range.high() - range.low()) / 2)
              .average()
              .orElse(Double.POSITIVE_INFINITY);
      squares += margin * margin;
    }
    return around(sum / loads.size(), Math.sqrt(squares) / loads.size());
  }

  private static Estimate around(double value, double margin) {
    return new Estimate(value, Math.max(0, value - margin), value + margin);
  }
}

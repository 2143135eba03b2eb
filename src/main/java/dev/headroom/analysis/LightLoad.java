package dev.headroom.analysis;

import com.google.common.math.Stats;
import dev.headroom.result.Step;
import dev.headroom.result.Times;
import dev.headroom.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How fast a backend answers against the baseline, at the light loads that both were measured at.
 *
 * @param differs whether the means are further apart than their errors allow
 */
public record LightLoad(List<Double> loads, double meanMs, double baseMeanMs, boolean differs) {
  /** The share of the cutoff from which a queue begins to show. */
  private static final double KNEE = 0.8;

  /** Empty if they have no such load in common. */
  public static Optional<LightLoad> compare(ComparedBackend base, ComparedBackend other) {
    Map<Double, Double> ours = means(other, LightLoad::mean);
    Map<Double, Double> theirs = means(base, LightLoad::mean);
    List<Double> loads = ours.keySet().stream().filter(theirs::containsKey).sorted().toList();
    if (loads.isEmpty()) {
      return Optional.empty();
    }
    ours.keySet().retainAll(loads);
    theirs.keySet().retainAll(loads);
    double mean = Stats.meanOf(ours.values());
    double baseMean = Stats.meanOf(theirs.values());
    double margin = Math.hypot(margin(other, loads), margin(base, loads));
    return Optional.of(new LightLoad(loads, mean, baseMean, Math.abs(mean - baseMean) > margin));
  }

  public static List<Step> steps(ComparedBackend compared) {
    double most = (compared.cutoff().sharp() ? KNEE : 1) * compared.cutoff().least();
    return compared.steps().stream()
        .filter(step -> step.load() <= most && step.verdict() == Verdict.UNDER)
        .toList();
  }

  public boolean faster() {
    return meanMs < baseMeanMs;
  }

  /** Half the 95% interval of the mean over these loads, whose errors are independent. */
  private static double margin(ComparedBackend compared, List<Double> loads) {
    Map<Double, Double> halves = means(compared, LightLoad::halfWidth);
    double squares = 0;
    for (double load : loads) {
      squares += Math.pow(halves.getOrDefault(load, Double.POSITIVE_INFINITY), 2);
    }
    return Math.sqrt(squares) / loads.size();
  }

  private static Optional<Double> halfWidth(Step step) {
    return Optional.ofNullable(step.intervals().meanMs()).map(all -> (all.high() - all.low()) / 2);
  }

  private static Optional<Double> mean(Step step) {
    return Optional.ofNullable(step.responseMs()).map(Times::mean);
  }

  private static Map<Double, Double> means(
      ComparedBackend compared, Function<Step, Optional<Double>> figure) {
    return steps(compared).stream()
        .filter(step -> figure.apply(step).isPresent())
        .collect(
            Collectors.groupingBy(
                Step::load, Collectors.averagingDouble(step -> figure.apply(step).orElseThrow())));
  }
}

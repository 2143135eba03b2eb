package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Stats;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Run;
import java.util.List;
import java.util.function.Function;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.distribution.continuous.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Tests the difference of two cutoffs, on their logarithms. Bonferroni's rule shares the 5% among
 * the comparisons.
 *
 * @param interleaved the backends of the run that both belong to; empty if they are of two runs
 */
record DifferenceTest(int comparisons, List<BackendResult> interleaved) {
  private static final double ERROR = 0.05;
  private static final NormalDistribution NORMAL = new NormalDistribution(0, 1);

  /** Without a ratio if either has only bounds, or only a bracket of steps. */
  Contrast of(BackendResult base, BackendResult other) {
    if (!isEstimated(base) || !isEstimated(other)) {
      return new Contrast(base.cutoff(), other.cutoff());
    }
    boolean paired = !interleaved.isEmpty() && base.runs().size() > 1;
    double estimate = Math.log(load(other.cutoff()) / load(base.cutoff()));
    double scatter = paired ? pairedMargin() : 0;
    double widening =
        NORMAL.inverseCumulativeProbability(level())
            / NORMAL.inverseCumulativeProbability(1 - ERROR / 2);
    double down =
        widening
            * Math.hypot(margin(other, Cutoff::low, paired), margin(base, Cutoff::high, paired));
    double up =
        widening
            * Math.hypot(margin(other, Cutoff::high, paired), margin(base, Cutoff::low, paired));
    return new Contrast(
        base.cutoff(),
        other.cutoff(),
        new Ratio(
            Math.exp(estimate),
            Math.exp(estimate - Math.max(down, scatter)),
            Math.exp(estimate + Math.max(up, scatter)),
            paired));
  }

  private boolean isEstimated(BackendResult backend) {
    return (!interleaved.isEmpty() && backend.runs().size() > 1)
        ? backend.runs().stream().allMatch(run -> run.cutoff().sharp())
        : backend.cutoff().sharp() && (backend.held() || backend.runs().size() > 1);
  }

  private double level() {
    return 1 - ERROR / 2 / comparisons;
  }

  /**
   * The distance to one end of its interval. Paired, it is that of the runs' own intervals, since
   * their scatter is judged apart.
   */
  private static double margin(
      BackendResult backend, Function<Cutoff, @Nullable Double> end, boolean paired) {
    List<Cutoff> cutoffs =
        paired ? backend.runs().stream().map(Run::cutoff).toList() : List.of(backend.cutoff());
    return Math.sqrt(
            cutoffs.stream()
                .mapToDouble(
                    cutoff ->
                        Math.pow(Math.log(requireNonNull(end.apply(cutoff)) / load(cutoff)), 2))
                .sum())
        / cutoffs.size();
  }

  /**
   * From what is left once each backend's mean and each round's mean are taken out. What slows a
   * whole round then cancels.
   */
  private double pairedMargin() {
    List<double[]> logs =
        interleaved.stream()
            .filter(this::isEstimated)
            .map(
                backend ->
                    backend.runs().stream()
                        .mapToDouble(run -> Math.log(load(run.cutoff())))
                        .toArray())
            .toList();
    int rounds = logs.stream().mapToInt(row -> row.length).min().orElseThrow();
    double squares = 0;
    for (int round = 0; round < rounds; round++) {
      int at = round;
      double[] offsets = logs.stream().mapToDouble(row -> row[at] - Stats.meanOf(row)).toArray();
      squares += offsets.length * Stats.of(offsets).populationVariance();
    }
    int freedom = Math.max(1, (logs.size() - 1) * (rounds - 1));
    return new TDistribution(freedom).inverseCumulativeProbability(level())
        * Math.sqrt(2 * squares / freedom / rounds);
  }

  private static double load(Cutoff cutoff) {
    return requireNonNull(cutoff.load());
  }
}

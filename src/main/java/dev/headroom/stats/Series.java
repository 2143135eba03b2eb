package dev.headroom.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * Consecutive slices of time. Transactions that are close in time wait in the same queue, so they
 * are no independent samples; a few long batches of slices nearly are.
 */
public record Series(List<Slice> slices) {
  private static final int BATCHES = 6;
  private static final int MIN_BATCHES_FOR_TREND = 3;
  private static final double MAX_CORRELATION = 0.5;
  private static final double TREND_SIGNIFICANCE = 0.05;

  public record Slice(int seconds, Tally tally) {}

  /** A figure that can be worked out for any stretch of time; empty where it has no samples. */
  @FunctionalInterface
  public interface Statistic {
    Statistic THROUGHPUT =
        slice -> OptionalDouble.of((double) slice.tally().completions() / slice.seconds());
    Statistic MEAN_MS = ofResponse(Timings::meanMs);

    OptionalDouble of(Slice slice);

    static Statistic ofResponse(ToDoubleFunction<Timings> figure) {
      return slice ->
          slice.tally().response().count() == 0
              ? OptionalDouble.empty()
              : OptionalDouble.of(figure.applyAsDouble(slice.tally().response()));
    }
  }

  /**
   * The statistic of the whole, with an interval from how the batches scatter around it, widened
   * for the correlation that is left between neighbours. Empty with fewer than two batches.
   */
  public Optional<Estimate> estimate(Statistic statistic) {
    double[] batches = batches(statistic);
    if (batches.length < 2) {
      return Optional.empty();
    }
    double correlation = Math.max(0, Math.min(MAX_CORRELATION, neighbourCorrelation(batches)));
    return Optional.of(
        Estimate.around(
            statistic.of(merge(slices)).orElseThrow(),
            batches,
            (1 + correlation) / (1 - correlation)));
  }

  /** Whether there are enough slices to tell a trend from noise. */
  public boolean canShowTrend() {
    return slices.size() >= MIN_BATCHES_FOR_TREND;
  }

  /** Whether it rises or falls beyond its noise, and by more than a share of its level. */
  public boolean drifts(Statistic statistic, double share) {
    double[] batches = batches(statistic);
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, batches.length).forEach(i -> line.addData(i, batches[i]));
    return batches.length >= MIN_BATCHES_FOR_TREND
        && line.getSignificance() < TREND_SIGNIFICANCE
        && Math.abs(line.getSlope()) * batches.length
            > share * Arrays.stream(batches).average().orElseThrow();
  }

  /** The later half, or as much more as a trend needs. */
  public Series recent() {
    int keep = Math.min(slices.size(), Math.max(BATCHES, slices.size() / 2));
    return new Series(slices.subList(slices.size() - keep, slices.size()));
  }

  private double[] batches(Statistic statistic) {
    int count = Math.min(BATCHES, slices.size());
    return IntStream.range(0, count)
        .mapToObj(
            i -> merge(slices.subList(i * slices.size() / count, (i + 1) * slices.size() / count)))
        .flatMapToDouble(batch -> statistic.of(batch).stream())
        .toArray();
  }

  private static Slice merge(List<Slice> parts) {
    Tally sum = new Tally();
    parts.forEach(part -> sum.add(part.tally()));
    return new Slice(parts.stream().mapToInt(Slice::seconds).sum(), sum);
  }

  /** In a sample this short the usual estimate falls short by about 1/n, which is added back. */
  public static double neighbourCorrelation(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double spread = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    double together =
        IntStream.range(1, values.length)
            .mapToDouble(i -> (values[i] - mean) * (values[i - 1] - mean))
            .sum();
    return spread == 0 ? 0 : together / spread + 1.0 / values.length;
  }
}

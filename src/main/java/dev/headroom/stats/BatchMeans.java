package dev.headroom.stats;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.descriptive.moment.Skewness;

/**
 * The one method for the error of a mean over time. Neighbouring seconds share a queue and a state
 * of the server, so they are no independent samples. The means of a few long batches nearly are,
 * and what correlation is left between them is allowed for (Schmeiser, Operations Research 1982).
 */
public final class BatchMeans {

  /** A higher correlation shows a slow movement of the server, and a lower one may be chance. */
  static final double ALIKE = 0.4;

  /** Student's t by its degrees of freedom. Each takes a search. */
  private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

  private BatchMeans() {}

  /** The means of so many consecutive parts of a series, or of fewer if it is shorter. */
  public static double[] of(double[] series, int batches) {
    int count = Math.min(batches, series.length);
    return IntStream.range(0, count)
        .mapToDouble(
            batch -> {
              int from = start(batch, count, series.length);
              return StatUtils.mean(series, from, start(batch + 1, count, series.length) - from);
            })
        .toArray();
  }

  /** Where a batch begins in a series. */
  public static int start(int batch, int batches, int length) {
    return (int) ((long) batch * length / batches);
  }

  /**
   * Half of the 95% interval of their mean: t × s / √n × √((1 + r) / (1 − r)), where r is the
   * correlation of neighbours. However alike they are, they count as at least one sample. Infinite
   * for a single batch.
   */
  public static double margin(double[] means) {
    int n = means.length;
    if (n < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double r = Math.max(0, Math.min((n - 1.0) / (n + 1), neighbourCorrelation(means)));
    return independentMargin(means) * Math.sqrt((1 + r) / (1 - r));
  }

  /** As if the neighbours were not alike. There must be two. */
  public static double independentMargin(double[] means) {
    return quantile(means.length) * Math.sqrt(StatUtils.variance(means) / means.length);
  }

  /**
   * How much further the true mean may be above than {@link #margin} says. Rare, large values make
   * a series skew, and a sample mostly has too few of them (Johnson, JASA 1978).
   */
  public static double skewFactor(double[] means) {
    double skew = means.length < 3 ? 0 : new Skewness().evaluate(means);
    double t = quantile(means.length);
    return 1 + (skew > 0 ? skew * (2 * t * t + 1) / (6 * t * Math.sqrt(means.length)) : 0);
  }

  private static double quantile(int n) {
    return QUANTILES.computeIfAbsent(
        Math.max(1, n - 1),
        freedom -> new TDistribution(freedom).inverseCumulativeProbability(0.975));
  }

  /**
   * The usual estimate falls short by about (1 + 3r) / n (Kendall, Biometrika 1954), which is added
   * back.
   */
  public static double neighbourCorrelation(double[] values) {
    double mean = StatUtils.mean(values);
    double spread = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    double together =
        IntStream.range(1, values.length)
            .mapToDouble(i -> (values[i] - mean) * (values[i - 1] - mean))
            .sum();
    double usual = spread == 0 ? 0 : together / spread;
    return usual + (1 + 3 * usual) / values.length;
  }
}

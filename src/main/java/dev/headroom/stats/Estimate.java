package dev.headroom.stats;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import org.hipparchus.distribution.continuous.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * A figure that cannot be negative, with its 95% confidence interval.
 *
 * @param exact false if only the bounds may be relied on; the value is then one of them
 */
public record Estimate(double value, double low, double high, boolean exact) {
  /** A model of a server is off by about this share, which no length of time averages out. */
  public static final double LEAST_MARGIN = 0.005;

  public Estimate(double value, double low, double high) {
    this(value, low, high, true);
  }

  /** A figure that is known only by its bounds, of which either may be missing. */
  public static Estimate between(@Nullable Double low, @Nullable Double high) {
    double least = requireNonNullElse(low, 0.0);
    double most = requireNonNullElse(high, Double.POSITIVE_INFINITY);
    return new Estimate(least > 0 ? least : most, least, most, false);
  }

  /** With a margin that is a logarithm. */
  public static Estimate byFactor(double value, double margin) {
    return new Estimate(value, value / Math.exp(margin), value * Math.exp(margin));
  }

  public boolean hasLow() {
    return low > 0;
  }

  public boolean hasHigh() {
    return Double.isFinite(high);
  }

  /** From two or more independent samples, around a value that stands for all of them. */
  public static Estimate around(double value, double[] samples) {
    int n = samples.length;
    double variance =
        Arrays.stream(samples).map(sample -> (sample - value) * (sample - value)).sum() / (n - 1);
    double margin =
        new TDistribution(n - 1).inverseCumulativeProbability(0.975) * Math.sqrt(variance / n);
    return new Estimate(value, Math.max(0, value - margin), value + margin);
  }
}

package dev.headroom.stats;

import java.util.Arrays;
import org.hipparchus.distribution.continuous.TDistribution;

/** A figure that cannot be negative, with its 95% confidence interval. */
public record Estimate(double value, double low, double high) {

  /** From two or more independent samples, around a value that stands for all of them. */
  public static Estimate around(double value, double[] samples) {
    return around(value, samples, 1);
  }

  static Estimate around(double value, double[] samples, double varianceFactor) {
    int n = samples.length;
    double variance =
        Arrays.stream(samples).map(sample -> (sample - value) * (sample - value)).sum() / (n - 1);
    double margin =
        new TDistribution(n - 1).inverseCumulativeProbability(0.975)
            * Math.sqrt(variance * varianceFactor / n);
    return new Estimate(value, Math.max(0, value - margin), value + margin);
  }
}

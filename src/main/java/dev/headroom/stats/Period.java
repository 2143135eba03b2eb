package dev.headroom.stats;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;

/** Finds the time after which a server's slow phases repeat, by autocorrelation. */
public final class Period {
  private static final int MOST_POINTS = 512;

  private Period() {}

  /** In seconds, from the time that a transaction takes in the database. It must fit in twice. */
  public static OptionalDouble of(List<MeasuredSecond> seconds) {
    int width = IntMath.divide(seconds.size(), MOST_POINTS, RoundingMode.CEILING);
    double[] points =
        Lists.partition(seconds, width).stream().mapToDouble(Period::logServiceTime).toArray();
    double mean = Arrays.stream(points).filter(Double::isFinite).average().orElse(0);
    Arrays.setAll(points, i -> Double.isFinite(points[i]) ? points[i] - mean : 0);
    double[] alike =
        IntStream.range(0, points.length / 2)
            .mapToDouble(lag -> correlation(points, lag))
            .toArray();
    int dip =
        IntStream.range(0, alike.length)
            .filter(lag -> alike[lag] <= 0)
            .findFirst()
            .orElse(alike.length);
    // Bartlett's formula: noise with a long memory often looks like itself again.
    double memory = 2 * Arrays.stream(alike, 0, dip).map(r -> r * r).sum() - 1;
    double least =
        Math.max(BatchMeans.ALIKE, Math.tanh(Share.chanceSpread(2 * memory / points.length)));
    return IntStream.range(dip, alike.length - 1)
        .filter(lag -> alike[lag] > least)
        .filter(
            lag ->
                alike[lag]
                    == StatUtils.max(
                        alike, lag - dip, Math.min(2 * dip + 1, alike.length - lag + dip)))
        .mapToDouble(lag -> (double) lag * width)
        .findFirst();
  }

  private static double logServiceTime(List<MeasuredSecond> seconds) {
    return Math.log(
        seconds.stream().mapToDouble(MeasuredSecond::worked).sum()
            / seconds.stream().mapToDouble(MeasuredSecond::timed).sum());
  }

  private static double correlation(double[] points, int lag) {
    double together = 0;
    double apart = 0;
    for (int i = lag; i < points.length; i++) {
      together += points[i] * points[i - lag];
      apart += (points[i] * points[i] + points[i - lag] * points[i - lag]) / 2;
    }
    return apart == 0 ? 0 : together / apart;
  }
}

package dev.headroom.search.hold;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.stats.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * A trace in batches, and how much its knee depends on each (the jackknife). Batches of whole
 * cycles differ only as the next run's cycles will.
 */
final class Jackknife {
  /** Long batches take in slow changes of speed. */
  static final int FEW = 8;

  /** Short batches are less often alike by luck. */
  static final int MANY = 20;

  private static final double MAX_CORRELATION = 0.7;

  /** A hold that ends once its interval is narrow tends to end when that is narrow by luck. */
  private static final double FOR_REPEATED_LOOKS = 1.2;

  private static final double TREND_SIGNIFICANCE = 0.02;
  private static final int FEWEST_FOR_TREND = 4;

  /** The knee that each batch stands for. */
  private final double[] values;

  /** The knee of each batch by itself. */
  private final double[] own;

  /** There must be two or more units, which stay whole. */
  Jackknife(ExcessSeries trace, List<ExcessSeries> units, int most) {
    int count = Math.min(most, units.size());
    double knee = trace.knee();
    values = new double[count];
    own = new double[count];
    for (int batch = 0; batch < count; batch++) {
      List<ExcessSeries> inside = new ArrayList<>();
      List<ExcessSeries> outside = new ArrayList<>();
      for (int unit = 0; unit < units.size(); unit++) {
        ((long) unit * count / units.size() == batch ? inside : outside).add(units.get(unit));
      }
      ExcessSeries others = trace.join(outside);
      double left = (double) others.seconds() / (trace.seconds() - others.seconds());
      values[batch] = knee + left * (knee - others.knee());
      own[batch] = trace.join(inside).knee();
    }
  }

  /** Half of the 95% interval, widened for the correlation between neighbours. */
  double margin() {
    int count = values.length;
    double correlation =
        Math.max(0, Math.min(MAX_CORRELATION, Series.neighbourCorrelation(values)));
    return FOR_REPEATED_LOOKS
        * new TDistribution(count - 1).inverseCumulativeProbability(0.975)
        * Math.sqrt(StatUtils.variance(values) / count * (1 + correlation) / (1 - correlation));
  }

  /** The standard deviation of the batches' own knees. */
  double spread() {
    return Math.sqrt(StatUtils.variance(own));
  }

  /**
   * The change from the first batch to the last, or zero where chance explains it. An open queue's
   * knee depends on its slowest batch alone, so the others' trend shows only in their own knees.
   */
  double trend(LoadModel by) {
    double[] knees = by.boundsQueue() ? values : own;
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, knees.length).forEach(i -> line.addData(i, knees[i]));
    return knees.length >= FEWEST_FOR_TREND && line.getSignificance() < TREND_SIGNIFICANCE
        ? line.getSlope() * (knees.length - 1)
        : 0;
  }
}

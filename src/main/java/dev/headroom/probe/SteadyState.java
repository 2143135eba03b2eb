package dev.headroom.probe;

import dev.headroom.config.model.ProbePlan;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.regression.SimpleRegression;

/** Whether a series of rounds has stopped changing. Pure. */
final class SteadyState {
  private static final double WIDEST_RANGE = 0.2;
  private static final double STEEPEST_TREND = 0.1;

  private SteadyState() {}

  /** Both bounds are shares of the mean of the last rounds. */
  static boolean reached(List<Double> rounds) {
    int window = ProbePlan.SETTLING_ROUNDS;
    if (rounds.size() < window) {
      return false;
    }
    List<Double> last = rounds.subList(rounds.size() - window, rounds.size());
    SimpleRegression trend = new SimpleRegression();
    IntStream.range(0, window).forEach(round -> trend.addData(round, last.get(round)));
    double mean = last.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    return mean > 0
        && Collections.max(last) - Collections.min(last) <= WIDEST_RANGE * mean
        && Math.abs(trend.getSlope()) * (window - 1) <= STEEPEST_TREND * mean;
  }
}

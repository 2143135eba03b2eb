package dev.headroom.estimator;

import dev.headroom.stats.BatchMeans;
import dev.headroom.stats.Roots;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;

/**
 * The part of a constraint that no queue for connections explains, such as the time in the database
 * or its errors. No model tells how that grows with the load, so it is measured: share = a ×
 * load^b, by Poisson regression over the seconds near the latest loads. Loads are logarithms here.
 *
 * @param centre the load at which the fit is best known
 * @param share of the allowance, at the centre
 * @param exponent b, which is never negative
 * @param exponentMargin half of its 95% interval
 * @param residuals each second's amount less its fit; zero for a second that was not near
 */
@SuppressWarnings("ArrayRecordComponent") // It never leaves the estimator.
record PowerLaw(
    double centre, double share, double exponent, double exponentMargin, double[] residuals) {
  private static final double STEEPEST = 200;

  static PowerLaw fit(
      double[] loads, double[] amounts, double[] allowed, double latest, int batches) {
    double usual = StatUtils.mean(loads, loads.length / 2, loads.length - loads.length / 2);
    int[] near =
        IntStream.range(0, loads.length)
            .filter(
                t ->
                    Math.min(Math.abs(loads[t] - latest), Math.abs(loads[t] - usual))
                        <= Estimator.NEAR)
            .filter(t -> allowed[t] > 0)
            .toArray();
    double total = Arrays.stream(near).mapToDouble(t -> amounts[t]).sum();
    double[] residuals = new double[loads.length];
    if (total == 0) {
      return new PowerLaw(latest, 0, 0, 0, residuals);
    }
    double centre = Arrays.stream(near).mapToDouble(t -> amounts[t] * loads[t]).sum() / total;
    Map<Double, Double> allowedAt = new TreeMap<>();
    Arrays.stream(near).forEach(t -> allowedAt.merge(loads[t] - centre, allowed[t], Double::sum));
    // At the most likely exponent, the fitted amounts have the same mean load as the measured ones.
    double exponent =
        allowedAt.size() == 1
            ? 0
            : STEEPEST * Roots.above(part -> moment(allowedAt, STEEPEST * part, 1), 0, 1).orElse(1);
    double share = total / moment(allowedAt, exponent, 0);
    double[] scores = new double[loads.length];
    for (int t : near) {
      residuals[t] = amounts[t] - allowed[t] * share * Math.exp(exponent * (loads[t] - centre));
      scores[t] = residuals[t] * (loads[t] - centre);
    }
    double information = share * moment(allowedAt, exponent, 2) / loads.length;
    // The load changes sides from window to window, so the scores have a short memory.
    return new PowerLaw(
        centre,
        share,
        exponent,
        allowedAt.size() == 1
            ? 0
            : BatchMeans.margin(BatchMeans.of(scores, 2 * batches)) / information,
        residuals);
  }

  private static double moment(Map<Double, Double> allowedAt, double exponent, int order) {
    return allowedAt.entrySet().stream()
        .mapToDouble(
            at -> at.getValue() * Math.exp(exponent * at.getKey()) * Math.pow(at.getKey(), order))
        .sum();
  }

  double shareAt(double load) {
    return share * Math.exp(exponent * (load - centre));
  }

  /** How much lower two loads must be, so far to each side, to have the share of their middle. */
  double lowering(double spread) {
    return exponent == 0 ? 0 : Math.log(Math.cosh(exponent * spread)) / exponent;
  }

  /**
   * The highest share at a load, or with a side of -1 the lowest, that the exponent's error allows.
   */
  double extremeAt(double load, int side) {
    double other = exponent + side * Math.signum(load - centre) * exponentMargin;
    return share * Math.exp(Math.max(0, Math.min(STEEPEST, other)) * (load - centre));
  }
}

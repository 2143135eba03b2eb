package dev.headroom.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * The one test for a change: whether the start of a series differs from its end by more than its
 * noise explains. It fits a sudden change at every point, and one that dies away at every speed,
 * and sets the best fit against the error that {@link BatchMeans} gives for what is left.
 *
 * @param end the first batch that is after the change; the length if the change goes on
 * @param size the level at the end less that at the start
 * @param margin half of the 95% interval of the size, for a fit that was chosen in advance
 * @param correlation of neighbouring levels
 */
public record ChangePoint(int end, double size, double margin, double correlation) {
  /** A server that changes by less than this logarithm may well change back. */
  public static final double LARGE = 0.15;

  /** So many margins are needed, since the best of many fits is tested, and after every window. */
  private static final double SIGNIFICANT = 1.5;

  /** A change between two levels would fit exactly, and leave nothing to tell its noise by. */
  static final int FEWEST = 3;

  /** After so many time constants, 2% of a change are left. */
  private static final int TIME_CONSTANTS = 4;

  @SuppressWarnings("ArrayRecordComponent") // No two are ever compared.
  private record Fit(int end, double[] shape, SimpleRegression line) {
    static Fit of(double[] levels, int end, IntToDoubleFunction shape) {
      Fit fit =
          new Fit(
              end,
              IntStream.range(0, levels.length).mapToDouble(shape).toArray(),
              new SimpleRegression());
      IntStream.range(0, levels.length).forEach(i -> fit.line.addData(fit.shape[i], levels[i]));
      return fit;
    }
  }

  public static ChangePoint find(double[] levels) {
    int n = levels.length;
    if (n < FEWEST) {
      return new ChangePoint(0, 0, Double.POSITIVE_INFINITY, 0);
    }
    Stream<Fit> sudden =
        IntStream.range(1, n).mapToObj(end -> Fit.of(levels, end, i -> i < end ? 0 : 1));
    Stream<Fit> gradual =
        IntStream.iterate(2, end -> end < n * n, end -> end < n ? end + 1 : 2 * end)
            .mapToObj(
                end -> Fit.of(levels, end, i -> -Math.expm1((double) -TIME_CONSTANTS * i / end)));
    Fit best =
        Stream.concat(sudden, gradual)
            .min(Comparator.comparingDouble(fit -> fit.line.getSumSquaredErrors()))
            .orElseThrow();
    double[] residuals = new double[n];
    Arrays.setAll(residuals, i -> levels[i] - best.line.predict(best.shape[i]));
    double margin = BatchMeans.margin(residuals) * Math.sqrt(n / best.line.getXSumSquares());
    double span = best.shape[n - 1];
    return new ChangePoint(
        Math.min(n, best.end),
        best.line.getSlope() * span,
        margin * span,
        BatchMeans.neighbourCorrelation(levels));
  }

  /** Whether a change of more than some size is too likely to end a hold on. */
  public boolean isSuspected(double trivial) {
    return Math.abs(size) > trivial && (Math.abs(size) > margin || correlation > BatchMeans.ALIKE);
  }

  public boolean isSignificant() {
    return Math.abs(size) > SIGNIFICANT * margin;
  }
}

package dev.headroom.stats;

import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.solvers.BrentSolver;

/** Finds where a function first changes its sign, on the way out from a point. */
public final class Roots {
  private static final double ACCURACY = 1e-4;

  private Roots() {}

  /** The first point above the start, up to an end, at which the function is no longer negative. */
  public static OptionalDouble above(DoubleUnaryOperator function, double start, double end) {
    double near = start;
    double value = function.applyAsDouble(start);
    for (double step = 50 * ACCURACY; value < 0 && near < end; step *= 3) {
      double far = Math.min(end, near + step);
      value = function.applyAsDouble(far);
      if (value >= 0) {
        return OptionalDouble.of(
            new BrentSolver(ACCURACY).solve(200, function::applyAsDouble, near, far));
      }
      near = far;
    }
    return value >= 0 ? OptionalDouble.of(start) : OptionalDouble.empty();
  }

  /** The first point below the start, down to an end, at which it is no longer positive. */
  public static OptionalDouble below(DoubleUnaryOperator function, double start, double end) {
    return above(x -> -function.applyAsDouble(-x), -start, -end).stream().map(x -> -x).findFirst();
  }

  /**
   * The root of a rising function that is nearest to the start; failing that, the end of the reach.
   */
  public static double near(DoubleUnaryOperator function, double start, double reach) {
    return function.applyAsDouble(start) < 0
        ? above(function, start, start + reach).orElse(start + reach)
        : below(function, start, start - reach).orElse(start - reach);
  }
}

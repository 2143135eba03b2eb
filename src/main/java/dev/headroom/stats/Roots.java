package dev.headroom.stats;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;

/** Finds where a function first changes its sign, on the way out from a point. */
public final class Roots {
  private static final double ACCURACY = 1e-4;

  private Roots() {}

  /** The first point above the start, up to an end, at which the function is no longer negative. */
  public static OptionalDouble above(DoubleUnaryOperator function, double start, double end) {
    UnivariateFunction known = remembering(function)::applyAsDouble;
    double near = start;
    for (double step = 50 * ACCURACY; known.value(near) < 0 && near < end; step *= 3) {
      double far = Math.min(end, near + step);
      if (known.value(far) >= 0) {
        double way = known.value(near) / (known.value(near) - known.value(far));
        double guess = near + (far - near) * (way > 0.01 && way < 0.99 ? way : 0.5);
        return OptionalDouble.of(new BrentSolver(ACCURACY).solve(200, known, near, far, guess));
      }
      near = far;
    }
    return known.value(near) >= 0 ? OptionalDouble.of(start) : OptionalDouble.empty();
  }

  /** The first point below the start, down to an end, at which it is no longer positive. */
  public static OptionalDouble below(DoubleUnaryOperator function, double start, double end) {
    return above(x -> -function.applyAsDouble(-x), -start, -end).stream().map(x -> -x).findFirst();
  }

  /**
   * The root of a rising function that is nearest to the start; failing that, the end of the reach.
   */
  public static double near(DoubleUnaryOperator function, double start, double reach) {
    DoubleUnaryOperator known = remembering(function);
    return known.applyAsDouble(start) < 0
        ? above(known, start, start + reach).orElse(start + reach)
        : below(known, start, start - reach).orElse(start - reach);
  }

  /** Each value may cost a replay of hours. */
  private static DoubleUnaryOperator remembering(DoubleUnaryOperator function) {
    Map<Double, Double> values = new HashMap<>();
    return x -> values.computeIfAbsent(x, function::applyAsDouble);
  }
}

package dev.headroom.search.steps;

import dev.headroom.config.model.Ramp;
import dev.headroom.estimator.Estimator;
import dev.headroom.result.step.Verdict;
import java.util.Optional;
import java.util.OptionalDouble;

/** Chooses steps until one is over the limit: the listed ones, or ever larger ones. */
public record Climb(Ramp ramp, Curve curve) {
  public static final double STRIDE = 3;

  /** Steps beyond the listed ones. Without a bound, a changing server would never end them. */
  public static final int MAX_STEPS = 40;

  public OptionalDouble next() {
    return ramp.listed().isEmpty() ? grow() : nextListed();
  }

  private OptionalDouble nextListed() {
    int inARow = 0;
    for (double load : ramp.listed()) {
      Optional<StepsAtLoad> level = curve.at(load);
      if (level.isEmpty()) {
        return OptionalDouble.of(load);
      }
      inARow = level.get().is(Verdict.OVER) || level.get().is(Verdict.INVALID) ? inARow + 1 : 0;
      if (inARow == ramp.stopAfter().orElse(Integer.MAX_VALUE) && load > curve.lowLoad()) {
        break;
      }
    }
    return OptionalDouble.empty();
  }

  private OptionalDouble grow() {
    if (curve.all().isEmpty() || curve.high().isPresent()) {
      return curve.all().isEmpty() ? OptionalDouble.of(ramp.start()) : OptionalDouble.empty();
    }
    double tooMuch =
        curve
            .loads(Verdict.INVALID)
            .filter(load -> load > curve.lowLoad())
            .findFirst()
            .orElse(Double.POSITIVE_INFINITY);
    double top =
        curve.all().stream()
            .mapToDouble(StepsAtLoad::load)
            .filter(load -> load < tooMuch)
            .max()
            .orElse(Double.NaN);
    // Beneath a load that the generator cannot carry, it halves the gap.
    double load =
        ramp.by()
            .floor(
                Double.isInfinite(tooMuch)
                    ? Math.min(ramp.to(), top * STRIDE)
                    : Math.sqrt(top * tooMuch));
    return load > top && Math.log(tooMuch / top) > Estimator.NEAR
        ? OptionalDouble.of(load)
        : OptionalDouble.empty();
  }
}

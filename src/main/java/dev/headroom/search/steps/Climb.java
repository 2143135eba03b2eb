package dev.headroom.search.steps;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.step.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;

/** Chooses steps until one is over the limit: the listed ones, or ever larger ones. */
public record Climb(Ramp ramp, CutoffInterpolator knee) {
  private static final double LEAST_STRIDE = 2;
  private static final double MOST_STRIDE = 8;
  private static final MathContext TWO_DIGITS = new MathContext(2);

  /** Beneath a load that the generator cannot carry, a gap this small is not worth another step. */
  private static final double CLOSE_TO_CEILING = 1.25;

  public OptionalDouble next(Curve curve) {
    return ramp.listed().isEmpty() ? grow(curve) : nextListed(curve);
  }

  private OptionalDouble nextListed(Curve curve) {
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

  private OptionalDouble grow(Curve curve) {
    if (curve.all().isEmpty()) {
      return OptionalDouble.of(ramp.start());
    }
    if (curve.high().isPresent()) {
      return OptionalDouble.empty();
    }
    Optional<StepsAtLoad> ceiling =
        curve.inside().stream().filter(level -> level.is(Verdict.INVALID)).findFirst();
    StepsAtLoad top =
        curve.all().stream()
            .filter(level -> ceiling.isEmpty() || level.load() < ceiling.get().load())
            .max(Comparator.comparingDouble(StepsAtLoad::load))
            .orElse(null);
    if (top == null) {
      return OptionalDouble.empty();
    }
    double load;
    if (ceiling.isPresent()) {
      double gap = ceiling.get().load() / top.load();
      load = gap < CLOSE_TO_CEILING ? top.load() : ramp.by().floor(top.load() * Math.sqrt(gap));
    } else {
      // The further the response is from the limit, the further the knee is likely to be.
      double share = top.usable().mapToDouble(knee::share).min().orElse(0);
      double stride = Math.max(LEAST_STRIDE, Math.min(MOST_STRIDE, Math.sqrt(1 / share)));
      load =
          Math.min(
              ramp.to(),
              ramp.by().floor(new BigDecimal(top.load() * stride, TWO_DIGITS).doubleValue()));
    }
    return load > top.load() ? OptionalDouble.of(load) : OptionalDouble.empty();
  }
}

package dev.headroom.search;

import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.Ramp;
import dev.headroom.result.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/** Chooses steps until one is over the limit: the listed ones, or ever larger ones. */
record Climb(Ramp ramp, double limitMs) {
  private static final double LEAST_STRIDE = 2;
  private static final double MOST_STRIDE = 8;
  private static final MathContext TWO_DIGITS = new MathContext(2);

  /** Beneath a load that the generator cannot carry, a gap this small is not worth another step. */
  private static final double CLOSE_TO_CEILING = 1.25;

  OptionalInt next(Curve curve) {
    return ramp.listed().isEmpty() ? grow(curve) : nextListed(curve);
  }

  private OptionalInt nextListed(Curve curve) {
    int inARow = 0;
    for (int users : ramp.listed()) {
      Optional<Level> level = curve.at(users);
      if (level.isEmpty()) {
        return OptionalInt.of(users);
      }
      inARow = level.get().is(Verdict.OVER) || level.get().is(Verdict.INVALID) ? inARow + 1 : 0;
      if (inARow == ramp.stopAfter().orElse(Integer.MAX_VALUE) && users > curve.lowUsers()) {
        break;
      }
    }
    return OptionalInt.empty();
  }

  private OptionalInt grow(Curve curve) {
    if (curve.all().isEmpty()) {
      return OptionalInt.of(ramp.start());
    }
    if (curve.high().isPresent()) {
      return OptionalInt.empty();
    }
    Optional<Level> ceiling =
        curve.inside().stream().filter(level -> level.is(Verdict.INVALID)).findFirst();
    Level top =
        curve.all().stream()
            .filter(level -> ceiling.isEmpty() || level.users() < ceiling.get().users())
            .max(Comparator.comparingInt(Level::users))
            .orElse(null);
    if (top == null) {
      return OptionalInt.empty();
    }
    int users;
    if (ceiling.isPresent()) {
      double gap = (double) ceiling.get().users() / top.users();
      users = gap < CLOSE_TO_CEILING ? top.users() : (int) (top.users() * Math.sqrt(gap));
    } else {
      // The further the response is from the limit, the further the knee is likely to be.
      double responseMs =
          top.usable().mapToDouble(step -> requireNonNull(step.judgedMs())).min().orElse(0);
      double stride =
          Math.max(LEAST_STRIDE, Math.min(MOST_STRIDE, Math.sqrt(limitMs / responseMs)));
      users = Math.min(ramp.to(), new BigDecimal(top.users() * stride, TWO_DIGITS).intValue());
    }
    return users > top.users() ? OptionalInt.of(users) : OptionalInt.empty();
  }
}

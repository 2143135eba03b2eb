package dev.headroom.analysis.compare;

import dev.headroom.stats.Estimate;

/** How a backend's figure has changed since earlier runs. */
public record Change(String backend, TrackedFigure figure, Basis basis, Difference difference) {
  public enum Basis {
    ONE_RUN,
    RECENT_RUNS,
    FIRST_RUNS
  }

  /** Fractions by which the figure is worse than before; negative where it is better. */
  public record Loss(double least, double most) {}

  public boolean isWorse() {
    return figure.higherIsWorse() ? difference.higher() : difference.lower();
  }

  /** The loss that the intervals allow. */
  public Loss possible() {
    return loss(difference.low(), difference.high());
  }

  /** The loss by the estimates; where one is known only by its bounds, by those. */
  public Loss estimated() {
    if (difference.exact()) {
      return loss(difference.ratio(), difference.ratio());
    }
    if (difference.tested() != null) {
      return possible();
    }
    Estimate base = narrowed(difference.base());
    Estimate now = narrowed(difference.other());
    return loss(now.low() / base.high(), now.high() / base.low());
  }

  private static Estimate narrowed(Estimate known) {
    return known.exact() ? Estimate.between(known.value(), known.value()) : known;
  }

  private Loss loss(double low, double high) {
    return figure.higherIsWorse() ? new Loss(low - 1, high - 1) : new Loss(1 - high, 1 - low);
  }
}

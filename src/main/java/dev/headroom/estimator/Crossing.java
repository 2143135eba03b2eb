package dev.headroom.estimator;

import dev.headroom.stats.Estimate;

/**
 * The load at which one constraint is just met.
 *
 * @param load with its 95% interval. An end that the seconds cannot place is 0 or infinite
 * @param next the load that would tell most if it were held now
 * @param spread how far to each side of that to hold, as a logarithm, to measure the slope
 * @param backlog the wait, in seconds, that the estimate would have left at the end
 */
public record Crossing(
    Constraint constraint, Estimate load, double next, double spread, double backlog) {
  /** Whether failures set in at once, so that the interval is the gap between two held loads. */
  public boolean isAbrupt() {
    return Double.isNaN(spread);
  }

  public Crossing downTo(double low) {
    return new Crossing(
        constraint, new Estimate(load.value(), low, load.high()), next, spread, backlog);
  }
}

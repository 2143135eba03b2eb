package dev.headroom.stats;

import org.apache.commons.math3.distribution.BinomialDistribution;

/** How often something happened, out of the chances that it had. */
public record Share(long hits, long chances) {
  public static final Share NONE = new Share(0, 0);

  /** A run checks many shares, so chance alone must almost never reach this. */
  private static final double SURPRISE = 1e-5;

  /** Whether luck cannot explain the distance from the expected share, given the sample's size. */
  public boolean contradicts(double expected) {
    int trials = (int) Math.min(chances, Integer.MAX_VALUE);
    int seen = (int) Math.round((double) hits * trials / Math.max(1, chances));
    BinomialDistribution luck = new BinomialDistribution(null, trials, expected);
    return Math.min(luck.cumulativeProbability(seen), 1 - luck.cumulativeProbability(seen - 1))
        < SURPRISE;
  }
}

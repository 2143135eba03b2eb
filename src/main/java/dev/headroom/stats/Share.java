package dev.headroom.stats;

import org.hipparchus.distribution.discrete.BinomialDistribution;

/** How often something happened, out of the chances that it had. */
public record Share(long hits, long chances) {
  public static final Share NONE = new Share(0, 0);

  /** A run checks many shares, so chance alone must almost never reach this. */
  private static final double SURPRISE = 1e-5;

  /** Whether luck cannot explain the distance from the expected share, given the sample's size. */
  public boolean contradicts(double expected) {
    return Math.min(
            chanceOfSoMany(expected),
            new Share(chances - hits, chances).chanceOfSoMany(1 - expected))
        < SURPRISE;
  }

  /** The chance of this many hits or more, if the true share is the expected one. */
  public double chanceOfSoMany(double expected) {
    int trials = (int) Math.min(chances, Integer.MAX_VALUE);
    int seen = (int) Math.round(value() * trials);
    return 1 - new BinomialDistribution(trials, expected).cumulativeProbability(seen - 1);
  }

  /** Zero where there was no chance. */
  public double value() {
    return (double) hits / Math.max(1, chances);
  }

  public Share plus(Share other) {
    return new Share(hits + other.hits, chances + other.chances);
  }
}

package dev.headroom.search.hold;

import java.util.Arrays;
import java.util.List;

/**
 * Windows of the hold run a little above and below the knee in turn. That tests the replay, which
 * overrates the effect of load where something other than a full server sets the response.
 */
final class Dither {
  private static final double LEAST = 0.015;
  private static final double MOST = 0.1;
  private static final int FEWEST_PAIRS = 4;
  private static final double STANDARD_ERRORS = 3;

  /** A slope with a smaller error need not be so many errors away. */
  private static final double PRECISE = 0.25;

  /** A slope that may be this close to the replay's is taken for it. */
  private static final double CLOSE = 0.7;

  private static final double MOST_INVERSE_SLOPE = 300;

  private Dither() {}

  /** The logarithm to add to the load of the window with this number. */
  static double offset(int window, double inverseSlope) {
    return side(window) * Math.min(MOST, LEAST * Math.sqrt(inverseSlope));
  }

  /** The Thue-Morse sequence: each pair has both sides, and no cycle can fall in step with it. */
  private static int side(int window) {
    return Integer.bitCount(window) % 2 == 0 ? -1 : 1;
  }

  /**
   * The inverse of the slope b = Σ Δ(load - knee) / Σ Δload, over pairs of windows (a ratio
   * estimator). If the replay is right, b is 1: a window that has 1% more users is 1% further from
   * its knee.
   */
  static double inverseSlope(ExcessSeries trace) {
    List<List<ExcessSeries>> pairs =
        trace.split(slice -> slice.window / 2).stream()
            .map(pair -> pair.split(slice -> side(slice.window)))
            .filter(sides -> sides.size() == 2)
            .toList();
    double[] added =
        pairs.stream()
            .mapToDouble(pair -> pair.get(1).meanLoad() - pair.get(0).meanLoad())
            .toArray();
    double[] seen =
        pairs.stream()
            .mapToDouble(pair -> beyondKnee(pair.get(1)) - beyondKnee(pair.get(0)))
            .toArray();
    double total = Arrays.stream(added).sum();
    if (pairs.size() < FEWEST_PAIRS || total < LEAST * pairs.size()) {
      return 1;
    }
    double slope = Arrays.stream(seen).sum() / total;
    double squares = 0;
    for (int i = 0; i < added.length; i++) {
      squares += Math.pow(seen[i] - slope * added[i], 2);
    }
    double error = Math.sqrt(squares * pairs.size() / (pairs.size() - 1)) / total;
    return slope + (error < PRECISE ? 1 : STANDARD_ERRORS) * error > CLOSE
        ? 1
        : Math.min(MOST_INVERSE_SLOPE, 1 / Math.max(slope - error, error / 2));
  }

  private static double beyondKnee(ExcessSeries window) {
    return window.meanLoad() - window.knee();
  }
}

package dev.headroom.search.hold;

import dev.headroom.stats.BatchMeans;
import dev.headroom.stats.ChangePoint;
import dev.headroom.stats.MeasuredSecond;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * The part of a hold that is evidence for its cutoff: all of it, or what came after a change.
 *
 * @param seconds since the last change that has lasted
 * @param recent the seconds that show the server as it is now
 * @param drift the change within {@code seconds}, as a logarithm
 * @param isRising whether a rise has yet to end, or to last
 */
record SteadyPart(
    List<MeasuredSecond> seconds,
    List<MeasuredSecond> recent,
    ChangePoint drift,
    boolean isRising) {

  /**
   * What came before a large fall is left out at once. A slower start may be a slow phase that will
   * return, so it is left out only when the rest has lasted, or is the larger part.
   *
   * @param levels gives the crossing of each batch of some seconds
   */
  static SteadyPart of(
      List<MeasuredSecond> seconds,
      Function<List<MeasuredSecond>, double[]> levels,
      Duration lasting) {
    return of(seconds, levels, lasting, false);
  }

  /** After a large change, {@code isLater} lets what is left of it be cut off too. */
  private static SteadyPart of(
      List<MeasuredSecond> seconds,
      Function<List<MeasuredSecond>, double[]> levels,
      Duration lasting,
      boolean isLater) {
    double[] batches = levels.apply(seconds);
    ChangePoint change = ChangePoint.find(batches);
    if (!change.isSignificant() || (change.size() < 0 && change.size() > -ChangePoint.LARGE)) {
      return new SteadyPart(seconds, seconds, change, false);
    }
    boolean goesOn = change.end() == batches.length;
    int start =
        goesOn
            ? seconds.size() / 2
            : BatchMeans.start(change.end(), batches.length, seconds.size());
    SteadyPart after = of(seconds.subList(start, seconds.size()), levels, lasting, true);
    boolean lasted = seconds.size() - start >= Math.min(lasting.toSeconds(), start);
    // The first load was the knee of a server that was colder still.
    double rise =
        Math.max(change.size(), batches[0] + change.size() - Math.log(seconds.get(0).load()));
    if (change.size() < 0 || (lasted && (rise >= ChangePoint.LARGE || isLater))) {
      return new SteadyPart(
          after.seconds,
          after.recent,
          after.drift,
          after.isRising || (goesOn && change.size() > 0));
    }
    return new SteadyPart(seconds, after.recent, change, rise >= ChangePoint.LARGE);
  }
}

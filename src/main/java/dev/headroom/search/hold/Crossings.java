package dev.headroom.search.hold;

import com.google.common.math.LongMath;
import dev.headroom.estimator.Clients;
import dev.headroom.estimator.Constraint;
import dev.headroom.estimator.Crossing;
import dev.headroom.estimator.Estimator;
import dev.headroom.result.step.Hold;
import dev.headroom.stats.Estimate;
import dev.headroom.stats.MeasuredSecond;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Asks the estimator about every constraint of a hold, over whole cycles where those are known. */
record Crossings(Clients clients, List<Constraint> constraints, Optional<Hold.Cycle> cycle) {
  /** Shorter batches would miss more of a server's slow changes, and fewer would tell less. */
  static final int BATCHES = 16;

  /**
   * Each batch's own crossing, for the limit that breaks first. There are none for errors, which
   * are too few in a batch, or where every load was far below the crossing.
   */
  double[] levels(List<MeasuredSecond> seconds, int batches) {
    Estimator first =
        constraints.stream()
            .map(constraint -> new Estimator(seconds, clients, constraint, batches))
            .min(Comparator.comparingDouble(Estimator::load))
            .orElseThrow();
    double highest = seconds.stream().mapToDouble(MeasuredSecond::load).max().orElseThrow();
    boolean near = Math.log(first.load() / highest) < 2 * Estimator.NEAR;
    return near && first.constraint() instanceof Constraint.Response
        ? first.levels()
        : new double[0];
  }

  /** The constraint that breaks first, with room for any other that may be as near. */
  Crossing first(List<MeasuredSecond> seconds) {
    List<Crossing> all = constraints.stream().map(each -> of(each, seconds)).toList();
    Crossing first = Collections.min(all, Comparator.comparingDouble(each -> each.load().value()));
    return first.downTo(
        all.stream()
            .map(Crossing::load)
            .filter(other -> other.hasHigh() || other.equals(first.load()))
            .mapToDouble(Estimate::low)
            .min()
            .orElseThrow());
  }

  /**
   * Batches of whole cycles differ only as the next run's cycles will. Two are too few to compare,
   * and a few tell the error only roughly. So unless the load itself has shown the cycle, the usual
   * batches count if they differ less.
   */
  Crossing of(Constraint constraint, List<MeasuredSecond> seconds) {
    long cycles = cycles(seconds);
    LongFunction<Crossing> in =
        batches ->
            new Estimator(inWholeCycles(seconds), clients, constraint, (int) batches).crossing();
    if (cycles <= 2) {
      return in.apply(BATCHES);
    }
    Crossing whole = in.apply(cycles / cyclesInABatch(cycles));
    return cycle.orElseThrow().source() == Hold.Cycle.Source.THROUGHPUT
        ? whole
        : Collections.min(
            List.of(whole, in.apply(BATCHES)),
            Comparator.comparingDouble(each -> each.load().high() - each.load().low()));
  }

  /** What is left over is at the start. */
  List<MeasuredSecond> inWholeCycles(List<MeasuredSecond> seconds) {
    long cycles = cycles(seconds);
    if (cycles == 0) {
      return seconds;
    }
    double length = (cycles - cycles % cyclesInABatch(cycles)) * cycle.orElseThrow().seconds();
    return seconds.subList(seconds.size() - (int) length, seconds.size());
  }

  private long cycles(List<MeasuredSecond> seconds) {
    return cycle.map(known -> (long) (seconds.size() / known.seconds())).orElse(0L);
  }

  private static long cyclesInABatch(long cycles) {
    return LongMath.divide(cycles, BATCHES, RoundingMode.CEILING);
  }
}

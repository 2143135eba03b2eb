package dev.headroom.search;

import dev.headroom.config.model.LoadUnit;
import dev.headroom.result.Hold.Cycle;
import dev.headroom.result.Step;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * The sustained knee, from the part of a hold that is evidence for it. Loads are logarithms.
 *
 * @param settled the hold without its start, if the load or the server was still changing there
 * @param measured the whole cycles at the end of that
 * @param margin half of the 95% interval
 * @param least the lower end of that interval, which may be further away
 * @param trend how far the knee was still moving, if it was
 */
record Sustained(
    Trace settled, Trace measured, double knee, double margin, double least, double trend) {
  /** A window this far from the knee only steered towards it. */
  private static final double OFF_THE_KNEE = 0.12;

  /** The replay is taken to be this far wrong about the way from the load to the knee. */
  private static final double REPLAY_ERROR = 0.5;

  /** The replay's own steps are as large. */
  private static final double LEAST_MARGIN = 0.005;

  /**
   * An open queue fails in its slowest phase, and one that wanders may have a slower one than was
   * seen.
   */
  private static final double MOST_UNSEEN = 0.05;

  private static final double LEAST_TREND = 0.005;

  /** With fewer cycles, Student's interval is wider than one that ignores them. */
  private static final int ENOUGH_CYCLES = 4;

  /** A cycle with less of its time measured is left out. */
  private static final double WHOLE = 0.8;

  /**
   * At most the first half is left out, so that a slow phase is not forgotten before its return.
   *
   * @param trendsShow false early in a hold, when any slow phase looks like a trend
   */
  static Sustained of(Trace trace, Optional<Cycle> cycle, boolean trendsShow, LoadUnit by) {
    long half = trace.secondAt(0.5);
    Sustained sustained = over(trace.from(Math.min(arrival(trace), half)), cycle, by);
    for (long start : List.of(trace.secondAt(0.25), half)) {
      if (trendsShow && sustained.trend != 0 && start > sustained.settled.start()) {
        sustained = over(trace.from(start), cycle, by);
      }
    }
    return sustained;
  }

  /**
   * When the load had reached the knee. Windows of the first climb tell nothing of it. Others that
   * were off it are still fair evidence, which a short hold cannot spare.
   */
  private static long arrival(Trace trace) {
    DoubleSummaryStatistics loads =
        trace.slices().stream().mapToDouble(slice -> slice.load).summaryStatistics();
    // A knee outside the range is never reached.
    double knee =
        Math.max(loads.getMin(), Math.min(loads.getMax(), trace.from(trace.secondAt(0.25)).knee()));
    double allowed = OFF_THE_KNEE + Math.abs(Dither.offset(0, trace.flatness()));
    long climbed =
        trace.slices().stream()
            .filter(slice -> slice.load > knee - allowed)
            .mapToLong(slice -> slice.second)
            .findFirst()
            .orElse(trace.end());
    long spare = trace.secondAt(1 - (double) HoldLimits.LEAST.toSeconds() / trace.seconds());
    long stayed =
        trace.slices().stream()
            .filter(slice -> Math.abs(slice.load - knee) > allowed)
            .mapToLong(slice -> slice.second + slice.seconds)
            .max()
            .orElse(trace.start());
    return Math.max(climbed, Math.min(stayed, spare));
  }

  private static Sustained over(Trace settled, Optional<Cycle> cycle, LoadUnit by) {
    List<Trace> cycles =
        cycle.map(known -> wholeCycles(settled, known.seconds())).orElse(List.of());
    Trace measured = cycles.isEmpty() ? settled : settled.join(cycles);
    double knee = measured.knee();
    if (measured.slices().size() < 2) {
      return new Sustained(
          settled, measured, knee, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0);
    }
    List<Trace> units =
        cycles.size() >= ENOUGH_CYCLES ? cycles : measured.split(slice -> slice.second);
    Batches batches = new Batches(measured, units, Batches.FEW);
    double margin = Math.max(batches.margin(), new Batches(measured, units, Batches.MANY).margin());
    if (cycles.size() > 1 && cycles.size() < ENOUGH_CYCLES) {
      margin = Math.min(margin, new Batches(measured, cycles, Batches.FEW).margin());
    }
    margin =
        Math.hypot(margin, Math.hypot(LEAST_MARGIN, REPLAY_ERROR * (knee - measured.meanLoad())));
    return new Sustained(
        settled,
        measured,
        knee,
        margin,
        knee
            - Math.hypot(margin, by == LoadUnit.RATE ? Math.min(MOST_UNSEEN, batches.spread()) : 0),
        Math.abs(batches.trend(by)) < LEAST_TREND ? 0 : batches.trend(by));
  }

  /** Those that reach into the measured part. */
  List<Step> windows(History history) {
    return history.validWindows().stream()
        .filter(window -> window.endSecond() > measured.start())
        .toList();
  }

  Sustained downTo(double load) {
    return new Sustained(settled, measured, knee, margin, Math.min(least, load), trend);
  }

  /** Counted back from the end, so that what is left over is at the start. */
  private static List<Trace> wholeCycles(Trace trace, double period) {
    long end = trace.end();
    List<Trace> cycles =
        trace.split(slice -> -(long) ((end - slice.second - slice.seconds / 2.0) / period));
    boolean firstIsCut = cycles.get(0).seconds() < period - cycles.get(0).slices().get(0).seconds;
    return cycles.stream()
        .skip(firstIsCut ? 1 : 0)
        .filter(part -> part.seconds() >= WHOLE * period)
        .toList();
  }
}

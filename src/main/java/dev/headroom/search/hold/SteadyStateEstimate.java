package dev.headroom.search.hold;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.step.Hold.Cycle;
import dev.headroom.result.step.Step;
import dev.headroom.search.steps.History;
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
record SteadyStateEstimate(
    ExcessSeries settled,
    ExcessSeries measured,
    double knee,
    double margin,
    double least,
    double trend) {
  /** A window this far from the knee only steered towards it. */
  private static final double OFF_THE_KNEE = 0.12;

  /** The replay is taken to be this far wrong about the way from the load to the knee. */
  private static final double REPLAY_ERROR = 0.5;

  /** The least margin, which is the spacing of the replay's loads. */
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
  static SteadyStateEstimate of(
      ExcessSeries trace, Optional<Cycle> cycle, boolean trendsShow, LoadModel by) {
    long half = trace.secondAt(0.5);
    SteadyStateEstimate sustained = over(trace.from(Math.min(arrival(trace), half)), cycle, by);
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
  private static long arrival(ExcessSeries trace) {
    DoubleSummaryStatistics loads =
        trace.slices().stream().mapToDouble(slice -> slice.load).summaryStatistics();
    // A knee outside the range is never reached.
    double knee =
        Math.max(loads.getMin(), Math.min(loads.getMax(), trace.from(trace.secondAt(0.25)).knee()));
    double allowed = OFF_THE_KNEE + Math.abs(Dither.offset(0, trace.inverseSlope()));
    long climbed =
        trace.slices().stream()
            .filter(slice -> slice.load > knee - allowed)
            .mapToLong(slice -> slice.second)
            .findFirst()
            .orElse(trace.end());
    long spare = trace.secondAt(1 - (double) HoldDuration.LEAST.toSeconds() / trace.seconds());
    long stayed =
        trace.slices().stream()
            .filter(slice -> Math.abs(slice.load - knee) > allowed)
            .mapToLong(slice -> slice.second + slice.seconds)
            .max()
            .orElse(trace.start());
    return Math.max(climbed, Math.min(stayed, spare));
  }

  private static SteadyStateEstimate over(
      ExcessSeries settled, Optional<Cycle> cycle, LoadModel by) {
    List<ExcessSeries> cycles =
        cycle.map(known -> wholeCycles(settled, known.seconds())).orElse(List.of());
    ExcessSeries measured = cycles.isEmpty() ? settled : settled.join(cycles);
    double knee = measured.knee();
    if (measured.slices().size() < 2) {
      return new SteadyStateEstimate(
          settled, measured, knee, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0);
    }
    List<ExcessSeries> units =
        cycles.size() >= ENOUGH_CYCLES ? cycles : measured.split(slice -> slice.second);
    Jackknife batches = new Jackknife(measured, units, Jackknife.FEW);
    double margin =
        Math.max(batches.margin(), new Jackknife(measured, units, Jackknife.MANY).margin());
    if (cycles.size() > 1 && cycles.size() < ENOUGH_CYCLES) {
      margin = Math.min(margin, new Jackknife(measured, cycles, Jackknife.FEW).margin());
    }
    margin =
        Math.hypot(margin, Math.hypot(LEAST_MARGIN, REPLAY_ERROR * (knee - measured.meanLoad())));
    return new SteadyStateEstimate(
        settled,
        measured,
        knee,
        margin,
        knee - Math.hypot(margin, !by.boundsQueue() ? Math.min(MOST_UNSEEN, batches.spread()) : 0),
        Math.abs(batches.trend(by)) < LEAST_TREND ? 0 : batches.trend(by));
  }

  /** The windows that overlap the measured part. */
  List<Step> windows(History history) {
    return history.validWindows().stream()
        .filter(window -> window.endSecond() > measured.start())
        .toList();
  }

  SteadyStateEstimate downTo(double load) {
    return new SteadyStateEstimate(settled, measured, knee, margin, Math.min(least, load), trend);
  }

  /** Cycles are counted back from the end, so that what is left over is at the start. */
  private static List<ExcessSeries> wholeCycles(ExcessSeries trace, double period) {
    long end = trace.end();
    List<ExcessSeries> cycles =
        trace.split(slice -> -(long) ((end - slice.second - slice.seconds / 2.0) / period));
    boolean firstIsCut = cycles.get(0).seconds() < period - cycles.get(0).slices().get(0).seconds;
    return cycles.stream()
        .skip(firstIsCut ? 1 : 0)
        .filter(part -> part.seconds() >= WHOLE * period)
        .toList();
  }
}

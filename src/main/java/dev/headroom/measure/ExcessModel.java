package dev.headroom.measure;

import com.google.common.primitives.Doubles;
import dev.headroom.config.model.Limit;
import dev.headroom.result.step.HoldWindow;
import dev.headroom.result.step.Rounding;
import dev.headroom.result.step.Step;
import dev.headroom.stats.LoadedSecond;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Works out how far over each limit each second of a hold would have been at a somewhat lower or
 * higher load, so that windows at different loads can be added up. Not thread-safe.
 */
final class ExcessModel {
  /** As multiples of the measured load; closest where the knee of a large system is. */
  private static final double[] LOADS = {
    0.4, 0.55, 0.7, 0.8, 0.88, 0.94, 0.97, 0.985, 0.995, 1, 1.005, 1.015, 1.03, 1.06, 1.12, 1.25,
    1.5
  };

  /** For the sharper knees of arrivals and of percentiles, around where the dither puts them. */
  private static final double[] FINER = {
    0.975, 0.98, 0.9825, 0.9875, 0.99, 1.01, 1.0125, 1.0175, 1.02, 1.025
  };

  /** Arrivals do not slow down with the server, so a window can be much further above the knee. */
  private static final double[] LOWER = {0.15, 0.22, 0.3};

  private static final int SLICES_PER_WINDOW = 30;

  private final StepJudge judge;
  private final FluidQueue queue;
  private final double[] factors;
  private final List<HoldWindow.Slice> slices = new ArrayList<>();

  /** For each limit, at each load. */
  private final double[] excess;

  private double[] loads = {};
  private int sliceLength;
  private int sliceSeconds;
  private long databaseMicros;
  private long timed;

  ExcessModel(StepJudge judge, double pauseSeconds) {
    this.judge = judge;
    this.queue = new FluidQueue(judge.by(), pauseSeconds, judge.rule().shortestMs());
    this.factors =
        !judge.by().boundsQueue()
            ? Doubles.concat(LOADS, FINER, LOWER)
            : Doubles.concat(LOADS, judge.rule().hasPercentile() ? FINER : new double[0]);
    Arrays.sort(factors);
    this.excess = new double[judge.rule().limits().size() * factors.length];
  }

  /** Starts a window. */
  void begin(double load, long seconds, List<Step> earlier) {
    loads = Arrays.stream(factors).map(factor -> factor * load).toArray();
    queue.moveTo(loads, earlier);
    sliceLength = (int) Math.ceil((double) seconds / SLICES_PER_WINDOW);
    clearSlice();
    slices.clear();
  }

  /** Whether the queue is far longer than if the rate had always been this window's. */
  boolean hasForeignBacklog() {
    return queue.hasForeignBacklog(Arrays.binarySearch(factors, 1));
  }

  void drained() {
    queue.drained();
  }

  void add(LoadedSecond second) {
    queue.add(second);
    for (int index = 0; index < judge.rule().limits().size(); index++) {
      Limit limit = judge.rule().limits().get(index);
      Timings judged = judge.judged(limit, second.totals()).response();
      for (int i = 0; i < loads.length && judged.count() > 0; i++) {
        excess[index * loads.length + i] +=
            excess(limit, judged, queue.longerAt(i)) * factors[i] * queue.paceAt(i);
      }
    }
    for (Tally type : second.totals().types()) {
      databaseMicros += type.databaseMicros();
      timed += type.response().count();
    }
    if (++sliceSeconds == sliceLength) {
      closeSlice();
    }
  }

  HoldWindow window(Step step) {
    if (sliceSeconds > 0) {
      closeSlice();
    }
    return new HoldWindow(step, rounded(loads), List.copyOf(slices));
  }

  /**
   * The excess if the mean response had been so much longer. The whole distribution stretches with
   * it.
   */
  private static double excess(Limit of, Timings judged, double longer) {
    double seen = Math.max(1e-6, judged.meanMs() / 1e3);
    double mean = Math.max(1e-6, seen + longer);
    double limit = of.limitMs() / 1e3;
    return of.metric().percentile().stream()
        .map(
            rank ->
                judged.countOver(Math.round(limit * 1e6 * seen / mean))
                    - (1 - rank / 100) * judged.count())
        .findFirst()
        .orElse((mean - limit) * judged.count());
  }

  private void closeSlice() {
    slices.add(
        new HoldWindow.Slice(
            sliceSeconds,
            timed == 0 ? null : Rounding.fine(databaseMicros / 1e3 / timed),
            rounded(excess)));
    clearSlice();
  }

  private void clearSlice() {
    sliceSeconds = 0;
    databaseMicros = 0;
    timed = 0;
    Arrays.fill(excess, 0);
  }

  private static List<Double> rounded(double[] values) {
    return Arrays.stream(values).map(Rounding::fine).boxed().toList();
  }
}

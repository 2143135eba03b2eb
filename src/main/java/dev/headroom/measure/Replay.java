package dev.headroom.measure;

import static java.util.Objects.requireNonNull;

import dev.headroom.result.HoldWindow;
import dev.headroom.result.Rounding;
import dev.headroom.result.Step;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Timings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;

/**
 * Works out what each second of a hold would have been with somewhat fewer or more users, so that
 * windows at different loads can be added up. Not thread-safe.
 *
 * <p>It takes the server for a queue that is busy for the share w / (w + w0) of the time when the
 * wait is w (the pointwise stationary fluid approximation). The measured wait tells how much work
 * came in. Each other load gets that work too, and the work of its extra users while they are not
 * waiting themselves. At the measured load, it gives exactly what was measured.
 */
final class Replay {
  /** As multiples of the measured load; closest where the knee of a large system is. */
  private static final double[] LOADS = {
    0.4, 0.55, 0.7, 0.8, 0.88, 0.94, 0.97, 0.985, 0.995, 1, 1.005, 1.015, 1.03, 1.06, 1.12, 1.25,
    1.5
  };

  private static final int MEASURED = Arrays.binarySearch(LOADS, 1);

  private static final int SLICES_PER_WINDOW = 30;

  /** w0, in the times between two completions. */
  private static final double HALF_BUSY_WAIT = 0.4;

  private static final double NEARLY_FULL = 0.9;

  /** Throughput is averaged over about so many transactions, or seconds if that is less. */
  private static final double SMOOTHING_COMPLETIONS = 200;

  private static final double SMOOTHING_SECONDS = 10;

  private final Judge judge;
  private final List<HoldWindow.Slice> slices = new ArrayList<>();
  private final double[] excess = new double[LOADS.length];
  private final double pauseSeconds;

  /** The response with no queue, in seconds like all times here. */
  private double unloaded;

  /** Its connections, if the queue that reaches the limit forms there and not in the server. */
  private OptionalDouble pool = OptionalDouble.empty();

  private double[] loads = {};
  private double[] waits = new double[LOADS.length];
  private double wait;
  private int wanted;
  private double leaving;
  private double leavingASecond;
  private double throughput = Double.NaN;
  private int sliceLength;
  private int sliceSeconds;
  private long databaseMicros;
  private long timed;

  Replay(Judge judge, double pauseSeconds) {
    this.judge = judge;
    this.pauseSeconds = pauseSeconds;
  }

  /** Starts a window. The queues of the one before carry on, at the new loads. */
  void begin(int users, long seconds, List<Step> earlier) {
    learnFrom(earlier.stream().filter(step -> step.partsMs() != null).toList());
    double[] before = loads;
    loads = Arrays.stream(LOADS).map(factor -> factor * users).toArray();
    if (before.length > 0) {
      UnivariateFunction waitAt = new LinearInterpolator().interpolate(before, waits);
      waits =
          Arrays.stream(loads)
              .map(
                  load ->
                      waitAt.value(Math.max(before[0], Math.min(before[before.length - 1], load))))
              .toArray();
    }
    sliceLength = (int) Math.ceil((double) seconds / SLICES_PER_WINDOW);
    clearSlice();
    slices.clear();
  }

  private void learnFrom(List<Step> timed) {
    unloaded = timed.stream().mapToDouble(Replay::database).min().orElse(0);
    List<Step> queued =
        timed.stream()
            .filter(step -> requireNonNull(step.partsMs()).connectionWait() / 1e3 > database(step))
            .toList();
    pool =
        queued.stream().allMatch(step -> database(step) < judge.rule().limitMs() / 1e3)
            ? queued.stream()
                .mapToDouble(step -> step.tps() * database(step))
                .filter(busy -> busy > 0)
                .max()
            : OptionalDouble.empty();
  }

  private static double database(Step step) {
    return requireNonNull(step.partsMs()).database() / 1e3;
  }

  void add(LoadDriver.Second second) {
    Tally all = second.totals().all();
    boolean idle = all.response().count() == 0;
    double response = idle ? unloaded + wait : all.response().meanMs() / 1e3;
    double service =
        pool.isPresent() && !idle ? all.meanDatabaseMs() / 1e3 : Math.min(response, unloaded);
    throughput =
        Double.isNaN(throughput)
            ? second.users() / Math.max(1e-6, pauseSeconds + response)
            : Math.max(
                1e-3, throughput + (all.completions() - throughput) * smoothing(all.completions()));
    // A pool of many connections has no wait until it is nearly full, so its use tells more.
    double used =
        Math.min(NEARLY_FULL, all.databaseMicros() / 1e6 / pool.orElse(Double.POSITIVE_INFINITY));
    double w0 = HALF_BUSY_WAIT / throughput;
    advance(
        present(second.users(), response),
        Math.max(response - service, w0 * used / (1 - used)),
        w0,
        Math.max(1e-6, pauseSeconds + service));
    Timings judged = judge.judged(second.totals()).response();
    for (int i = 0; i < loads.length && judged.count() > 0; i++) {
      double longer = waits[i] - wait;
      // Users who wait longer send fewer transactions.
      excess[i] +=
          excess(judged, longer)
              * loads[i]
              / loads[MEASURED]
              * (pauseSeconds + response)
              / Math.max(1e-6, pauseSeconds + response + longer);
    }
    databaseMicros += all.databaseMicros();
    timed += all.response().count();
    if (++sliceSeconds == sliceLength) {
      closeSlice();
    }
  }

  private static double smoothing(long completions) {
    return Math.max(1 / SMOOTHING_SECONDS, Math.min(1, completions / SMOOTHING_COMPLETIONS));
  }

  /** Users who are to leave stay until they have their reply. */
  private double present(int users, double response) {
    leaving = Math.max(0, leaving - leavingASecond);
    if (users < wanted) {
      leaving += (wanted - users) * response / (pauseSeconds + response);
      leavingASecond = leaving / response;
    }
    wanted = users;
    return users + leaving;
  }

  HoldWindow window(Step step) {
    if (sliceSeconds > 0) {
      closeSlice();
    }
    return new HoldWindow(step, rounded(loads), List.copyOf(slices));
  }

  /** One implicit Euler step of a second, which is stable however short the users' pauses are. */
  private void advance(double users, double measuredWait, double w0, double cycle) {
    double busy = measuredWait / (measuredWait + w0);
    double work = measuredWait - wait + busy;
    double a = 1 + 1 / cycle;
    for (int i = 0; i < loads.length; i++) {
      double extra = (busy * (loads[i] - users) / throughput + measuredWait) / cycle;
      double c = Math.max(0, waits[i] + work + extra);
      // The positive root of a w + w / (w + w0) = c.
      double b = a * w0 + 1 - c;
      waits[i] = (Math.sqrt(b * b + 4 * a * c * w0) - b) / (2 * a);
    }
    wait = measuredWait;
  }

  /** Had the mean response been so much longer. The whole distribution stretches with it. */
  private double excess(Timings judged, double longer) {
    double measured = Math.max(1e-6, judged.meanMs() / 1e3);
    double mean = Math.max(1e-6, measured + longer);
    double limit = judge.rule().limitMs() / 1e3;
    return judge.rule().metric().percentile().stream()
        .map(
            rank ->
                judged.countOver(Math.round(limit * 1e6 * measured / mean))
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

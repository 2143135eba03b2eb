package dev.headroom.measure;

import static java.util.Objects.requireNonNull;

import dev.headroom.loadmodel.LoadModel;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Verdict;
import dev.headroom.stats.LoadedSecond;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.interpolation.LinearInterpolator;

/**
 * The wait that each second would have had at other loads. Not thread-safe.
 *
 * <p>It takes the server for a queue that is busy for the share w / (w + w0) of the time when the
 * wait is w, so that dw/dt = work - w / (w + w0). That is the pointwise stationary fluid flow
 * approximation of Wang, Tipper and Banerjee (INFOCOM 1996). The measured wait tells how much work
 * came in. Each other load gets that work too, and the work of its extra users while they are not
 * waiting themselves. At the measured load, it gives exactly what was measured.
 *
 * <p>Arrivals are the limit of ever more users with ever longer pauses, whom no wait holds back.
 */
final class FluidQueue {
  private static final double BACKLOG_SECONDS = 1;

  /** w0, in the times between two completions. */
  private static final double HALF_BUSY_WAIT = 0.4;

  private static final double NEARLY_FULL = 0.9;

  /** Throughput is averaged over about so many transactions, or seconds if that is less. */
  private static final double SMOOTHING_COMPLETIONS = 200;

  private static final double SMOOTHING_SECONDS = 10;

  /** In seconds, for the users who stand for arrivals. */
  private static final double ENDLESS_PAUSE = 1e7;

  private final boolean open;
  private final double usersPerLoad;
  private final double pauseSeconds;
  private final double limitSeconds;

  /** The response with no queue, in seconds like all times here. */
  private double unloaded;

  /**
   * The pool's connections, if the queue that reaches the limit forms there and not in the server.
   */
  private OptionalDouble pool = OptionalDouble.empty();

  /** What the steps show of w0, which hiccups make longer than service alone does. */
  private double seenW0;

  private double[] loads = {};
  private double[] waits = {};

  /** Not a number after a backlog was drained, which is no work that the other loads are spared. */
  private double wait;

  private double wanted;
  private double leaving;
  private double leavingASecond;
  private double throughput = Double.NaN;
  private double response;

  FluidQueue(LoadModel by, double pauseSeconds, double limitMs) {
    this.open = !by.boundsQueue();
    this.pauseSeconds = open ? ENDLESS_PAUSE : pauseSeconds;
    this.usersPerLoad = open ? ENDLESS_PAUSE : 1;
    this.limitSeconds = limitMs / 1e3;
  }

  /** The queues at the loads before carry on. */
  void moveTo(double[] newLoads, List<Step> earlier) {
    learnFrom(earlier.stream().filter(step -> step.partsMs() != null).toList());
    double[] before = loads;
    loads = newLoads;
    if (before.length == 0) {
      waits = new double[loads.length];
    } else {
      UnivariateFunction waitAt = new LinearInterpolator().interpolate(before, waits);
      waits =
          Arrays.stream(loads)
              .map(
                  load ->
                      waitAt.value(Math.max(before[0], Math.min(before[before.length - 1], load))))
              .toArray();
    }
  }

  /** Whether the real queue is far longer than this load's. Near the capacity, it would stay so. */
  boolean hasForeignBacklog(int load) {
    return open && wait > 2 * waits[load] + BACKLOG_SECONDS;
  }

  /** The server has worked it off between two windows. */
  void drained() {
    wait = Double.NaN;
  }

  private void learnFrom(List<Step> timed) {
    unloaded = timed.stream().mapToDouble(FluidQueue::database).min().orElse(0);
    double capacity = timed.stream().mapToDouble(Step::tps).max().orElse(0);
    seenW0 =
        timed.stream()
            .filter(
                step ->
                    open
                        && step.verdict() == Verdict.UNDER
                        && step.load() < NEARLY_FULL * capacity
                        && step.load() > capacity / 2)
            .mapToDouble(
                step ->
                    (requireNonNull(step.responseMs()).mean() / 1e3 - unloaded)
                        * (capacity / step.load() - 1))
            .min()
            .orElse(0);
    List<Step> queued =
        timed.stream()
            .filter(step -> requireNonNull(step.partsMs()).connectionWait() / 1e3 > database(step))
            .toList();
    pool =
        queued.stream().allMatch(step -> database(step) < limitSeconds)
            ? queued.stream()
                .mapToDouble(step -> step.tps() * database(step))
                .filter(busy -> busy > 0)
                .max()
            : OptionalDouble.empty();
  }

  private static double database(Step step) {
    return requireNonNull(step.partsMs()).database() / 1e3;
  }

  void add(LoadedSecond second) {
    double users = second.load() * usersPerLoad;
    Tally all = second.totals().all();
    boolean idle = all.response().count() == 0;
    response = idle ? unloaded + (Double.isNaN(wait) ? 0 : wait) : all.response().meanMs() / 1e3;
    double service =
        pool.isPresent() && !idle ? all.meanDatabaseMs() / 1e3 : Math.min(response, unloaded);
    throughput =
        Double.isNaN(throughput)
            ? users / Math.max(1e-6, pauseSeconds + response)
            : Math.max(
                1e-3, throughput + (all.completions() - throughput) * smoothing(all.completions()));
    // A pool of many connections has no wait until it is nearly full, so its use tells more.
    double used =
        Math.min(NEARLY_FULL, all.databaseMicros() / 1e6 / pool.orElse(Double.POSITIVE_INFINITY));
    double w0 = HALF_BUSY_WAIT / throughput;
    advance(
        present(users, response),
        open ? all.count(Outcome.UNFINISHED) / throughput : 0,
        Math.max(response - service, w0 * used / (1 - used)),
        Math.max(w0, seenW0),
        Math.max(1e-6, pauseSeconds + service));
  }

  /** How much longer the last second's wait would have been. */
  double longerAt(int load) {
    return waits[load] - wait;
  }

  /** Users who wait longer send fewer transactions: this share of those that were measured. */
  double paceAt(int load) {
    return (pauseSeconds + response) / Math.max(1e-6, pauseSeconds + response + longerAt(load));
  }

  private static double smoothing(long completions) {
    return Math.max(1 / SMOOTHING_SECONDS, Math.min(1, completions / SMOOTHING_COMPLETIONS));
  }

  /** Users who are to leave stay until they have their reply. */
  private double present(double users, double response) {
    leaving = Math.max(0, leaving - leavingASecond);
    if (users < wanted) {
      leaving += (wanted - users) * response / (pauseSeconds + response);
      leavingASecond = leaving / response;
    }
    wanted = users;
    return users + leaving;
  }

  /**
   * One implicit Euler step of a second, which is stable however short the users' pauses are.
   *
   * @param shed the work that came in and was never done
   */
  private void advance(double users, double shed, double measuredWait, double w0, double cycle) {
    double busy = measuredWait / (measuredWait + w0);
    double work = (Double.isNaN(wait) ? 0 : measuredWait - wait) + busy + shed;
    double a = 1 + 1 / cycle;
    for (int i = 0; i < loads.length; i++) {
      double extra = (busy * (loads[i] * usersPerLoad - users) / throughput + measuredWait) / cycle;
      double c = Math.max(0, waits[i] + work + extra);
      // The positive root of a w + w / (w + w0) = c.
      double b = a * w0 + 1 - c;
      waits[i] = (Math.sqrt(b * b + 4 * a * c * w0) - b) / (2 * a);
    }
    wait = measuredWait;
  }
}

package dev.headroom.search;

import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.measure.Simulation;
import dev.headroom.stats.Outcome;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.hipparchus.analysis.solvers.UnivariateSolverUtils;

/**
 * A seeded queue that meets its limit in the long run at exactly {@code cutoff} users, or at the
 * rate that they would ask for. Its speed is tuned by a long run of a simulator that shares no code
 * with the product.
 */
record KnownQueue(
    long seed, int cutoff, int servers, Shape shape, Trouble trouble, Limit limit, LoadModel by) {
  private static final double[] SHARE = {0.45, 0.43, 0.04, 0.04, 0.04};
  private static final double[] KEYING = {18, 3, 2, 2, 2};
  private static final double[] THINK = {12, 12, 10, 5, 5};
  private static final double PAUSE = 20.99;
  private static final int LEAST_TRANSACTIONS = 300_000;

  private static final double TIMEOUT = 30;

  /** A simulated server that has been tuned, and its figures in seconds at the cutoff. */
  record Tuned(double meanService, double mean, double p95, double p99, double shed) {}

  /** Service times with a mean of 1. */
  enum Shape {
    CONSTANT,
    EXPONENTIAL,
    LOGNORMAL,
    BIMODAL,
    /** With an exponent of 1.5, and so no variance but for its end at 125 times the mean. */
    PARETO;

    double draw(SplittableRandom random) {
      return switch (this) {
        case CONSTANT -> 1;
        case EXPONENTIAL -> exponential(random);
        case LOGNORMAL -> Math.exp(normal(random) - 0.5);
        case PARETO -> Math.min(125, 0.3454 / Math.pow(1 - random.nextDouble(), 1 / 1.5));
        case BIMODAL -> random.nextDouble() < 0.1 ? 5.5 : 0.5;
      };
    }
  }

  /** {@code usersAServer} keeps a transaction on an idle server well within the limit. */
  enum Limit {
    MEAN("mean", 1, 70),
    P99("p99", 1, 400),
    TIGHT("mean", 0.02, 5000);

    final String metric;
    final double seconds;
    final int usersAServer;

    Limit(String metric, double seconds, int usersAServer) {
      this.metric = metric;
      this.seconds = seconds;
      this.usersAServer = usersAServer;
    }
  }

  static KnownQueue of(
      long seed, Trouble trouble, Limit limit, int leastUsers, int mostUsers, LoadModel by) {
    SplittableRandom random = new SplittableRandom(seed);
    int cutoff =
        (int) Math.round(logUniform(random, Math.max(leastUsers, limit.usersAServer), mostUsers));
    int servers = Math.min(1 << random.nextInt(7), cutoff / limit.usersAServer);
    return new KnownQueue(
        random.nextLong(),
        cutoff,
        servers,
        List.of(Shape.values()).get(random.nextInt(4)),
        trouble,
        limit,
        by);
  }

  KnownQueue with(Shape other) {
    return new KnownQueue(seed, cutoff, servers, other, trouble, limit, by);
  }

  /** With a pool of one connection for every so many users. */
  KnownQueue withUsersAConnection(int users) {
    return new KnownQueue(seed, cutoff, Math.min(200, cutoff / users), shape, trouble, limit, by);
  }

  double truth() {
    return by.hasUsers() ? cutoff : cutoff / PAUSE;
  }

  /** Any of them may be the one that breaks first. The others have up to half as much to spare. */
  String[] threeLimits(Tuned tuned) {
    SplittableRandom random = new SplittableRandom(-seed);
    double[] spare = random.doubles(3, 1, 1.5).toArray();
    spare[limit == Limit.P99 ? 2 : random.nextInt(3)] = 1;
    // With credits to the last, a queue stays empty right up to its capacity.
    double scale =
        limit == Limit.MEAN
                && tuned.mean < 0.5
                && (trouble == Trouble.BURSTING || trouble == Trouble.BUCKET)
            ? 1 / tuned.mean
            : 1;
    Arrays.setAll(spare, index -> scale * spare[index]);
    return new String[] {
      "cutoff={limits: [{metric: mean, limit: %sms}, {transaction: [payment, order-status], metric: p95, limit: %sms}, {transaction: new-order, metric: p99, limit: %sms}]}"
          .formatted(
              millis(tuned.mean * spare[0]),
              millis(tuned.p95 * spare[1]),
              millis(tuned.p99 * spare[2])),
      "backends.a.timeout=" + Math.round(Math.max(TIMEOUT, 2 * scale * tuned.p99)) + "s"
    };
  }

  private static double millis(double seconds) {
    return Math.round(seconds * 1e4) / 10.0;
  }

  /** Each run has its own users, and starts at its own point of the server's history. */
  Simulation simulation(double meanService, int run, String... overrides) {
    SplittableRandom random = new SplittableRandom(~seed + run);
    Trouble.Server server = trouble.model(seed, random.nextDouble(Trouble.DAY), servers).fromCold();
    HotRow row = new HotRow();
    return Simulation.of(
        (second, submission) -> {
          double end =
              finish(server, row, submission.type(), second, meanService * shape.draw(random));
          return new SimulatedAgent.Served(
              end - second, row.timedOut ? Outcome.TIMED_OUT : Outcome.COMMITTED);
        },
        Stream.concat(
                Stream.of(
                    "seed=" + random.nextLong(),
                    "backends.a.connections=" + servers,
                    "cutoff.metric=" + limit.metric,
                    "cutoff.limit=" + Math.round(limit.seconds * 1000) + "ms"),
                Stream.concat(Arrays.stream(overrides), Stream.of("ramp.by=" + by)))
            .toArray(String[]::new));
  }

  /** Who holds the hot row has it for all their work. The rest wait in turn, up to a time-out. */
  private static final class HotRow {
    static final int TYPE = 3;
    static final double LOCK_TIMEOUT = 2;
    double freeAt;
    boolean timedOut;
  }

  private double finish(Trouble.Server server, HotRow row, int type, double start, double work) {
    if (trouble != Trouble.HOT_ROW) {
      return server.finish(start, work);
    }
    row.timedOut = type == HotRow.TYPE && row.freeAt - start > HotRow.LOCK_TIMEOUT;
    if (type != HotRow.TYPE || row.timedOut) {
      return start + (row.timedOut ? HotRow.LOCK_TIMEOUT : work / 4);
    }
    // The row alone would be full where the pool would, had all the work been done there.
    row.freeAt = Math.max(start, row.freeAt) + work / servers / SHARE[type];
    return row.freeAt;
  }

  /** To the mean service time at which the limit is met. */
  Tuned tune() {
    double period = trouble.model(seed, 0, servers).period();
    double saturating = servers * (PAUSE + (by.hasUsers() ? limit.seconds : 0)) / cutoff;
    if (trouble == Trouble.DECAY || trouble == Trouble.TWO_STATES) {
      // These have no single cutoff, so any speed near it and any limits will do.
      return new Tuned(saturating, 1, 2, 3, 0);
    }
    // Rare events set the other limits, and take longer to count.
    double seconds =
        Math.max(
                Math.min(by.hasUsers() ? 25 : 250, 3.0 * LEAST_TRANSACTIONS / cutoff),
                (limit == Limit.MEAN && shape != Shape.PARETO && trouble != Trouble.HOT_ROW
                        ? 1.0
                        : 3)
                    * LEAST_TRANSACTIONS
                    / cutoff)
            * PAUSE;
    double periods = period * Math.ceil(seconds / period);
    Map<Double, Double> tried = new HashMap<>();
    UnivariateFunction rough = load -> beyondTheLimit(measure(load * saturating, periods / 12));
    UnivariateFunction exact =
        load ->
            tried.computeIfAbsent(load, key -> beyondTheLimit(measure(load * saturating, periods)));
    double guess = new BrentSolver(2e-3).solve(50, rough, 0.01, 2, 0.9);
    double[] ends = UnivariateSolverUtils.bracket(exact, guess, 0.001, 2.1, 0.01, 2, 20);
    // Far from saturation, a little speed is worth many users.
    double load =
        new BrentSolver(limit == Limit.TIGHT ? 2e-4 : 5e-4).solve(50, exact, ends[0], ends[1]);
    // No run is long enough to show that an open queue just past its capacity never settles.
    return measure(saturating * (by.hasUsers() ? load : Math.min(load, 0.9995)), periods);
  }

  private double beyondTheLimit(Tuned run) {
    return Math.log(
        Math.max(run.shed / 0.01, (limit == Limit.P99 ? run.p99 : run.mean) / limit.seconds));
  }

  private Tuned measure(double meanService, double seconds) {
    Trouble.Server server = trouble.model(seed, 0, servers).sustained();
    SplittableRandom random = new SplittableRandom(seed);
    double[] due = random.doubles(by.hasUsers() ? cutoff : 1, 0, PAUSE).sorted().toArray();
    double[] free = new double[servers];
    long[] byMillisecond = new long[100_000];
    double warmup = 8 * PAUSE;
    double sum = 0;
    long count = 0;
    double drawnWork = 0;
    double drawnPauses = 0;
    double shed = 0;
    HotRow row = new HotRow();
    while (due[0] < warmup + seconds) {
      double drawn = shape.draw(random);
      double work = meanService * drawn;
      double pause =
          by.hasUsers()
              ? THINK[type(random)] * exponential(random) + KEYING[type(random)]
              : exponential(random) * PAUSE;
      boolean served = by.hasUsers() || free[0] - due[0] < TIMEOUT;
      int type = trouble == Trouble.HOT_ROW ? type(random) : 0;
      double end =
          served ? finish(server, row, type, Math.max(due[0], free[0]), work) : due[0] + TIMEOUT;
      if (due[0] >= warmup) {
        sum += end - due[0];
        count++;
        drawnWork += drawn;
        drawnPauses += pause;
        shed += !served ? 1 : row.timedOut ? 1 / SHARE[HotRow.TYPE] : 0;
        byMillisecond[(int) Math.min(byMillisecond.length - 1, (end - due[0]) * 1000)]++;
      }
      if (served) {
        replaceLeast(free, end);
      }
      // Every type is served alike, so it does not matter that think and keying are drawn apart.
      replaceLeast(due, by.hasUsers() ? end + pause : due[0] + pause / cutoff);
    }
    // The load that was drawn counts, not the one that was meant. That leaves out most of the luck.
    double luck = trouble == Trouble.HOT_ROW ? 1 : drawnWork * PAUSE / drawnPauses;
    return new Tuned(
        meanService * luck,
        sum / count,
        quantile(byMillisecond, 0.95 * count),
        quantile(byMillisecond, 0.99 * count),
        shed / count);
  }

  private static double quantile(long[] byMillisecond, double rank) {
    int millis = 0;
    for (double left = rank; left > 0; millis++) {
      left -= byMillisecond[millis];
    }
    return millis / 1000.0;
  }

  /** On a binary heap of plain doubles, which is several times as fast as boxed ones. */
  private static void replaceLeast(double[] heap, double value) {
    int at = 0;
    for (int child = 1; child < heap.length; child = 2 * at + 1) {
      child += child + 1 < heap.length && heap[child + 1] < heap[child] ? 1 : 0;
      if (value <= heap[child]) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = value;
  }

  // The JDK's own differs between versions, and the figures must not.
  static double exponential(SplittableRandom random) {
    return -Math.log(1 - random.nextDouble());
  }

  static double normal(SplittableRandom random) {
    return Math.sqrt(2 * exponential(random)) * Math.cos(2 * Math.PI * random.nextDouble());
  }

  static double logUniform(SplittableRandom random, double least, double most) {
    return least * Math.pow(most / least, random.nextDouble());
  }

  private static int type(SplittableRandom random) {
    int type = 0;
    for (double left = random.nextDouble() - SHARE[0]; left >= 0 && type < 4; left -= SHARE[type]) {
      type++;
    }
    return type;
  }
}

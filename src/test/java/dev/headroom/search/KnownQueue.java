package dev.headroom.search;

import dev.headroom.load.SimulatedAgent;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.measure.Simulation;
import dev.headroom.stats.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A seeded queue that meets its limit in the long run at exactly {@code cutoff} users, or at the
 * rate that they would ask for. Its speed is tuned by {@link ReferenceQueue}.
 */
record KnownQueue(
    long seed, int cutoff, int servers, Shape shape, Trouble trouble, Limit limit, LoadModel by) {
  static final double[] SHARE = {0.45, 0.43, 0.04, 0.04, 0.04};

  static final double PAUSE = 20.99;

  static final double TIMEOUT = 30;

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
  static final class HotRow {
    static final int TYPE = 3;
    static final double LOCK_TIMEOUT = 2;
    double freeAt;
    boolean timedOut;
  }

  double finish(Trouble.Server server, HotRow row, int type, double start, double work) {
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

  /** The mean service time at which the pool is just full at the cutoff. */
  double saturatingService() {
    return servers * (PAUSE + (by.hasUsers() ? limit.seconds : 0)) / cutoff;
  }

  /** To the mean service time at which the limit is met. */
  Tuned tune() {
    // These have no single cutoff, so any speed near it and any limits will do.
    return trouble == Trouble.DECAY || trouble == Trouble.TWO_STATES
        ? new Tuned(saturatingService(), 1, 2, 3, 0)
        : new ReferenceQueue(this).tune();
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
}

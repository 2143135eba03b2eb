package dev.headroom.search;

import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** How the speed of a simulated server varies. */
enum Trouble {
  EVEN,
  /** 10 to 50% slower for 10 to 50% of a period of 1 to 30 minutes. */
  PERIODIC,
  /** Nothing is served for 1 to 4 s on average, at random times 1 to 10 minutes apart. */
  STALLS,
  /** Half swing by 5% to either side in 20 to 100 minutes; half walk at random as far. */
  WANDERING,
  /** 1.4 to 3 times as fast until credits for 5 to 30 minutes are spent. Half earn them back. */
  BURSTING,
  /** 20 to 40% slower at first, with a time constant of 2 to 20 minutes. */
  WARMING,
  /** Pauses of about 30 ms, twice a second, which a tight limit feels long before saturation. */
  HICCUPS,
  /** Loses 2 to 15% of its speed with each hour's work. */
  DECAY,
  /**
   * Tokens come at the sustained rate. A full bucket pays for 5 to 30 minutes at 1.1 to 2 times.
   */
  BUCKET,
  /** Service time grows with the square of the active sessions, and the pool ends near the peak. */
  CONTENTION,
  /** As above, but the pool is 3 to 4 times the peak, so a full one stays full at a lower load. */
  TWO_STATES,
  /** 20 to 60% slower for 5 to 20% of the time, after every 3 to 25 minutes' worth of work. */
  VACUUM,
  /** One type, 4% of all, updates a single row. It times out before the pool is full. */
  HOT_ROW;

  /** Random histories repeat after this, so that their long-run figures can be worked out. */
  static final double DAY = 86_400;

  /** When work that would take so long at the usual speed is done. It may have state. */
  interface Server {
    double finish(double start, double work);
  }

  /**
   * @param sustained the server once it has settled
   * @param period the time after which that repeats
   */
  record Model(Server fromCold, Server sustained, double period) {}

  /** {@code origin} is the point of the server's history at which the run starts. */
  Model model(long seed, double origin, int connections) {
    SplittableRandom random = new SplittableRandom(seed);
    Server even = (start, work) -> start + work;
    return switch (this) {
      case EVEN -> new Model(even, even, 1);
      case PERIODIC -> {
        double period = KnownQueue.logUniform(random, 60, 1800);
        double slow = random.nextDouble(0.1, 0.5) * period;
        double speed = 1 - random.nextDouble(0.1, 0.5);
        yield varying(second -> second % period < slow ? speed : 1, origin, period);
      }
      case STALLS ->
          stalling(
              random, KnownQueue.logUniform(random, 60, 600), random.nextDouble(1, 4), DAY, origin);
      case HICCUPS -> stalling(random, 0.5, 0.03, 7200, origin);
      case WANDERING -> {
        double period = random.nextDouble(1200, 6000);
        if (random.nextBoolean()) {
          yield varying(
              second -> 1 + 0.05 * Math.sin(2 * Math.PI * second / period), origin, period);
        }
        double[] walk = walk(random, KnownQueue.logUniform(random, 120, 1200));
        yield varying(second -> 1 + walk[(int) (second % DAY / 10)], origin, DAY);
      }
      case BURSTING ->
          new Model(new Credits(seed, connections, 1), new Credits(seed, connections, 0), 1);
      case DECAY -> {
        double lostASecond = random.nextDouble(0.02, 0.15) / 3600 / connections;
        double[] done = {0};
        yield new Model(
            (start, work) -> start + work * Math.exp(lostASecond * (done[0] += work)), even, 1);
      }
      case BUCKET ->
          new Model(new Bucket(seed, connections, 1), new Bucket(seed, connections, 0), 1);
      case CONTENTION, TWO_STATES -> {
        double peak =
            connections
                / (this == CONTENTION ? random.nextDouble(0.7, 1.2) : random.nextDouble(3, 4));
        yield new Model(contending(peak, connections), contending(peak, connections), 1);
      }
      case VACUUM -> {
        double apart = KnownQueue.logUniform(random, 180, 1500);
        double lasts = random.nextDouble(0.05, 0.2) * apart;
        double speed = random.nextDouble(0.4, 0.8);
        double[] state = {origin % apart * connections, 0};
        Server server =
            (start, work) -> {
              state[0] += work;
              if (state[0] >= apart * connections) {
                state[0] = 0;
                state[1] = start + lasts;
              }
              return start + (start < state[1] ? work / speed : work);
            };
        yield new Model(server, server, 40 * apart);
      }
      case HOT_ROW -> new Model(even, even, 1);
      case WARMING -> {
        double slower = random.nextDouble(0.2, 0.4);
        double constant = KnownQueue.logUniform(random, 120, 1200);
        yield new Model(
            (start, work) -> start + work / (1 - slower * Math.exp(-start / constant)), even, 1);
      }
    };
  }

  private static Model varying(DoubleUnaryOperator speed, double origin, double period) {
    Server server = (start, work) -> start + work / speed.applyAsDouble(origin + start);
    return new Model(server, server, period);
  }

  /** The universal scalability law. With a full pool, work takes the time that it is given as. */
  private static Server contending(double peak, int connections) {
    DoubleUnaryOperator slowdown =
        active -> 1 + 0.02 * (active - 1) + active * (active - 1) / (peak * peak);
    PriorityQueue<Double> ends = new PriorityQueue<>();
    return (start, work) -> {
      while (!ends.isEmpty() && ends.peek() <= start + 1e-8) {
        ends.remove();
      }
      double end =
          start
              + work
                  * slowdown.applyAsDouble(ends.size() + 1)
                  / slowdown.applyAsDouble(connections);
      ends.add(end);
      return end;
    };
  }

  /** A token bucket in front of a faster server. Work waits for the moment its tokens are due. */
  private static final class Bucket implements Server {
    private final double burst;
    private final double aheadSeconds;
    private final int connections;
    private double paidUntil;

    Bucket(long seed, int connections, double shareLeft) {
      SplittableRandom random = new SplittableRandom(seed);
      this.connections = connections;
      burst = random.nextDouble(1.1, 2);
      aheadSeconds = random.nextDouble(300, 1800) * (burst - 1);
      paidUntil = (1 - shareLeft) * aheadSeconds;
    }

    @Override
    public double finish(double start, double work) {
      paidUntil = Math.max(paidUntil, start) + work / connections;
      return Math.max(start + work / burst, paidUntil - aheadSeconds);
    }
  }

  /** Every ten seconds, with a standard deviation of 2.5%. */
  private static double[] walk(SplittableRandom random, double memorySeconds) {
    double kept = Math.exp(-10 / memorySeconds);
    double[] walk = new double[(int) DAY / 10];
    for (int i = 1; i < walk.length; i++) {
      walk[i] = kept * walk[i - 1] + 0.025 * Math.sqrt(1 - kept * kept) * KnownQueue.normal(random);
    }
    return walk;
  }

  private static Model stalling(
      SplittableRandom random, double apart, double length, double period, double origin) {
    double[] starts = random.doubles((long) (period / apart), 0, period).sorted().toArray();
    double[] ends =
        Arrays.stream(starts)
            .map(start -> start + length * Math.min(4, KnownQueue.exponential(random)))
            .toArray();
    Arrays.parallelPrefix(ends, Math::max);
    Server server =
        (start, work) -> {
          double now = (origin + start) % period;
          int next = -Arrays.binarySearch(starts, now + 1e-10) - 1;
          double time = next > 0 ? Math.max(now, ends[next - 1]) : now;
          for (; next < starts.length && starts[next] < time + work; next++) {
            work -= Math.max(0, starts[next] - time);
            time = Math.max(time, ends[next]);
          }
          return start + time - now + work;
        };
    return new Model(server, server, period);
  }

  /** Counted in seconds of work at the usual speed. */
  private static final class Credits implements Server {
    private final double burst;
    private final double full;
    private final double earnedASecond;
    private double left;
    private double counted;

    Credits(long seed, int connections, double shareLeft) {
      SplittableRandom random = new SplittableRandom(seed);
      burst = random.nextDouble(1.4, 3);
      earnedASecond = random.nextBoolean() ? connections : 0;
      full = random.nextDouble(300, 1800) * (connections * burst - earnedASecond);
      left = shareLeft * full;
    }

    @Override
    public double finish(double start, double work) {
      left = Math.min(full, left + (start - counted) * earnedASecond) - work;
      counted = start;
      boolean fast = left > (earnedASecond > 0 ? earnedASecond * 2 : 0);
      left = Math.max(0, left);
      return start + (fast ? work / burst : work);
    }
  }
}

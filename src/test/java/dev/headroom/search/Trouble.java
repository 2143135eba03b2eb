package dev.headroom.search;

import java.util.Arrays;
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
  HICCUPS;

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

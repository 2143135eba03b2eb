package dev.headroom.result.step;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The long measurement that a cutoff comes from.
 *
 * @param seconds how long the load was held in all
 * @param firstSecond where in intervals.csv the part that gave the answer starts
 * @param measuredSeconds the length of that part
 * @param cycle null if none is known
 * @param leftOut the first second of each window that fell in an outage
 */
public record Hold(
    long seconds,
    long firstSecond,
    long measuredSeconds,
    @Nullable Cycle cycle,
    List<Long> leftOut) {

  /** A shorter pause, as when an agent was lost, lets no server recover. */
  private static final long BREAK_SECONDS = 60;

  /**
   * The longest time that the load was held without a break.
   *
   * @param all the steps and the windows, in the order of time
   */
  public static long unbrokenSeconds(List<Step> all, List<Step> windows) {
    long longest = 0;
    long current = 0;
    long end = 0;
    for (Step each : all) {
      boolean afterBreak = each.endSecond() - each.period().elapsedSeconds() - end > BREAK_SECONDS;
      boolean held = !windows.isEmpty() && each.firstSecond() >= windows.get(0).firstSecond();
      current = (afterBreak ? 0 : current) + (held ? Math.round(each.seconds()) : 0);
      longest = Math.max(longest, current);
      end = each.endSecond();
    }
    return longest;
  }

  /** Of the part that gave the answer. */
  public long middleSecond() {
    return firstSecond + measuredSeconds / 2;
  }

  /** Whether a window reaches into the part that gave the answer. */
  public boolean includes(Step window) {
    return window.endSecond() > firstSecond && !leftOut.contains(window.firstSecond());
  }

  /** The period of the server's background work. */
  public record Cycle(double seconds, Source source) {
    public enum Source {
      WORKLOAD,
      THROUGHPUT,
      CHECKPOINT_COUNTER,
      CHECKPOINT_SETTING
    }

    public Duration length() {
      return Duration.ofSeconds(Math.round(seconds));
    }
  }
}

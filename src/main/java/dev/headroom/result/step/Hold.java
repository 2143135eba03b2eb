package dev.headroom.result.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The long measurement that a cutoff comes from.
 *
 * @param seconds how long the load was held in all
 * @param firstSecond where in intervals.csv the part that gave the answer starts
 * @param measuredSeconds the length of that part
 * @param cycle null if none is known
 */
public record Hold(long seconds, long firstSecond, long measuredSeconds, @Nullable Cycle cycle) {

  /** A shorter pause, as when an agent was lost, lets no server recover. */
  private static final long BREAK_SECONDS = 60;

  /** The longest time of these windows that had no break in it. */
  public static long unbrokenSeconds(List<Step> windows) {
    long longest = 0;
    long current = 0;
    long end = 0;
    for (Step window : windows) {
      boolean afterBreak =
          window.firstSecond() - window.period().warmupSeconds() - end > BREAK_SECONDS;
      current = (afterBreak ? 0 : current) + Math.round(window.seconds());
      longest = Math.max(longest, current);
      end = window.endSecond();
    }
    return longest;
  }

  /** Whether a window reaches into the part that gave the answer. */
  public boolean includes(Step window) {
    return window.endSecond() > firstSecond;
  }

  /** The period of the server's background work. */
  public record Cycle(double seconds, Source source) {
    public enum Source {
      WORKLOAD,
      THROUGHPUT,
      CHECKPOINT_COUNTER,
      CHECKPOINT_SETTING
    }
  }
}

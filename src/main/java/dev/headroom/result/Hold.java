package dev.headroom.result;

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

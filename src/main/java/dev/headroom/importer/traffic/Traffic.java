package dev.headroom.importer.traffic;

import com.google.common.primitives.Longs;
import dev.headroom.statementlog.Timestamps;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Counts transactions by the second, or in a long log by longer periods. Not thread-safe. */
public final class Traffic {
  private static final int MOST_PERIODS = 100_000;
  private static final int SHORTEST_WINDOW = 5;
  private static final int LONGEST_WINDOW = 60;

  /** The rate in the busiest {@code seconds}, of a log that is {@code span} seconds long. */
  public record Peak(double rate, long seconds, long span) {}

  private NavigableMap<Long, Long> counts = new TreeMap<>();
  private long period = 1;

  void add(long millis) {
    if (millis != Timestamps.UNKNOWN) {
      counts.merge(millis / 1000 / period, 1L, Long::sum);
    }
    if (counts.size() > MOST_PERIODS) {
      NavigableMap<Long, Long> merged = new TreeMap<>();
      counts.forEach((start, count) -> merged.merge(start / 2, count, Long::sum));
      counts = merged;
      period *= 2;
    }
  }

  /** Empty if the log has no times, or no whole window. */
  Optional<Peak> peak() {
    long span = counts.isEmpty() ? 0 : (counts.lastKey() - counts.firstKey()) * period;
    if (span <= SHORTEST_WINDOW) {
      return Optional.empty();
    }
    long periods =
        Math.max(1, Longs.constrainToRange(span / 10, SHORTEST_WINDOW, LONGEST_WINDOW) / period);
    long most = 0;
    for (long start : counts.keySet()) {
      most = Math.max(most, LogCounts.sum(counts.subMap(start, start + periods)));
    }
    return Optional.of(new Peak((double) most / (periods * period), periods * period, span));
  }
}

package dev.headroom.stats;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableIntArray;
import org.HdrHistogram.HistogramIterationValue;

/**
 * How many transactions took longer than any time. It keeps the slowest few exactly, and then ever
 * fewer, so that a second of any size takes a few dozen numbers.
 *
 * @param ranks counted from the slowest
 * @param seconds the time at each rank
 */
public record Tail(ImmutableIntArray ranks, ImmutableDoubleArray seconds) {
  public static final Tail NONE = new Tail(ImmutableIntArray.of(), ImmutableDoubleArray.of());

  public static Tail of(Timings times) {
    int count = (int) times.count();
    ImmutableIntArray.Builder ranks = ImmutableIntArray.builder();
    for (int rank = 1; rank < count; rank += 1 + rank / 8) {
      ranks.add(rank);
    }
    ImmutableIntArray kept = ranks.add(count).build().trimmed();
    double[] seconds = new double[kept.length()];
    int next = seconds.length - 1;
    for (HistogramIterationValue value : times.histogram().recordedValues()) {
      while (next >= 0 && kept.get(next) > count - value.getTotalCountToThisValue()) {
        seconds[next--] = Math.min(value.getValueIteratedTo(), times.maxMicros()) / 1e6;
      }
    }
    return count == 0 ? NONE : new Tail(kept, ImmutableDoubleArray.copyOf(seconds));
  }

  /** Minus infinity if there was no transaction. */
  public double slowest() {
    return seconds.isEmpty() ? Double.NEGATIVE_INFINITY : seconds.get(0);
  }

  public double countOver(double time) {
    int faster = 0;
    for (int end = seconds.length(); faster < end; ) {
      int middle = (faster + end) >>> 1;
      if (seconds.get(middle) > time) {
        faster = middle + 1;
      } else {
        end = middle;
      }
    }
    if (faster == 0 || faster == seconds.length()) {
      return faster == 0 ? 0 : ranks.get(faster - 1);
    }
    // The ranks between two that were kept are taken to be evenly spread.
    double way = (seconds.get(faster - 1) - time) / (seconds.get(faster - 1) - seconds.get(faster));
    return ranks.get(faster - 1) + way * (ranks.get(faster) - ranks.get(faster - 1) - 1);
  }
}

package dev.headroom.result.step;

import dev.headroom.config.model.Metric;
import dev.headroom.stats.Timings;
import org.jspecify.annotations.Nullable;

/** A summary of times, in milliseconds. */
public record Times(
    double mean, double p50, double p90, double p95, double p99, double p999, double max) {
  /** Null where nothing was timed: no samples is not the same as no delay. */
  public static @Nullable Times of(Timings timings) {
    return timings.count() == 0
        ? null
        : new Times(
            Rounding.fine(timings.meanMs()),
            timings.percentileMs(50),
            timings.percentileMs(90),
            timings.percentileMs(95),
            timings.percentileMs(99),
            timings.percentileMs(99.9),
            timings.maxMicros() / 1e3);
  }

  public double ms(Metric metric) {
    return switch (metric) {
      case MEAN -> mean;
      case P50 -> p50;
      case P90 -> p90;
      case P95 -> p95;
      case P99 -> p99;
      case P99_9 -> p999;
    };
  }
}

package dev.headroom.config.model;

import java.util.Locale;
import java.util.OptionalDouble;

/** A summary of response times that a limit can be set on. */
public enum Metric {
  MEAN,
  P50,
  P90,
  P95,
  P99,
  P99_9;

  /** The percentile on a scale of 0 to 100; empty for the mean. */
  public OptionalDouble percentile() {
    return switch (this) {
      case MEAN -> OptionalDouble.empty();
      case P50 -> OptionalDouble.of(50);
      case P90 -> OptionalDouble.of(90);
      case P95 -> OptionalDouble.of(95);
      case P99 -> OptionalDouble.of(99);
      case P99_9 -> OptionalDouble.of(99.9);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}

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
    return this == MEAN
        ? OptionalDouble.empty()
        : OptionalDouble.of(Double.parseDouble(toString().substring(1)));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}

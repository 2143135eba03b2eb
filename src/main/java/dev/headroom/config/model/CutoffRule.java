package dev.headroom.config.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cutoff} section: what makes a step too slow.
 *
 * @param transaction the one type that is judged; null for all
 * @param maxErrors the fraction of transactions that may fail
 */
public record CutoffRule(
    Metric metric, Duration limit, @Nullable String transaction, double maxErrors) {
  public double limitMs() {
    return limit.toNanos() / 1e6;
  }

  /** With fewer, a tail that is too heavy could well have left no trace (the rule of three). */
  public double fewestSamples() {
    return 3 / (1 - metric.percentile().orElse(50) / 100);
  }
}

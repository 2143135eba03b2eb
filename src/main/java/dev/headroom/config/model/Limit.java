package dev.headroom.config.model;

import dev.headroom.text.Durations;
import dev.headroom.text.Figures;
import java.time.Duration;
import java.util.List;

/**
 * One objective for the response time.
 *
 * @param transactions the types that are judged, taken together; empty for all
 */
public record Limit(Metric metric, List<String> transactions, double limitMs) {
  public static final String ALL = "all";

  public String transaction() {
    return transactions.isEmpty() ? ALL : String.join("+", transactions);
  }

  public boolean covers(String type) {
    return transactions.isEmpty() || transactions.contains(type);
  }

  public boolean isMeanOfAll() {
    return metric == Metric.MEAN && transactions.isEmpty();
  }

  /** With fewer, a tail that is too heavy could well have left no trace (the rule of three). */
  public long fewestSamples() {
    return Math.round(3 / (1 - metric.percentile().orElse(50) / 100));
  }

  /** As a workload has it, such as "200ms". */
  public String time() {
    return Durations.show(Duration.ofNanos(Math.round(limitMs * 1e6)));
  }

  /** Such as "mean" or "p99 new-order". */
  public String label() {
    return metric + (transactions.isEmpty() ? "" : " " + transaction());
  }

  /** Such as "p99 checkout under 200 ms". */
  @Override
  public String toString() {
    return label() + " under " + Figures.millis(limitMs);
  }
}

package dev.headroom.probe;

import dev.headroom.result.Probe;
import dev.headroom.result.step.Rounding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a pass did, in a form that adds up over hosts that ran it at the same time. */
public record Sample(Flow read, Flow write, boolean cpuBound) {

  /** {@code latencies} counts the operations by their time in nanoseconds, in fio's bins. */
  public record Flow(
      long operations,
      long bytes,
      double iops,
      double bytesPerSecond,
      double totalNanos,
      Map<Long, Long> latencies) {
    Flow plus(Flow other) {
      Map<Long, Long> both = new HashMap<>(latencies);
      other.latencies.forEach((nanos, count) -> both.merge(nanos, count, Long::sum));
      return new Flow(
          operations + other.operations,
          bytes + other.bytes,
          iops + other.iops,
          bytesPerSecond + other.bytesPerSecond,
          totalNanos + other.totalNanos,
          both);
    }

    private Probe.@Nullable Side side() {
      return operations == 0
          ? null
          : new Probe.Side(
              Rounding.fine(iops),
              Rounding.fine(bytesPerSecond),
              millis(totalNanos / operations),
              millis(p99Nanos()));
    }

    private double p99Nanos() {
      double rank = 0.99 * latencies.values().stream().mapToLong(Long::longValue).sum();
      long seen = 0;
      for (Map.Entry<Long, Long> bin : new TreeMap<>(latencies).entrySet()) {
        seen += bin.getValue();
        if (seen >= rank) {
          return (double) bin.getKey();
        }
      }
      throw new ProbeException("fio gave no latencies; install version 3 or later");
    }

    private static double millis(double nanos) {
      return Math.round(nanos) / 1e6;
    }
  }

  static Sample total(List<Sample> samples) {
    return new Sample(
        samples.stream().map(Sample::read).reduce(Flow::plus).orElseThrow(),
        samples.stream().map(Sample::write).reduce(Flow::plus).orElseThrow(),
        samples.stream().anyMatch(Sample::cpuBound));
  }

  Probe.Rates rates() {
    return new Probe.Rates(read.side(), write.side(), cpuBound);
  }
}

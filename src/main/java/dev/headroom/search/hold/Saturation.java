package dev.headroom.search.hold;

import dev.headroom.estimator.Estimator;
import dev.headroom.search.steps.History;
import dev.headroom.stats.MeasuredSecond;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a server completes while its pool is full, which is its capacity at that time.
 *
 * @param stretches of such seconds. One ends where the load falls far
 */
record Saturation(List<List<MeasuredSecond>> stretches) {
  /** The pool is full for as long as someone waits for it, also after the last arrival. */
  static Saturation in(Collection<MeasuredSecond> seconds) {
    List<List<MeasuredSecond>> stretches = new ArrayList<>();
    double fullUntil = Double.NEGATIVE_INFINITY;
    MeasuredSecond previous = null;
    for (MeasuredSecond second : seconds) {
      if (second.number() + 1 <= fullUntil || second.isSaturated()) {
        if (previous == null
            || second.number() != previous.number() + 1
            || second.load() < previous.load() * Math.exp(-Estimator.NEAR)) {
          stretches.add(new ArrayList<>());
        }
        History.last(stretches).add(second);
        previous = second;
      }
      fullUntil = Math.max(fullUntil, second.number() + second.meanWait());
    }
    return new Saturation(stretches);
  }

  /** The throughput over all of them; empty if the pool was never full. */
  OptionalDouble tps() {
    return stretches.stream()
        .flatMap(List::stream)
        .mapToLong(MeasuredSecond::completions)
        .average();
  }

  /** The highest throughput that lasted: that of the later half of a stretch of so many seconds. */
  OptionalDouble lastingTps(long seconds) {
    return stretches.stream()
        .filter(stretch -> stretch.size() >= seconds && stretch.get(0).load() > 0)
        .map(stretch -> stretch.subList(stretch.size() / 2, stretch.size()))
        .mapToDouble(
            half -> half.stream().mapToLong(MeasuredSecond::completions).average().orElse(0))
        .max();
  }
}

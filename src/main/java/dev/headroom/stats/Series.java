package dev.headroom.stats;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;

/** Consecutive slices of a step, which are judged by {@link BatchMeans}. */
public record Series(List<Slice> slices) {
  private static final int BATCHES = 6;

  /** A change of the response by less than this share is not worth waiting for. */
  private static final double DRIFT = 0.1;

  public record Slice(int seconds, Tally tally) {}

  /** A figure that can be worked out for any stretch of time; empty where it has no samples. */
  @FunctionalInterface
  public interface Statistic {
    Statistic THROUGHPUT =
        slice -> OptionalDouble.of((double) slice.tally().completions() / slice.seconds());
    Statistic MEAN_MS = ofResponse(Timings::meanMs);

    OptionalDouble of(Slice slice);

    static Statistic ofResponse(ToDoubleFunction<Timings> figure) {
      return slice ->
          slice.tally().response().count() == 0
              ? OptionalDouble.empty()
              : OptionalDouble.of(figure.applyAsDouble(slice.tally().response()));
    }
  }

  /** The statistic of the whole, with its interval. Empty with fewer than two batches. */
  public Optional<Estimate> estimate(Statistic statistic) {
    double[] batches = batches(statistic);
    if (batches.length < 2) {
      return Optional.empty();
    }
    double value = statistic.of(merge(slices)).orElseThrow();
    double margin = BatchMeans.margin(batches);
    return Optional.of(new Estimate(value, Math.max(0, value - margin), value + margin));
  }

  /** Whether there are enough slices to tell a trend from noise. */
  public boolean canShowTrend() {
    return slices.size() >= ChangePoint.FEWEST;
  }

  /** Whether the mean response rises or falls, beyond its noise and by enough to matter. */
  public boolean drifts() {
    double[] batches = batches(Statistic.MEAN_MS);
    ChangePoint change = ChangePoint.find(batches);
    return change.isSignificant() && Math.abs(change.size()) > DRIFT * StatUtils.mean(batches);
  }

  /** The later half, or as much more as a trend needs. */
  public Series recent() {
    int keep = Math.min(slices.size(), Math.max(BATCHES, slices.size() / 2));
    return new Series(slices.subList(slices.size() - keep, slices.size()));
  }

  private double[] batches(Statistic statistic) {
    int count = Math.min(BATCHES, slices.size());
    return IntStream.range(0, count)
        .mapToObj(
            i -> merge(slices.subList(i * slices.size() / count, (i + 1) * slices.size() / count)))
        .flatMapToDouble(batch -> statistic.of(batch).stream())
        .toArray();
  }

  private static Slice merge(List<Slice> parts) {
    Tally sum = new Tally();
    parts.forEach(part -> sum.add(part.tally()));
    return new Slice(parts.stream().mapToInt(Slice::seconds).sum(), sum);
  }
}

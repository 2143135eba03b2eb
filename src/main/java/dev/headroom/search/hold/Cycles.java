package dev.headroom.search.hold;

import dev.headroom.result.step.Hold.Cycle;
import dev.headroom.result.step.Step;
import dev.headroom.result.step.Telemetry;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the period of the server's background work.
 *
 * @param given by the workload
 * @param checkpoints the longest time between two, by the server's settings
 */
public record Cycles(
    Optional<Duration> given, Optional<Duration> checkpoints, double pauseSeconds) {
  private static final int MOST_POINTS = 1500;

  /** A period must fit into the trace so many times. */
  private static final double REPEATS = 2.2;

  private static final double LEAST_CORRELATION = 0.4;
  private static final double STANDARD_ERRORS = 3;

  /**
   * The share of the highest peak that is enough, as a multiple of the period is as high as the
   * period itself.
   */
  private static final double AS_GOOD = 0.75;

  /** What was seen in the load comes before what the server says, as it is what matters. */
  Optional<Cycle> find(ExcessSeries trace, List<Step> windows) {
    return given
        .map(length -> new Cycle((double) length.toSeconds(), Cycle.Source.WORKLOAD))
        .or(() -> ofThroughput(trace))
        .or(() -> ofCheckpoints(windows));
  }

  /** A full log forces checkpoints before their time, which only the counter shows. */
  private Optional<Cycle> ofCheckpoints(List<Step> windows) {
    double seconds = 0;
    double count = 0;
    for (Step window : windows) {
      Optional<Double> counted = window.server().map(Telemetry.Server::checkpoints);
      seconds += counted.isPresent() ? window.seconds() : 0;
      count += counted.orElse(0.0);
    }
    double timed = checkpoints.isPresent() ? seconds / checkpoints.get().toSeconds() : 0;
    return count >= timed + 2
        ? Optional.of(new Cycle(Math.rint(seconds / count), Cycle.Source.CHECKPOINT_COUNTER))
        : checkpoints.map(
            length -> new Cycle((double) length.toSeconds(), Cycle.Source.CHECKPOINT_SETTING));
  }

  /**
   * Slow phases show in the response, if the load was high enough, and in the time that the server
   * takes for a transaction, which for a full pool is the throughput itself.
   */
  Optional<Cycle> ofThroughput(ExcessSeries trace) {
    double knee = trace.knee();
    return Stream.<ToDoubleFunction<ExcessSeries.Slice>>of(
            slice -> trace.excess(slice, knee) / slice.seconds, slice -> Math.log(slice.databaseMs))
        .flatMap(signal -> period(trace, signal).stream())
        .max(Comparator.comparingDouble(Peak::correlation))
        .map(peak -> new Cycle(peak.seconds(), Cycle.Source.THROUGHPUT));
  }

  private record Peak(double seconds, double correlation) {}

  private Optional<Peak> period(ExcessSeries trace, ToDoubleFunction<ExcessSeries.Slice> signal) {
    double spacing =
        Math.max(
            (double) trace.seconds() / MOST_POINTS,
            (double) trace.seconds() / trace.slices().size());
    int points = (int) (trace.seconds() / spacing);
    double[] correlation = autocorrelation(resample(trace, signal, spacing), points / 2 + 1);
    int longest = (int) (points / REPEATS);
    int firstDip =
        IntStream.range(1, longest)
            .filter(lag -> correlation[lag] <= 0)
            .findFirst()
            .orElse(longest);
    // Bartlett's formula: slow noise looks like itself again by chance.
    double memory = 2 * Arrays.stream(correlation, 0, firstDip).map(r -> r * r).sum() - 1;
    int[] peaks =
        // Users who were held up together come back together, one pause later.
        IntStream.range(Math.max(firstDip, (int) (2 * pauseSeconds / spacing)), longest)
            .filter(lag -> isPeak(correlation, lag, firstDip))
            .filter(
                lag ->
                    correlation[lag]
                        > Math.max(
                            LEAST_CORRELATION,
                            Math.min(0.85, STANDARD_ERRORS * Math.sqrt(memory / (points - lag)))))
            .toArray();
    double highest = Arrays.stream(peaks).mapToDouble(lag -> correlation[lag]).max().orElse(0);
    return Arrays.stream(peaks)
        .filter(lag -> correlation[lag] >= AS_GOOD * highest)
        .mapToObj(
            lag -> new Peak(Math.round(refine(lag, peaks) * spacing * 10) / 10.0, correlation[lag]))
        .findFirst();
  }

  private static boolean isPeak(double[] values, int at, int reach) {
    return Arrays.stream(values, Math.max(0, at - reach), Math.min(values.length, at + reach + 1))
        .allMatch(value -> value <= values[at]);
  }

  /** The n-th peak gives the period n times as finely. */
  private static double refine(int first, int[] peaks) {
    double period = first;
    for (int peak : peaks) {
      double times = Math.rint(peak / period);
      if (times >= 1 && Math.abs(peak - times * period) <= 0.1 * period + 1) {
        period = peak / times;
      }
    }
    return period;
  }

  /** The signal at even times; not a number where nothing was measured. */
  private static double[] resample(
      ExcessSeries trace, ToDoubleFunction<ExcessSeries.Slice> signal, double spacing) {
    double[] sums = new double[(int) ((trace.end() - trace.start()) / spacing) + 1];
    double[] seconds = new double[sums.length];
    for (ExcessSeries.Slice slice : trace.slices()) {
      double value = signal.applyAsDouble(slice);
      for (int second = 0; second < slice.seconds && Double.isFinite(value); second++) {
        int point = (int) ((slice.second + second - trace.start()) / spacing);
        sums[point] += value;
        seconds[point]++;
      }
    }
    return IntStream.range(0, sums.length).mapToDouble(i -> sums[i] / seconds[i]).toArray();
  }

  private static double[] autocorrelation(double[] values, int lags) {
    double mean = Arrays.stream(values).filter(Double::isFinite).average().orElse(0);
    double[] correlation = new double[lags];
    for (int lag = 0; lag < correlation.length; lag++) {
      double together = 0;
      double apart = 0;
      for (int i = lag; i < values.length; i++) {
        double later = values[i] - mean;
        double earlier = values[i - lag] - mean;
        if (Double.isFinite(later + earlier)) {
          together += later * earlier;
          apart += (later * later + earlier * earlier) / 2;
        }
      }
      correlation[lag] = apart == 0 ? 0 : together / apart;
    }
    return correlation;
  }
}

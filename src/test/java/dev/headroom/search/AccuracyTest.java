package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The whole method on queues with known cutoffs. docs/method.md has the figures for -Dqueues=100.
 */
class AccuracyTest {
  private static final int QUEUES = Integer.getInteger("queues", 3);

  /** The search's constants were tuned on lower numbers. */
  private static final int FIRST = Integer.getInteger("first", 2000);

  private record Run(int truth, Cutoff cutoff, double minutes) {
    double error() {
      return cutoff.users() == null
          ? Double.POSITIVE_INFINITY
          : Math.abs(cutoff.users() / (double) truth - 1);
    }

    double width() {
      return cutoff.users() == null
          ? Double.POSITIVE_INFINITY
          : (cutoff.high() - cutoff.low()) / (double) truth;
    }

    boolean holdsTruth() {
      return cutoff.users() != null && cutoff.low() <= truth && truth <= cutoff.high();
    }
  }

  private record TwoRuns(Run first, Run second) {
    boolean calledDifferent() {
      return isAbove(first.cutoff(), second.cutoff()) || isAbove(second.cutoff(), first.cutoff());
    }

    private static boolean isAbove(Cutoff one, Cutoff other) {
      return one.low() != null && other.high() != null && one.low() >= other.high();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theIntervalHoldsTheTruthAndTheNextRunConfirmsIt(QueueClass kind) {
    List<TwoRuns> pairs =
        IntStream.range(FIRST, FIRST + QUEUES)
            .parallel()
            .mapToObj(number -> runTwice(kind, number))
            .toList();
    List<Run> runs =
        pairs.stream().flatMap(pair -> Stream.of(pair.first(), pair.second())).toList();
    double coverage = (double) runs.stream().filter(Run::holdsTruth).count() / runs.size();
    double different =
        (double) pairs.stream().filter(TwoRuns::calledDifferent).count() / pairs.size();

    System.out.printf(
        Locale.ROOT,
        "%-12s runs %d  found %d  holds truth %.1f%%  median error %.2f%%  called different %.0f%%  median width %.1f%%  median minutes %.0f%n",
        kind,
        runs.size(),
        runs.stream().filter(run -> run.cutoff().users() != null).count(),
        100 * coverage,
        100 * median(runs, Run::error),
        100 * different,
        100 * median(runs, Run::width),
        median(runs, Run::minutes));
    // In a small sample, one miss is no breach of a rate.
    assertThat(coverage).isGreaterThanOrEqualTo(Math.min(0.9, 1 - 1.0 / runs.size()));
    assertThat(different).isLessThanOrEqualTo(Math.max(0.05, 1.0 / pairs.size()));
    if (kind != QueueClass.SHORT_BUDGET) {
      // Of a few queues, most may be small ones, which have too few transactions to be exact.
      double rank = QUEUES < 20 ? 0.25 : 0.5;
      assertThat(quantile(runs, Run::error, rank)).isLessThanOrEqualTo(0.02);
      assertThat(quantile(runs, Run::width, rank))
          .isLessThanOrEqualTo(kind == QueueClass.EVEN ? 0.05 : 0.12);
    }
  }

  private static TwoRuns runTwice(QueueClass kind, int number) {
    KnownQueue queue = kind.queue(number);
    double meanService = queue.tune();
    List<Run> runs =
        IntStream.range(0, 2)
            .mapToObj(
                run -> {
                  Simulation simulation = queue.simulation(meanService, run, kind.settings());
                  return new Run(queue.cutoff(), simulation.search(), simulation.minutes());
                })
            .toList();
    return new TwoRuns(runs.get(0), runs.get(1));
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return quantile(runs, figure, 0.5);
  }

  private static double quantile(List<Run> runs, ToDoubleFunction<Run> figure, double rank) {
    return runs.stream().mapToDouble(figure).sorted().toArray()[(int) (rank * runs.size())];
  }
}

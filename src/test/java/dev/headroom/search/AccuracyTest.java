package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.headroom.analysis.Contrast;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The whole method on queues with known cutoffs. docs/method.md has the figures for -Dqueues=100.
 */
class AccuracyTest {
  private static final int QUEUES = Integer.getInteger("queues", 0);

  /** Without a number of queues, only this class is asked the other questions, on one queue. */
  private static final QueueClass QUICK = QueueClass.PERIODIC;

  /** The search's constants were tuned on lower numbers. */
  private static final int FIRST = Integer.getInteger("first", 2000);

  private record Run(double truth, Cutoff cutoff, double minutes) {
    double error() {
      return cutoff.load() == null ? Double.POSITIVE_INFINITY : Math.abs(cutoff.load() / truth - 1);
    }

    double width() {
      return cutoff.load() == null
          ? Double.POSITIVE_INFINITY
          : (cutoff.high() - cutoff.low()) / truth;
    }

    boolean holdsTruth() {
      return cutoff.load() != null && cutoff.low() <= truth && truth <= cutoff.high();
    }
  }

  enum Question {
    USERS,
    RATE,
    THREE_LIMITS,
    THREE_BY_RATE;

    LoadUnit by() {
      return this == RATE || this == THREE_BY_RATE ? LoadUnit.RATE : LoadUnit.USERS;
    }
  }

  static Stream<Arguments> cases() {
    return Stream.of(Question.values())
        .flatMap(
            question ->
                Stream.of(QueueClass.values())
                    .filter(kind -> QUEUES > 0 || question == Question.USERS || kind == QUICK)
                    .map(kind -> Arguments.of(kind, question)))
        .filter(
            both ->
                Pattern.compile(System.getProperty("only", ""))
                    .matcher(both.get()[0] + " " + both.get()[1])
                    .find());
  }

  private record TwoRuns(Run first, Run second) {
    boolean calledDifferent() {
      return new Contrast(first.cutoff(), second.cutoff()).differs();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theIntervalHoldsTheTruthAndTheNextRunConfirmsIt(QueueClass kind, Question question) {
    int queues =
        QUEUES > 0 ? QUEUES : question == Question.USERS && kind != QueueClass.TIGHT_LIMIT ? 3 : 1;
    List<TwoRuns> pairs =
        IntStream.range(FIRST, FIRST + queues)
            .parallel()
            .mapToObj(number -> runTwice(kind, question, number))
            .toList();
    List<Run> runs =
        pairs.stream().flatMap(pair -> Stream.of(pair.first(), pair.second())).toList();
    double coverage = (double) runs.stream().filter(Run::holdsTruth).count() / runs.size();
    double different =
        (double) pairs.stream().filter(TwoRuns::calledDifferent).count() / pairs.size();

    System.out.printf(
        Locale.ROOT,
        "%-12s %-13s runs %d  found %d  holds truth %.1f%%  median error %.2f%%  called different %.0f%%  median width %.1f%%  median minutes %.0f%n",
        kind,
        question,
        runs.size(),
        runs.stream().filter(run -> run.cutoff().load() != null).count(),
        100 * coverage,
        100 * median(runs, Run::error),
        100 * different,
        100 * median(runs, Run::width),
        median(runs, Run::minutes));
    // In a small sample, one miss is no breach of a rate.
    assertThat(coverage).isGreaterThanOrEqualTo(Math.min(0.9, 1 - 1.0 / runs.size()));
    assertThat(different).isLessThanOrEqualTo(Math.max(0.05, 1.0 / pairs.size()));
    if (kind != QueueClass.SHORT_BUDGET && queues > 1) {
      // Of a few queues, most may be small ones, which have too few transactions to be exact.
      double rank = queues < 20 ? 0.25 : 0.5;
      assertThat(quantile(runs, Run::error, rank)).isLessThanOrEqualTo(0.02);
      assertThat(quantile(runs, Run::width, rank))
          .isLessThanOrEqualTo(
              kind == QueueClass.EVEN ? 0.05 : question == Question.USERS ? 0.12 : 0.2);
    }
  }

  private static TwoRuns runTwice(QueueClass kind, Question question, int number) {
    KnownQueue queue = kind.queue(number, question.by());
    KnownQueue.Tuned tuned = queue.tune();
    String[] settings =
        question == Question.USERS || question == Question.RATE
            ? kind.settings()
            : ObjectArrays.concat(kind.settings(), queue.threeLimits(tuned), String.class);
    List<Run> runs =
        IntStream.range(0, 2)
            .mapToObj(
                run -> {
                  Simulation simulation = queue.simulation(tuned.meanService(), run, settings);
                  return new Run(queue.truth(), simulation.search(), simulation.minutes());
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

package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import dev.headroom.analysis.compare.Difference;
import dev.headroom.analysis.compare.Ranking;
import dev.headroom.analysis.compare.Study;
import dev.headroom.config.model.LoadUnit;
import dev.headroom.measure.Simulation;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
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
      return first.cutoff().answered()
          && second.cutoff().answered()
          && new Difference(first.cutoff().estimate(), second.cutoff().estimate(), null).differs();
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
      assertThat(quantile(runs, Run::error, rank))
          .isLessThanOrEqualTo(question == Question.THREE_BY_RATE ? 0.025 : 0.02);
      assertThat(quantile(runs, Run::width, rank))
          .isLessThanOrEqualTo(
              kind == QueueClass.EVEN ? 0.05 : question == Question.USERS ? 0.12 : 0.2);
    }
  }

  /** Sets of eight are drawn from twelve runs of each queue, since a run takes a second. */
  @ParameterizedTest
  @EnumSource(names = {"EVEN", "PERIODIC", "STALLS", "WANDERING"})
  @EnabledIfSystemProperty(named = "variants", matches = "\\d+")
  void equalVariantsHaveNoWinnerAndATenthMoreIsFound(QueueClass kind) {
    List<boolean[]> trials =
        IntStream.range(FIRST, FIRST + Integer.getInteger("variants"))
            .parallel()
            .boxed()
            .flatMap(number -> trials(kind, number))
            .toList();
    double[] shares =
        IntStream.range(0, 5)
            .mapToDouble(
                claim ->
                    trials.stream().filter(trial -> trial[claim]).count() * 100.0 / trials.size())
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "%-10s a winner %.1f%%  any difference %.1f%%  a tenth found among two %.1f%%, among eight %.1f%%, among two with three repeats %.1f%%%n",
        kind,
        shares[0],
        shares[1],
        shares[2],
        shares[3],
        shares[4]);
    assertThat(shares[0]).isLessThanOrEqualTo(5);
    // One run of a server that stalls or wanders has an interval too wide for it.
    boolean steady = kind == QueueClass.EVEN || kind == QueueClass.PERIODIC;
    assertThat(shares[steady ? 2 : 4]).isGreaterThanOrEqualTo(90);
  }

  private static Stream<boolean[]> trials(QueueClass kind, int number) {
    KnownQueue queue = kind.queue(number, LoadUnit.USERS);
    KnownQueue.Tuned tuned = queue.tune();
    List<Cutoff> equal =
        new ArrayList<>(
            IntStream.range(0, 12)
                .mapToObj(
                    run -> queue.simulation(tuned.meanService(), run, kind.settings()).search())
                .toList());
    Random random = new Random(number);
    return IntStream.range(0, 100)
        .mapToObj(
            trial -> {
              Collections.shuffle(equal, random);
              Cutoff more = aTenthMore(equal.get(7));
              int alike = Ranking.of(compared(equal.subList(0, 8))).orElseThrow().alike().size();
              return new boolean[] {
                alike == 0,
                alike < 7,
                lastIsBetter(equal.subList(0, 1), more),
                lastIsBetter(equal.subList(0, 7), more),
                lastIsBetter(
                    Study.of(
                        List.of(
                            SavedResult.of(
                                Samples.result(
                                    Samples.repeated("a", equal.subList(0, 3)),
                                    Samples.repeated(
                                        "b",
                                        equal.subList(3, 6).stream()
                                            .map(AccuracyTest::aTenthMore)
                                            .toList()))))))
              };
            });
  }

  private static Cutoff aTenthMore(Cutoff cutoff) {
    return Cutoff.found(
            cutoff.by(), Math.rint(1.1 * cutoff.load()), 1.1 * cutoff.low(), 1.1 * cutoff.high())
        .restingOn(cutoff.steps(), cutoff.hold(), List.of());
  }

  private static boolean lastIsBetter(List<Cutoff> others, Cutoff last) {
    return lastIsBetter(compared(Stream.concat(others.stream(), Stream.of(last)).toList()));
  }

  private static boolean lastIsBetter(Study results) {
    return results.againstBaseline(Iterables.getLast(results.backends())).orElseThrow().higher();
  }

  private static Study compared(List<Cutoff> cutoffs) {
    return Study.of(
        List.of(
            SavedResult.of(
                Samples.result(
                    cutoffs.stream()
                        .map(cutoff -> Samples.backend("b", cutoff))
                        .toArray(BackendResult[]::new)))));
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

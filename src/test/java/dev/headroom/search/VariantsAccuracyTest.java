package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.headroom.analysis.compare.Ranking;
import dev.headroom.analysis.compare.Study;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How often a comparison of backends is right. */
@Tag("accuracy")
class VariantsAccuracyTest {

  /** Sets of eight are drawn from twelve runs of each queue, since a run takes a second. */
  @ParameterizedTest
  @EnumSource(names = {"EVEN", "PERIODIC", "STALLS", "WANDERING"})
  void equalVariantsHaveNoWinnerAndATenthMoreIsFound(QueueClass kind) {
    List<boolean[]> trials =
        IntStream.range(
                Accuracy.FIRST_QUEUE, Accuracy.FIRST_QUEUE + Integer.getInteger("queues", 15))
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
    // One run of a server that stalls or wanders has an interval too wide to show a tenth.
    // With stalls, even three runs miss the aim of 90%.
    boolean steady = kind == QueueClass.EVEN || kind == QueueClass.PERIODIC;
    assertThat(shares[steady ? 2 : 4]).isGreaterThanOrEqualTo(kind == QueueClass.STALLS ? 75 : 90);
  }

  private static Stream<boolean[]> trials(QueueClass kind, int number) {
    KnownQueue queue = kind.queue(number, ClosedLoop.USERS);
    KnownQueue.Tuned tuned = queue.tune();
    List<Cutoff> equal =
        new ArrayList<>(
            IntStream.range(0, 12)
                .mapToObj(run -> queue.simulation(tuned.meanService(), run).search())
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
                                            .map(VariantsAccuracyTest::aTenthMore)
                                            .toList()))))))
              };
            });
  }

  private static Cutoff aTenthMore(Cutoff cutoff) {
    return Cutoff.found(
            cutoff.by(), Math.rint(1.1 * cutoff.load()), 1.1 * cutoff.low(), 1.1 * cutoff.high())
        .restingOn(cutoff.bracket(), cutoff.hold(), List.of());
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
}

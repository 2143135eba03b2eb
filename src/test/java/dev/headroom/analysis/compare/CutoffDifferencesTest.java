package dev.headroom.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.report.Document;
import dev.headroom.result.BackendResult;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.result.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * On cutoffs whose intervals are exactly right. AccuracyTest does the same with the real search.
 */
class CutoffDifferencesTest {
  private static final double NOISE = 0.015;

  private final SplittableRandom random = new SplittableRandom(22);

  /** Each round has a speed of its own, which all backends share. */
  private Study run(int repeats, double betweenRounds, double claimedNoise, double... truths) {
    double[] rounds =
        DoubleStream.generate(() -> random.nextGaussian(0, betweenRounds)).limit(repeats).toArray();
    BackendResult[] backends =
        IntStream.range(0, truths.length)
            .mapToObj(
                index ->
                    Samples.held(
                        "b" + index,
                        1.96 * claimedNoise,
                        DoubleStream.of(rounds)
                            .map(
                                round ->
                                    truths[index] * Math.exp(round + random.nextGaussian(0, NOISE)))
                            .toArray()))
            .toArray(BackendResult[]::new);
    return Study.of(List.of(SavedResult.of(Samples.result(backends))));
  }

  private static double share(BooleanSupplier event) {
    return IntStream.range(0, 1_000).filter(trial -> event.getAsBoolean()).count() / 1_000.0;
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0.015", "3, 0.05, 0.015", "3, 0.05, 0.001"})
  void eightEqualVariantsSeldomDifferAndATenthMoreIsFound(
      int repeats, double betweenRounds, double claimedNoise) {
    double[] truths = DoubleStream.generate(() -> 10_000).limit(8).toArray();
    assertThat(
            share(
                () ->
                    Ranking.of(run(repeats, betweenRounds, claimedNoise, truths))
                            .orElseThrow()
                            .alike()
                            .size()
                        < 7))
        .isLessThanOrEqualTo(0.05);
    truths[7] = 11_000;
    assertThat(
            share(
                () -> {
                  Study results = run(repeats, betweenRounds, claimedNoise, truths);
                  return results.againstBaseline(results.backends().get(7)).orElseThrow().higher();
                }))
        .isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void theIntervalOfOneRatioHoldsTheTruthNineteenTimesInTwenty() {
    assertThat(
            share(
                () -> {
                  Study results = run(1, 0, NOISE, 10_000, 11_200);
                  Difference.Ratio ratio =
                      results.againstBaseline(results.backends().get(1)).orElseThrow().tested();
                  return ratio.low() <= 1.12 && 1.12 <= ratio.high();
                }))
        .isBetween(0.93, 0.97);
  }

  @Test
  void theWordsGiveTheIntervalOrWhatWouldSettleIt() {
    Function<Double, String> against =
        other ->
            Document.of(
                    SavedResult.of(
                        Samples.result(
                            Samples.held("a", 0.03, 10_000), Samples.held("b", 0.03, other))))
                .markdown();
    assertThat(against.apply(11_200.0)).contains("b serves 12% more users (7 to 17%) than a");
    assertThat(against.apply(10_300.0))
        .contains("(-2% to +8%); about 4 times the repeats would settle it");
    assertThat(against.apply(10_020.0)).contains("hardly show so small a difference");
  }

  @Test
  void whatWasVariedIsTheSubjectAndNoCaution() {
    List<BackendResult> variants = new ArrayList<>();
    Map.of("8", 5_000, "16", 9_000, "32", 9_050)
        .forEach(
            (pool, users) ->
                Map.of("on", 1.0, "off", 1.5)
                    .forEach(
                        (sync, gain) ->
                            variants.add(
                                Samples.variant(
                                    Samples.with(
                                        Samples.held("", 0.02, users * gain),
                                        Samples.setup(Map.of("synchronous_commit", sync), null)),
                                    Map.of(
                                        "connections",
                                        pool,
                                        "session.synchronous_commit",
                                        sync)))));
    Document report =
        Document.of(SavedResult.of(Samples.result(variants.toArray(BackendResult[]::new))));
    assertThat(report.terminal().replaceAll("\\s+", " "))
        .contains(
            "connections=32 synchronous_commit=off serves the most, 13,575 users, and connections=16 synchronous_commit=off cannot be told from it.",
            "With those settings, a crash can lose commits.",
            "With 8: 45% fewer (42 to 48%)",
            "synchronous_commit, against off. With on: 33% fewer",
            "a crash can lose commits")
        .doesNotContain("differ in durability", "Trust is low", "are the same");
    assertThat(report.markdown().split("<details>", -1)[0]).contains("a crash can lose commits");
    assertThat(report.html())
        .contains("Cutoff against connections", "Cutoff against synchronous_commit");
  }

  @Test
  void noVariantIsCalledTheHighestWhileAnotherHasOnlyBounds() {
    Result result =
        Samples.result(
            Samples.variant(Samples.held("", 0.02, 1_000), Map.of("connections", "2")),
            Samples.variant(
                Samples.backend("", Cutoff.found(ClosedLoop.USERS, 2_000, 100, 2_400)),
                Map.of("connections", "4")));

    assertThat(Document.of(SavedResult.of(result)).terminal())
        .contains("No difference was shown between the 2 variants.")
        .doesNotContain("the highest");
  }

  @Test
  void theFirstStepThatIsClearlyOverMayLieAboveTheBracket() {
    Cutoff cutoff =
        Cutoff.found(ClosedLoop.USERS, 150, 100, 200)
            .restingOn(new Cutoff.Bracket(100.0, 200.0), null, List.of());
    BackendResult backend =
        Samples.backend(
            "a", cutoff, Samples.step(100, 10), Samples.step(900, 9000), Samples.step(300, 5000));

    assertThat(backend.firstOver(backend.runs().get(0))).map(Step::load).contains(300.0);
  }
}

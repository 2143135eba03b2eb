package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.experiment.UrlWorkload;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.search.Accuracy.Asked;
import dev.headroom.search.Accuracy.Trial;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The accuracy and the times that docs/accuracy.md states. */
@Tag("accuracy")
class FullAccuracyTest {
  private static final int QUEUES = Integer.getInteger("queues", 100);
  private static final Pattern ONLY = Pattern.compile(System.getProperty("only", ""));

  @Test
  void theIntervalHoldsTheTruthOrTheFindingIsRight() {
    SoftAssertions softly = new SoftAssertions();
    Accuracy all = new Accuracy(List.of());
    for (QueueClass kind : QueueClass.values()) {
      if (ONLY.matcher(kind.name()).find()) {
        Accuracy users =
            Accuracy.measure(numbers(0), number -> Trial.of(kind, Asked.USERS, number));
        Accuracy others =
            Accuracy.measure(
                numbers(QUEUES), number -> Trial.of(kind, Asked.other(number), number));
        Accuracy both = users.and(others);
        System.out.printf(
            "%-11s users:  %s%n%11s others: %s%n%11s both:   %s%n",
            kind, users, "", others, "", both);
        softly.assertThat(both.share(Trial::isRight)).as("%s", kind).isGreaterThanOrEqualTo(0.9);
        softly
            .assertThat(both.median(Trial::minutes))
            .as("%s", kind)
            .isLessThanOrEqualTo(kind == QueueClass.EVEN ? 40 : 75);
        if (kind.finding == null) {
          softly.assertThat(both.median(Trial::error)).as("%s", kind).isLessThanOrEqualTo(0.02);
        }
        all = all.and(both);
      }
    }
    if (ONLY.pattern().isEmpty()) {
      System.out.printf("With one truth: %s%n", all.withOneTruth());
      softly
          .assertThat(all.withOneTruth().share(Trial::isRight))
          .as("wide is no way to pass")
          .isLessThanOrEqualTo(0.98);
    }
    softly.assertAll();
  }

  @Test
  void anEvenQueueOfAKnownCycleIsAnsweredInMinutes() {
    List<List<Trial>> both =
        numbers(0)
            .parallel()
            .mapToObj(
                number -> {
                  KnownQueue queue = QueueClass.EVEN.queue(number, ClosedLoop.USERS);
                  Simulation run = queue.simulation(queue.tune().meanService(), 0, "ramp.cycle=1m");
                  run.search();
                  return Stream.of(3, 10)
                      .map(
                          minutes ->
                              new Trial(
                                  QueueClass.EVEN,
                                  queue.truth(),
                                  run.standingAfter(Duration.ofMinutes(minutes)),
                                  run.minutes()))
                      .toList();
                })
            .toList();
    Accuracy early = new Accuracy(both.stream().map(pair -> pair.get(0)).toList());
    Accuracy late = new Accuracy(both.stream().map(pair -> pair.get(1)).toList());
    System.out.printf(
        "After 3 minutes, within 5%%: %s  %s%nAfter 10, at most 5%% wide: %s  %s%n",
        early.share(trial -> trial.error() <= 0.05),
        early,
        late.share(trial -> trial.width() <= 0.05),
        late);

    assertThat(early.share(trial -> trial.error() <= 0.05)).isGreaterThanOrEqualTo(0.9);
    assertThat(late.median(Trial::width)).isLessThanOrEqualTo(0.05);
    assertThat(late.share(Trial::isRight)).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void aQuickRunIsWithinATenthOfTheCapacity() {
    Accuracy quick =
        Accuracy.measure(
            numbers(0),
            number -> {
              KnownQueue queue =
                  KnownQueue.of(
                      number, Trouble.EVEN, KnownQueue.Limit.MEAN, 2_000, 100_000, OpenLoop.RATE);
              Simulation run =
                  queue.simulation(
                      queue.servers() / queue.truth(),
                      0,
                      "ramp=" + UrlWorkload.QUICK_RAMP,
                      "backends.a.timeout=2s");
              return new Trial(QueueClass.EVEN, queue.truth(), run.search(), run.minutes());
            });
    System.out.printf(
        "Quick, within 10%%: %s  %s%n", quick.share(trial -> trial.error() <= 0.1), quick);

    assertThat(quick.share(trial -> trial.error() <= 0.1)).isGreaterThanOrEqualTo(0.9);
  }

  private static IntStream numbers(int offset) {
    return IntStream.range(0, QUEUES).map(number -> Accuracy.FIRST_QUEUE + offset + number);
  }
}

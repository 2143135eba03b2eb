package dev.headroom.search;

import static dev.headroom.search.Accuracy.Question.RATE;
import static dev.headroom.search.Accuracy.Question.THREE_BY_RATE;
import static dev.headroom.search.Accuracy.Question.THREE_LIMITS;
import static dev.headroom.search.Accuracy.Question.USERS;
import static dev.headroom.search.QueueClass.BURSTING;
import static dev.headroom.search.QueueClass.EVEN;
import static dev.headroom.search.QueueClass.P99;
import static dev.headroom.search.QueueClass.PERIODIC;
import static dev.headroom.search.QueueClass.SHORT_BUDGET;
import static dev.headroom.search.QueueClass.STALLS;
import static dev.headroom.search.QueueClass.TIGHT_LIMIT;
import static dev.headroom.search.QueueClass.WANDERING;
import static dev.headroom.search.QueueClass.WARMING;

import dev.headroom.search.Accuracy.Question;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/**
 * A small sample of {@link FullAccuracyTest}. Each class has its own bounds on error and width, at
 * about one and a half times what it reaches. Misses are rare, so they are counted over all
 * classes.
 */
class AccuracyTest {
  /** The bounds are on the medians, in percent of the truth. */
  private record Case(QueueClass kind, Question question, int queues, double error, double width) {}

  @Test
  void byUsers() {
    assertAccurate(
        new Case(EVEN, USERS, 2, 1, 4),
        new Case(PERIODIC, USERS, 2, 1, 8),
        new Case(STALLS, USERS, 2, 3, 21),
        new Case(WANDERING, USERS, 2, 1, 17),
        new Case(BURSTING, USERS, 2, 5, 28),
        new Case(WARMING, USERS, 2, 1, 5),
        new Case(P99, USERS, 3, 1, 8),
        new Case(TIGHT_LIMIT, USERS, 1, 1.5, 4),
        new Case(SHORT_BUDGET, USERS, 3, 2, 87),
        new Case(PERIODIC, THREE_LIMITS, 1, 1, 14));
  }

  @Test
  void byRate() {
    assertAccurate(
        new Case(PERIODIC, RATE, 2, 1, 22),
        new Case(BURSTING, RATE, 2, 3, 45),
        new Case(WARMING, RATE, 1, 6, 45),
        new Case(PERIODIC, THREE_BY_RATE, 1, 5, 28));
  }

  private static void assertAccurate(Case... cases) {
    SoftAssertions softly = new SoftAssertions();
    List<Accuracy> measured = new ArrayList<>();
    for (Case each : cases) {
      Accuracy accuracy = Accuracy.measure(each.kind(), each.question(), each.queues());
      softly
          .assertThat(100 * accuracy.medianError())
          .as("error of %s", each)
          .isLessThanOrEqualTo(each.error());
      softly
          .assertThat(100 * accuracy.medianWidth())
          .as("width of %s", each)
          .isLessThanOrEqualTo(each.width());
      measured.add(accuracy);
    }
    Accuracy all = Accuracy.pooled(measured);
    softly.assertThat(all.coverage()).as("holds the truth").isGreaterThanOrEqualTo(0.9);
    softly.assertThat(all.calledDifferent()).as("called different").isLessThanOrEqualTo(0.05);
    softly.assertAll();
  }
}

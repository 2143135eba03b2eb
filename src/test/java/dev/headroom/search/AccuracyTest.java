package dev.headroom.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.search.Accuracy.Asked;
import dev.headroom.search.Accuracy.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A small sample of {@link FullAccuracyTest}: a small queue of each class, and a second of most.
 */
class AccuracyTest {
  /** Their queues are large, or their truth takes long to find. */
  private static final Set<QueueClass> DEAR =
      EnumSet.of(
          QueueClass.TIGHT_LIMIT,
          QueueClass.DECAY,
          QueueClass.CONTENTION,
          QueueClass.TWO_STATES,
          QueueClass.PARETO_P99,
          QueueClass.HOT_ROW);

  @Test
  void theIntervalsAreAsWideAsTheErrorsAskFor() {
    List<Trial> trials = new ArrayList<>();
    for (QueueClass kind : QueueClass.values()) {
      trials.add(Trial.of(kind, Asked.USERS, smallest(kind, Accuracy.FIRST_QUEUE)));
      if (!DEAR.contains(kind)) {
        int number = smallest(kind, Accuracy.FIRST_QUEUE + 100);
        trials.add(Trial.of(kind, Asked.other(number), number));
      }
    }
    Accuracy all = new Accuracy(trials);
    Accuracy numbers = all.withOneTruth();

    assertThat(all.share(Trial::isRight)).isGreaterThanOrEqualTo(0.85);
    assertThat(numbers.median(Trial::error)).isLessThanOrEqualTo(0.025);
    assertThat(all.median(Trial::minutes)).isLessThanOrEqualTo(75);
    // A perfect 95% interval gives 0.34. One of half or twice the width leaves these bounds.
    assertThat(numbers.median(Trial::errorInMargins)).isBetween(0.2, 0.39);
  }

  /** Of twenty queues, the one that takes least time to simulate. */
  private static int smallest(QueueClass kind, int first) {
    return IntStream.range(first, first + 20)
        .boxed()
        .min(Comparator.comparingInt(number -> kind.queue(number, ClosedLoop.USERS).cutoff()))
        .orElseThrow();
  }
}

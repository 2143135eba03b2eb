package dev.headroom.search;

import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the whole method fared on queues with known cutoffs. */
record Accuracy(List<Trial> trials) {
  /** The search's constants were tuned on lower numbers. */
  static final int FIRST_QUEUE = Integer.getInteger("first", 2000);

  enum Asked {
    USERS,
    RATE,
    THREE_LIMITS,
    THREE_BY_RATE;

    /** The three others in turn, in a way that the turns within a class do not follow. */
    static Asked other(int number) {
      return List.of(RATE, THREE_LIMITS, THREE_BY_RATE).get(number / 3 % 3);
    }

    LoadModel by() {
      return this == RATE || this == THREE_BY_RATE ? OpenLoop.RATE : ClosedLoop.USERS;
    }
  }

  record Trial(QueueClass kind, double truth, Cutoff cutoff, double minutes) {
    static Trial of(QueueClass kind, Asked asked, int number) {
      KnownQueue queue = kind.queue(number, asked.by());
      KnownQueue.Tuned tuned = queue.tune();
      boolean one = asked == Asked.USERS || asked == Asked.RATE;
      Simulation run =
          queue.simulation(tuned.meanService(), 0, one ? new String[0] : queue.threeLimits(tuned));
      return new Trial(kind, queue.truth(), run.search(), run.minutes());
    }

    /** A run without a number is a miss. */
    boolean isRight() {
      return kind.finding != null
          ? cutoff.has(kind.finding)
          : cutoff.load() != null && cutoff.low() <= truth && truth <= cutoff.high();
    }

    double error() {
      return cutoff.load() == null ? Double.POSITIVE_INFINITY : Math.abs(cutoff.load() / truth - 1);
    }

    double width() {
      return cutoff.load() == null
          ? Double.POSITIVE_INFINITY
          : (cutoff.high() - cutoff.low()) / truth;
    }

    /** The error, as a share of the way to that end of the interval. */
    double errorInMargins() {
      return cutoff.load() == null
          ? Double.POSITIVE_INFINITY
          : (truth - cutoff.load())
              / ((truth < cutoff.load() ? cutoff.low() : cutoff.high()) - cutoff.load());
    }
  }

  static Accuracy measure(IntStream numbers, IntFunction<Trial> trial) {
    return new Accuracy(numbers.parallel().mapToObj(trial).toList());
  }

  Accuracy and(Accuracy other) {
    return new Accuracy(Stream.concat(trials.stream(), other.trials.stream()).toList());
  }

  Accuracy withOneTruth() {
    return new Accuracy(trials.stream().filter(trial -> trial.kind.finding == null).toList());
  }

  double share(Predicate<Trial> wanted) {
    return (double) trials.stream().filter(wanted).count() / trials.size();
  }

  /** Of the two middle values, the larger. */
  double median(ToDoubleFunction<Trial> figure) {
    return trials.stream().mapToDouble(figure).sorted().toArray()[trials.size() / 2];
  }

  /** For the tables of docs/accuracy.md. */
  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "runs %d  right %.1f%%  median error %.2f%%  median width %.1f%%  median minutes %.0f",
        trials.size(),
        100 * share(Trial::isRight),
        100 * median(Trial::error),
        100 * median(Trial::width),
        median(Trial::minutes));
  }
}

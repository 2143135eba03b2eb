package dev.headroom.search;

import com.google.common.collect.ObjectArrays;
import dev.headroom.analysis.compare.Difference;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.loadmodel.LoadModel;
import dev.headroom.loadmodel.OpenLoop;
import dev.headroom.measure.Simulation;
import dev.headroom.result.Cutoff;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the whole method fared on queues with known cutoffs, each of which it searched twice. */
record Accuracy(List<TwoRuns> pairs) {
  /** The search's constants were tuned on lower numbers. */
  static final int FIRST_QUEUE = Integer.getInteger("first", 2000);

  enum Question {
    USERS,
    RATE,
    THREE_LIMITS,
    THREE_BY_RATE;

    LoadModel by() {
      return this == RATE || this == THREE_BY_RATE ? OpenLoop.RATE : ClosedLoop.USERS;
    }
  }

  record Run(double truth, Cutoff cutoff, double minutes) {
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

  record TwoRuns(Run first, Run second) {
    boolean calledDifferent() {
      return first.cutoff().answered()
          && second.cutoff().answered()
          && new Difference(first.cutoff().estimate(), second.cutoff().estimate(), null).differs();
    }
  }

  /** Prints the figures too, for the tables of docs/method.md. */
  static Accuracy measure(QueueClass kind, Question question, int queues) {
    Accuracy accuracy =
        new Accuracy(
            IntStream.range(FIRST_QUEUE, FIRST_QUEUE + queues)
                .parallel()
                .mapToObj(number -> runTwice(kind, question, number))
                .toList());
    System.out.printf("%-12s %-13s %s%n", kind, question, accuracy);
    return accuracy;
  }

  static Accuracy pooled(List<Accuracy> parts) {
    return new Accuracy(parts.stream().flatMap(part -> part.pairs().stream()).toList());
  }

  /** The share of runs whose interval holds the truth. A run without a number is a miss. */
  double coverage() {
    return (double) runs().filter(Run::holdsTruth).count() / runs().count();
  }

  double calledDifferent() {
    return (double) pairs.stream().filter(TwoRuns::calledDifferent).count() / pairs.size();
  }

  double medianError() {
    return median(Run::error);
  }

  double medianWidth() {
    return median(Run::width);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "runs %d  holds truth %.1f%%  median error %.2f%%  called different %.0f%%  median width %.1f%%  median minutes %.0f",
        runs().count(),
        100 * coverage(),
        100 * medianError(),
        100 * calledDifferent(),
        100 * medianWidth(),
        median(Run::minutes));
  }

  private Stream<Run> runs() {
    return pairs.stream().flatMap(pair -> Stream.of(pair.first(), pair.second()));
  }

  /** Of the two middle values, the larger. */
  private double median(ToDoubleFunction<Run> figure) {
    return runs().mapToDouble(figure).sorted().toArray()[pairs.size()];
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
}

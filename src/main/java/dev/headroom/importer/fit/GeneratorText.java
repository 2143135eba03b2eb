package dev.headroom.importer.fit;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multiset;
import java.util.IntSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes the parts of generators that several fits share. */
final class GeneratorText {
  private GeneratorText() {}

  /** A generator for a few values. */
  static <T extends Comparable<T>> String choice(Multiset<T> counts, Function<T, String> written) {
    IntSummaryStatistics each =
        counts.entrySet().stream().mapToInt(Multiset.Entry::getCount).summaryStatistics();
    boolean even =
        each.getMax() - each.getMin() <= 4 * Math.sqrt(each.getMax())
            && each.getMax() <= 2 * each.getMin();
    Function<T, Integer> percent = value -> Math.round(100f * counts.count(value) / counts.size());
    return counts.elementSet().stream()
        .sorted()
        .map(value -> written.apply(value) + (even ? "" : ", " + Math.max(1, percent.apply(value))))
        .collect(joining(", ", even ? "choice(" : "weighted(", ")"));
  }

  /** The arguments for a range of lengths within those of a sample, and with the same mean. */
  static String lengths(IntStream sample) {
    IntSummaryStatistics lengths = sample.summaryStatistics();
    int twiceMean = (int) Math.round(2 * lengths.getAverage());
    int shortest = Math.max(lengths.getMin(), twiceMean - lengths.getMax());
    int longest = Math.min(lengths.getMax(), twiceMean - lengths.getMin());
    return shortest == longest ? Integer.toString(shortest) : shortest + ", " + longest;
  }
}

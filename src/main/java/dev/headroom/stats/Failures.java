package dev.headroom.stats;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Counts of failures by their kind. Not thread-safe. */
public final class Failures {
  /** Bounds the memory, where a message has a value that was not recognised as one. */
  private static final int MAX_KINDS = 20;

  private static final String OTHERS = "other errors";

  /** A server that fails also makes users time out, so a minority of other errors is the news. */
  private static final double TELLING_SHARE = 0.1;

  private record Count(Failure failure, long times) {}

  /** One for each kind, in the order in which they were first seen. */
  private final List<Count> counts = new ArrayList<>();

  public void record(Failure failure, long times) {
    int known = Iterables.indexOf(counts, count -> count.failure.equals(failure));
    if (known >= 0) {
      counts.set(known, new Count(failure, counts.get(known).times + times));
    } else if (counts.size() < MAX_KINDS || failure.message().equals(OTHERS)) {
      counts.add(new Count(failure, times));
    } else {
      record(new Failure(OTHERS, failure.cause(), ""), times);
    }
  }

  void add(Failures other) {
    other.counts.forEach(count -> record(count.failure, count.times));
  }

  /** The commonest first. */
  public Map<String, Long> byMessage() {
    Map<String, Long> sorted = new LinkedHashMap<>();
    counts.stream()
        .sorted(Comparator.comparing(Count::times).reversed())
        .forEach(count -> sorted.merge(count.failure.message(), count.times, Long::sum));
    return sorted;
  }

  public boolean has(Failure.Cause cause) {
    return total(count -> count.failure.cause() == cause) > 0;
  }

  /** The failure that best explains them all. */
  public Optional<Failure> main() {
    Predicate<Count> notOfLoad = count -> count.failure.cause() != Failure.Cause.LOAD;
    boolean telling = total(notOfLoad) >= TELLING_SHARE * total(any -> true);
    Comparator<Count> named =
        Comparator.comparing(count -> !count.failure.message().equals(OTHERS));
    return counts.stream()
        .filter(telling ? notOfLoad : notOfLoad.negate())
        .max(named.thenComparing(Count::times))
        .map(Count::failure);
  }

  private long total(Predicate<Count> wanted) {
    return counts.stream().filter(wanted).mapToLong(Count::times).sum();
  }
}

package dev.headroom.stats;

import static java.util.Map.Entry.comparingByValue;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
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

  private final Map<Failure, Long> counts = new LinkedHashMap<>();

  public void record(Failure failure, long count) {
    boolean room = counts.size() < MAX_KINDS || counts.containsKey(failure);
    counts.merge(room ? failure : new Failure(OTHERS, failure.cause(), ""), count, Long::sum);
  }

  public Map<Failure, Long> counts() {
    return Collections.unmodifiableMap(counts);
  }

  /** The commonest first. */
  public Map<String, Long> byMessage() {
    Map<String, Long> sorted = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.<Failure, Long>comparingByValue().reversed())
        .forEach(entry -> sorted.merge(entry.getKey().message(), entry.getValue(), Long::sum));
    return sorted;
  }

  public boolean has(Failure.Cause cause) {
    return count(failure -> failure.cause() == cause) > 0;
  }

  /** The failure that best explains them all. */
  public Optional<Failure> main() {
    Predicate<Failure> notOfLoad = failure -> failure.cause() != Failure.Cause.LOAD;
    boolean telling = count(notOfLoad) >= TELLING_SHARE * count(any -> true);
    return counts.entrySet().stream()
        .filter(entry -> notOfLoad.test(entry.getKey()) == telling)
        .max(
            Comparator.comparing(
                    (Map.Entry<Failure, Long> entry) -> !entry.getKey().message().equals(OTHERS))
                .thenComparing(comparingByValue()))
        .map(Map.Entry::getKey);
  }

  private long count(Predicate<Failure> wanted) {
    return counts.entrySet().stream()
        .filter(entry -> wanted.test(entry.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}

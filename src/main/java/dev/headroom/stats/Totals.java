package dev.headroom.stats;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything measured over some seconds, in a form that adds up. Not thread-safe. */
public final class Totals {
  private static final int MAX_ERROR_KINDS = 20;
  private static final String OTHER_ERRORS = "other errors";

  private final List<Tally> types;
  private final Timings lag = new Timings();
  private final Map<String, Long> errors = new LinkedHashMap<>();

  private ProcessUsage usage = ProcessUsage.NONE;
  private @Nullable String fatalError;

  public Totals(int typeCount) {
    types = Stream.generate(Tally::new).limit(typeCount).toList();
  }

  public Tally type(int index) {
    return types.get(index);
  }

  public List<Tally> types() {
    return types;
  }

  /** A new tally of all types together. */
  public Tally all() {
    Tally all = new Tally();
    types.forEach(all::add);
    return all;
  }

  /** How late the generator was in sending transactions for which a connection was free. */
  public Timings lag() {
    return lag;
  }

  public ProcessUsage usage() {
    return usage;
  }

  public void recordUsage(ProcessUsage more) {
    usage = usage.plus(more);
  }

  /** Counts failures by message. The kinds are capped, since a message may name a key. */
  public void recordErrors(String message, long count) {
    boolean room = errors.size() < MAX_ERROR_KINDS || errors.containsKey(message);
    errors.merge(room ? message : OTHER_ERRORS, count, Long::sum);
  }

  /** Failures by message, the commonest first. */
  public Map<String, Long> errors() {
    Map<String, Long> sorted = new LinkedHashMap<>();
    errors.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }

  /** The first error that showed the workload itself to be broken. */
  public Optional<String> fatalError() {
    return Optional.ofNullable(fatalError);
  }

  public void recordFatal(String error) {
    fatalError = requireNonNullElse(fatalError, error);
  }

  public void add(Totals other) {
    other.fatalError().ifPresent(this::recordFatal);
    for (int i = 0; i < types.size(); i++) {
      types.get(i).add(other.type(i));
    }
    lag.add(other.lag);
    recordUsage(other.usage);
    other.errors.forEach(this::recordErrors);
  }
}

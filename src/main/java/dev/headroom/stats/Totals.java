package dev.headroom.stats;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.config.model.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything measured over some seconds, in a form that adds up. Not thread-safe. */
public final class Totals {

  private final List<Tally> types;
  private final List<StatementTallies> statements;
  private final List<Tally> nodes = new ArrayList<>();
  private final Timings lag = new Timings();

  private ProcessUsage usage = ProcessUsage.NONE;
  private @Nullable String fatalError;

  /** For reading from the wire, which sets every field. */
  Totals() {
    this(0);
  }

  public Totals(int typeCount) {
    types = Stream.generate(Tally::new).limit(typeCount).toList();
    statements = Stream.generate(StatementTallies::new).limit(typeCount).toList();
  }

  public Tally type(int index) {
    return types.get(index);
  }

  public StatementTallies statements(int type) {
    return statements.get(type);
  }

  public List<Tally> types() {
    return types;
  }

  /** What went to the primary, at 0, or to a replica. */
  public Tally node(int index) {
    while (nodes.size() <= index) {
      nodes.add(new Tally());
    }
    return nodes.get(index);
  }

  /** Empty unless transactions are routed. */
  public List<Tally> nodes() {
    return nodes;
  }

  /** A new tally of all types together. */
  public Tally all() {
    Tally all = new Tally();
    types.forEach(all::add);
    return all;
  }

  /** The types that a limit applies to. {@code names} are those of all types. */
  public List<Tally> covered(Limit limit, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(type -> limit.covers(names.get(type)))
        .mapToObj(this::type)
        .toList();
  }

  /** The types that a limit applies to, together. */
  public Tally judged(Limit limit, List<String> names) {
    if (limit.transactions().size() == 1) {
      return type(names.indexOf(limit.transactions().get(0)));
    }
    Tally sum = new Tally();
    covered(limit, names).forEach(sum::add);
    return sum;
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

  /** Failures by message, the commonest first. */
  public Map<String, Long> errors() {
    return all().failures().byMessage();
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
      statements(i).add(other.statements(i));
    }
    for (int i = 0; i < other.nodes.size(); i++) {
      node(i).add(other.node(i));
    }
    lag.add(other.lag);
    recordUsage(other.usage);
  }
}

package dev.headroom.measure;

import dev.headroom.config.model.Limit;
import dev.headroom.stats.Contribution;
import dev.headroom.stats.ProcessUsage;
import dev.headroom.stats.SecondStats;
import dev.headroom.stats.Series;
import dev.headroom.stats.Tally;
import dev.headroom.stats.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Consecutive seconds, both added together and cut into slices. Not thread-safe. */
public final class SecondsWindow {
  private final Totals totals;
  private final int sliceSeconds;
  private final List<String> types;
  private final List<Limit> limits;
  private final List<Series.Slice> all = new ArrayList<>();
  private final Map<Limit, List<Series.Slice>> ofSomeTypes = new HashMap<>();
  private final Map<String, Contribution> agents = new LinkedHashMap<>();
  private long firstSecond;
  private int seconds;
  private Duration longestWait = Duration.ZERO;

  /** The {@code types} are the workload's names, which only the limits need. */
  SecondsWindow(int typeCount, long sliceSeconds, List<String> types, List<Limit> limits) {
    this.totals = new Totals(typeCount);
    this.sliceSeconds = (int) Math.max(1, sliceSeconds);
    this.types = types;
    this.limits = limits;
    limits.stream()
        .filter(limit -> !limit.transactions().isEmpty())
        .forEach(limit -> ofSomeTypes.put(limit, new ArrayList<>()));
  }

  void add(SecondStats stats) {
    if (seconds == 0) {
      firstSecond = stats.second();
    }
    addTo(all, stats.totals().types());
    ofSomeTypes.forEach((limit, slices) -> addTo(slices, stats.totals().covered(limit, types)));
    totals.add(stats.totals());
    stats.agents().forEach(this::add);
    longestWait = stats.longestWait();
    seconds++;
  }

  private void add(Contribution second) {
    Contribution earlier = agents.get(second.agent());
    Totals sum = earlier == null ? new Totals(totals.types().size()) : earlier.totals();
    sum.add(second.totals());
    agents.put(
        second.agent(),
        new Contribution(second.agent(), second.load(), second.connections(), sum, second.lost()));
  }

  private void addTo(List<Series.Slice> slices, List<Tally> second) {
    Tally slice =
        seconds % sliceSeconds == 0 ? new Tally() : slices.remove(slices.size() - 1).tally();
    second.forEach(slice::add);
    slices.add(new Series.Slice(seconds % sliceSeconds + 1, slice));
  }

  public Totals totals() {
    return totals;
  }

  public int seconds() {
    return seconds;
  }

  /** Empty where the users ran in this process. */
  Collection<Contribution> agents() {
    return agents.values();
  }

  /** A figure of the generator, or of the agent that fared worst. */
  double worst(ToDoubleFunction<ProcessUsage> figure) {
    return agents().stream()
        .map(agent -> agent.totals().usage())
        .mapToDouble(figure)
        .max()
        .orElse(figure.applyAsDouble(totals.usage()));
  }

  Series all() {
    return new Series(all);
  }

  /** For each limit, the transactions that it applies to. */
  List<Series> judged() {
    return limits.stream().map(limit -> new Series(ofSomeTypes.getOrDefault(limit, all))).toList();
  }

  long firstSecond() {
    return firstSecond;
  }

  /** The age of the oldest transaction that was unanswered at the end. */
  Duration longestWait() {
    return longestWait;
  }
}
